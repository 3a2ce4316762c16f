/* Runs a student's library in one of the programs of host/, and explains how it went wrong. */
#pragma once

#include "grading/grading.h"
#include "run/run.h"
#include "submission/submission.h"

typedef struct {
    const char *library;
    const char *name; /* its argv[0] */
    Strings arguments;
    bool has_sanitizers;
    bool is_for_tests;
    Strings tests;  /* the function of each */
    bool is_sealed; /* it runs in the sandbox, and not as the user */
    bool is_quiet;  /* it gets no input, and its output is dropped */
} HostRun;

typedef struct {
    int status; /* as wait gives it */
    const ErrorRecord *errors;
    size_t error_count;
    const TestRecord *tests; /* NULL unless a run of tests came to its end */
    size_t test_count;
} HostResult;

HostResult host_run(const HostRun *run);

/* For gdb: the host's path and arguments, and the NAME=value that it needs. */
Strings host_command(const HostRun *run);
Strings host_environment(const HostRun *run);

/* Explains the error on stderr, with its line, as a grading would. */
void print_runtime_error(const Options *options, const Build *build, const char *library,
                         const ErrorRecord *record);
