/* Writes everything that the instructor gets into the output folder. */
#pragma once

#include "course/gradebook/roster.h"
#include "course/options.h"

/* Every submission must have its final status. `ignored_columns` are those of the adjustments.
 * Returns the summary for the terminal. */
Text publish_reports(const Options *options, const Roster *roster, Gradebook *gradebook,
                     Strings ignored_columns);
