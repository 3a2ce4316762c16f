/* The workspace is one grading's scratch folder and the process group of its sandboxed processes.
 * Both are removed when the grading ends, however it ends, SIGKILL included. */
#pragma once

#include "base/base.h"

/* Checks that this machine's settings allow a grading, makes the folder, starts the cleanup
 * process, and turns Ctrl-C and SIGTERM into a fault. Call it once. */
void workspace_begin(void);

/* Makes those signals a normal end instead, for a run that has no other, such as --watch. */
void workspace_allow_interrupt(void);

/* Forks a trusted part of the grader, which may end or fail without ending the workspace. If it is
 * still running when the workspace ends, it gets SIGTERM and is waited for. */
pid_t workspace_fork(void);

/* The same for a program that runs as the user, outside the sandbox. */
pid_t workspace_spawn(Command command);

/* Has the end of the workspace wait for a child without signalling it. The child must end by itself
 * once the sandboxed processes are gone. */
void workspace_wait_at_end(pid_t child);

/* The process group that sandboxed processes join. */
pid_t workspace_group(void);

/* The absolute path of something in the scratch folder. */
char *workspace_path(const char *name);

/* These make a file there, and the folders above it, for sandboxed processes to use. Failing is a
 * fault. */
void workspace_write(const char *name, const void *bytes, size_t size);
void workspace_copy(const char *name, const char *from);
