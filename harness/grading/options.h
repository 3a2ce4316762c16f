/* tttgrade's command line. */
#pragma once

#include "base/base.h"
#include "explain/explain.h"
#include "lab/lab.h"
#include "report/report.h"

typedef enum {
    MODE_GRADE,
    MODE_WATCH,
    MODE_BATCH,
    MODE_REPLAY,
    MODE_RUN,
    MODE_CHECK,
    MODE_SUITE,
    MODE_ORIGINAL,
    MODE_EXAMPLE_TEST,
    MODE_DOCTOR,
} Mode;

/* A report to write. */
typedef struct {
    Writer *write;
    const char *file; /* NULL for stdout */
} Output;

typedef struct {
    Mode mode;
    const char *submission;
    const char *cases;     /* the folder that has a folder of tables for each assignment */
    bool has_own_cases;    /* nobody named that folder */
    FunctionSet *selected; /* for each assignment; all are empty if no selector was given */
    bool has_selector;
    bool is_here; /* the current folder is the submission, and is named after its assignment */
    const char *original; /* the function or file that --original names, or NULL for NAME.c */
    bool is_lenient;
    bool runs_stubs;      /* a function that is still the stub is run like any other */
    bool uses_other_junk; /* buffers start with another byte than the usual one */

    LIST(Output) outputs; /* the first is that of --format and --output */
    bool shows_all;
    bool is_verbose;
    bool conceals_hidden_cases; /* a report goes to a student before the deadline */
    bool explains_twice;        /* with the hidden cases for the instructor, and without them */
    Advice advice;
    double minimum; /* the percentage that counts as success, or below 0 for full marks */

    /* The case to replay. One of the two is NULL. */
    const char *board;
    const char *case_place; /* "calls.csv:12" */
    bool uses_gdb;

    Strings suite_arguments; /* what follows "--": for Criterion, or for the student's main */
} Options;

/* Refuses bad usage, and ends the program after --help and --version. */
Options options_read(int argc, char *argv[]);

/* How to write a report on stdout. */
Style options_style(const Options *options);

/* Whether the submission lies in the student_stubs of the checkout or handout that built this
 * program. Only such code may run outside the sandbox. */
bool options_has_own_code(const Options *options);

/* The one assignment that is selected, or else the only one that there is. NULL otherwise. */
const AssignmentSpec *options_only_assignment(const Options *options);
