/* Starts a program inside the workspace's sandbox, with every guard that is in force. */
#pragma once

#include "run/sandbox/filters.h"

#include <sys/types.h>

enum { MEGABYTE = 1 << 20, CONTROL_DESCRIPTOR = 3 };

/* In each limit, 0 means that the grader's own limit stays. */
typedef struct {
    Strings arguments;     /* the first is a path: PATH is not searched */
    Strings environment;   /* all of it */
    const char *folder;    /* to start in, within the scratch folder */
    const char *name;      /* its argv[0], or NULL for its path */
    Filter filter;         /* FILTER_TOOL or FILTER_RUNNER */
    int input;             /* becomes stdin; 0 for none */
    int output;            /* becomes stdout and stderr; 0 for none */
    int errors;            /* becomes stderr in place of that, unless it is 0 */
    int control;           /* becomes CONTROL_DESCRIPTOR; 0 for none */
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

/* Nothing that this process has open, or was handed, survives its next exec, but for 0, 1 and 2. */
void close_all_on_exec(void);

/* Returns the process's id. Failing to start it is a fault. */
pid_t launch(const Launch *launch);

/* Returns the wait status of a child. */
int wait_for_program(pid_t child);
