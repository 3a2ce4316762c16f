/* Runs the instructor's code in a child process, and says where it crashed or hung. */
#pragma once

#include "assemble/assemble.h"

/* Forks, and returns in the child. The parent keeps the limits while the child is between
 * watch_start and watch_stop, and then ends as the child did. */
void watch_fork(const Lab *lab, const char *library, double seconds_per_case);

/* `load_address` is where the library lies. */
void watch_start(uintptr_t load_address);
void watch_stop(void);

/* A CASE begins at that place, or with NULL for `file` it has ended. */
void watch_case(const char *file, int line);
