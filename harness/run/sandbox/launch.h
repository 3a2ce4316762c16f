/* Starts a program inside the workspace's sandbox, with every guard that is in force. */
#pragma once

#include "base/base.h"
#include "run/sandbox/filters.h"

enum { MEGABYTE = 1 << 20 };

/* In each limit, 0 means that the grader's own limit stays. */
typedef struct {
    /* It inherits no environment and no stream: stderr goes with stdout, unless it is given. Its
     * folder is named within the scratch folder. */
    Command command;
    Filter filter;         /* FILTER_TOOL or FILTER_RUNNER */
    bool reads_proc;       /* whether it may read /proc, as Valgrind and the sanitizers must */
    unsigned cpu_seconds;  /* of each process that it starts */
    unsigned wall_seconds; /* after which it gets SIGALRM */
    size_t memory;         /* bytes of address space */
    size_t stack;          /* bytes */
    size_t data;           /* bytes of heap and static data */
    size_t file_size;      /* bytes of each file that it writes; never more than 64 MB */
} Launch;

/* Keeps sandboxed processes from reading `path`, even if it lies among the system's files. It needs
 * Landlock: see run/sandbox/hiding.h for the other way. Call it before the first launch. */
void launch_hide(const char *path);

/* Lets sandboxed processes read and run a tool that is installed outside the system's folders, with
 * the headers and libraries beside it. Call it before the first launch. */
void launch_allow_tool(const char *program);

/* Returns the process's id. Failing to start it is a fault. */
pid_t launch(const Launch *launch);
