/* What the two hosts share. */
#pragma once

#include "run/probe/probe.h"

/* Whether the student's code is to be confined as in a probe. */
bool host_is_sealed(void);

/* Loads the student's library. A sealed host first takes on the filter in that file. */
void *host_load(const char *filter_file);

/* Appends an error to the file of errors. */
void host_record(const RuntimeError *error, int exit_status);

/* Each host defines these two. The first writes the name of the test that is running, or "". The
 * second is called once an error has been recorded, and ends the process unless it returns. */
void host_name_test(char name[TEST_NAME_SIZE]);
void host_end_after(const RuntimeError *error);

/* heap.c: notes each block that this thread allocates from now on. The second records an
 * error if the student's code has lost one of them. Only a host with the sanitizers has them. */
__attribute__((weak)) void leaks_watch(void);
__attribute__((weak)) void leaks_check(void);
