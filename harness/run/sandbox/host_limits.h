/* The resource limits that the grader itself was started under, as `ulimit` sets them. Sandboxed
 * processes inherit them, so a low one could fail a right submission. */
#pragma once

/* Lifts each soft limit that is in the way. A hard limit under which no grading is sound is a
 * fault that names it. One that stops only the sanitizers is named on stderr. */
void host_limits_check(void);
