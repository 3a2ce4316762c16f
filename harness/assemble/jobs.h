/* Does a job for several labs at once, each in a process of its own, so that one lab's mistake
 * cannot reach another. */
#pragma once

#include "assemble/layout.h"

typedef LIST(Lab) Labs;

typedef struct {
    ExitStatus status;
    const char *output;
    const char *errors; /* what it printed on stderr */
} JobResult;

/* Returns a result for each lab. A job fails by ending its process. */
JobResult *run_for_each(Labs labs, void (*job)(const Lab *lab));

/* Prints what each job printed, in order. Returns the status of the last that failed, or 0. */
ExitStatus print_results(const JobResult *results, size_t count);
