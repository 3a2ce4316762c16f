/* The system calls that a process may make, as seccomp programs. A process that runs
 * student code installs the first three in order, and a call has to pass each. */
#pragma once

#include "base/base.h"

typedef enum {
    FILTER_TOOL,    /* a compiler, or a probe before it forks: no sockets, no leaving the group */
    FILTER_LOADING, /* a fork that loads the student's code: only what plain computing needs */
    FILTER_SEALED,  /* that fork from the student's first instruction on: no opening files */

    /* In place of the first two, for a student's own tests. Criterion's runner makes a socket, and
     * each of its workers goes on using the one that it has. */
    FILTER_RUNNER,
    FILTER_WORKER,
} Filter;

/* In FILTER_LOADING and FILTER_WORKER this stands for the one process that may be signalled. The
 * fork puts its own id there. No real process has it. */
enum { OWN_PID_PLACEHOLDER = 0x7ffffff1 };

/* The filter, as an array of struct sock_filter. */
Text filter_program(Filter filter);
