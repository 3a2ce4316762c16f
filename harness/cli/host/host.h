/* What the two hosts share. */
#pragma once

#include "cli/host/records.h"

/* The student's library, which is loaded before main starts. */
extern void *host_library;

/* Appends an error to the file of errors. */
void host_record(const RuntimeError *error, int exit_status);

/* Each host defines these two. The first writes the name of the test that is running, or "". The
 * second is called once an error has been recorded, and ends the process unless it returns. */
void host_name_test(char name[TEST_NAME_SIZE]);
void host_end_after(const RuntimeError *error);
