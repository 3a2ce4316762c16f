/* The job: one run's scratch folder and sandboxed processes. A janitor process removes both when
 * the run ends, however it ends, SIGKILL included. */
#pragma once

#include "base/text.h"

#include <sys/types.h>

/* Makes the folder, starts the janitor, and turns Ctrl-C and SIGTERM into a clean fault. */
void job_begin(void);

/* Makes those signals a normal end instead, for a run that has no other. */
void job_allow_interrupt(void);

/* Forks a part of the run that may end, or fail, without ending the job. */
pid_t job_fork(void);

/* The process group that sandboxed processes join. */
pid_t job_group(void);

/* The absolute path of something in the scratch folder. */
char *job_path(const char *name);

/* These make something there that sandboxed processes may use. Failing is a fault. */
void job_write(const char *name, const void *bytes, size_t size);
void job_copy(const char *name, const char *from);
