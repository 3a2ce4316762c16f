/* Watches a probe's fork, from outside, until it ends or passes a limit of time or memory. */
#pragma once

#include "run/runner/request.h"

#include <sys/types.h>

typedef struct {
    pid_t process;
    int status_socket; /* becomes readable when the fork has ended */
    int exchange;
    int output;
    size_t most_memory; /* in bytes, with what it has printed; 0 for no limit */
} WatchedFork;

/* Returns ENDING_FINISHED if the fork ended by itself, and otherwise the limit that it passed.
 * The fork is charged for CPU time and for sleeping, and never for waiting for a core, so a busy
 * machine changes no verdict. */
Ending watch_fork(const WatchedFork *fork, const ProbeRequest *request, double *seconds);

bool is_readable_within(int descriptor, int milliseconds);
