/* feedback.zip, which Canvas or Moodle takes as it is. For other systems it holds feedback/. */
#pragma once

#include "course/report/tally.h"

/* Returns the students whose feedback Canvas or Moodle has no place for, and is left out. */
Strings publish_feedback_zip(const Tally *tally, const Gradebook *gradebook);
