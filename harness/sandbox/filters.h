/* The system calls that a process may make, as seccomp programs. A process that runs
 * student code installs all three in order, and a call has to pass each. */
#pragma once

#include "base/text.h"

typedef enum {
    FILTER_TOOL,    /* a compiler, or a probe before it forks: no sockets, no leaving the group */
    FILTER_LOADING, /* a fork that loads the student's code: only what plain computing needs */
    FILTER_SEALED,  /* that fork from the student's first instruction on: no opening files */
} Filter;

/* In FILTER_LOADING this stands for the one process that may be signalled. The fork puts its own
 * id there. No real process has it. */
enum { OWN_PID_PLACEHOLDER = 0x7ffffff1 };

/* The filter, as an array of struct sock_filter. */
Text filter_program(Filter filter);
