/* Tells the instructor how far grading has come, on stderr. */
#pragma once

#include "base/base.h"

typedef struct {
    size_t done;
    size_t total;
    double start; /* by seconds_now */
} Progress;

/* Counts one more submission. A terminal gets one line that changes, and a log twenty at most. */
void progress_advance(Progress *progress);
