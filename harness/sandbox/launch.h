/* Starts a program inside the job's sandbox, with every guard that is in force. */
#pragma once

#include "base/text.h"

#include <sys/types.h>

enum { MEGABYTE = 1 << 20, CONTROL_DESCRIPTOR = 3 };

typedef struct {
    Strings arguments;                  /* the first is a path: PATH is not searched */
    Strings environment;                /* all of it */
    const char *folder;                 /* to start in, within the scratch folder */
    int output;                         /* becomes stdout and stderr; 0 for none */
    int control;                        /* becomes CONTROL_DESCRIPTOR; 0 for none */
    bool reads_proc;                    /* Valgrind and the sanitizers must */
    unsigned cpu_seconds, wall_seconds; /* 0 for no limit */
    size_t memory, stack;               /* bytes; memory may be 0 for no limit */
} Launch;

/* Keeps sandboxed processes from reading `path`, even if it lies among the system's files. Call it
 * before the first launch. */
void launch_hide(const char *path);

/* Lets them read and run a tool that is installed outside the system's folders. */
void launch_allow_tool(const char *program);

/* Returns the process's id. Failing to start it is a fault. */
pid_t launch(const Launch *launch);
