/* The system calls that a process may make, as seccomp programs. Each filter adds to the last. */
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

/* An array of struct sock_filter. */
Text filter_program(Filter filter);
