/* Grades a roster, several students at once. */
#pragma once

#include "course/options.h"
#include "course/roster.h"

/* Leaves no student waiting. Each result is stored as it comes, and one that still holds from an
 * earlier run is used again. On Ctrl-C or SIGTERM it cleans up, and the program ends. */
void grade_roster(const Options *options, Roster *roster);
