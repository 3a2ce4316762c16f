/* tttgrade's command line. */
#pragma once

#include "contract/assignment.h"
#include "report/report.h"

typedef enum { MODE_GRADE, MODE_WATCH, MODE_REPLAY, MODE_DOCTOR } Mode;

typedef struct {
    Writer *write;
    const char *file; /* NULL for stdout */
} Output;

typedef struct {
    Mode mode;
    const char *submission, *cases;
    Output *outputs;
    size_t output_count;
    FunctionSet *selected; /* for each assignment; all are empty if no selector was given */
    bool has_selector, is_lenient, is_verbose, shows_all, uses_gdb;
    const char *board;
    double minimum; /* the percentage that counts as success, or below 0 for full marks */
} Options;

/* Refuses bad usage, and ends the program after --help and --version. */
Options options_read(int argc, char *argv[]);
