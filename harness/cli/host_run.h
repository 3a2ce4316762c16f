/* Runs a student's library in one of the programs of host/, and explains how it went wrong. It runs
 * on this terminal and outside the sandbox: it is the student's own, and may read keys and files.
 */
#pragma once

#include "cli/host/records.h"
#include "cli/options.h"
#include "compile/build.h"

typedef struct {
    const char *host; /* in the runtime folder */
    const char *library;
    const char *name; /* its argv[0] */
    Strings arguments;
    bool is_for_tests;
    bool is_quiet; /* it gets no input, and its output is dropped */
} HostRun;

typedef struct {
    int status; /* as wait gives it */
    const ErrorRecord *errors;
    size_t error_count;
    const TestRecord *tests; /* NULL unless a run of tests came to its end */
    size_t test_count;
} HostResult;

/* Ctrl-C ends only the host. */
HostResult host_run(const HostRun *run);

/* Explains the error on stderr, with its line, as a grading would. */
void print_runtime_error(const Options *options, const Build *build, const char *library,
                         const ErrorRecord *record);
