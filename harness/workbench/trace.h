/* Records the path that a program takes through the student's code, by stepping it in gdb. */
#pragma once

#include "lab/lab.h"
#include "workbench/execution_path.h"
#include "workbench/gdb.h"

typedef struct {
    Debuggee program; /* with one argument */
    const Submission *files;
    Strings functions;    /* each call of these from outside the student's code is followed */
    size_t calls_to_skip; /* but for the first few */
    Strings globals;      /* the student's variables outside any function */

    /* For each parameter of those calls, the bytes that it points to, or 0 if that is not known. */
    size_t argument_sizes[MOST_PARAMETERS];
    bool never_returns; /* so there is no end to skip ahead to */
} TraceRequest;

/* The path is empty if gdb cannot run the program here. */
ExecutionPath trace_path(const TraceRequest *request);
