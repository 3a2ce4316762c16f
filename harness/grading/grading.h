/* Leads a submission through the rooms of the harness:
 *
 *   submission -> judge (through run) -> diagnose -> explain -> report
 *
 * grader.c has the steps, commands.c the commands that take them, and doctor.c tries the machine.
 *
 * These are the processes of one grading:
 *
 *   tttgrade -+- cleanup                    removes the workspace, however the run ends
 *             +- compiler, linker           sandboxed
 *             +- probe (native)     -+      sandboxed servers, which fork for each request
 *             +- probe (sanitizers)  +- fork: the only place where student code runs
 *             +- valgrind probe     -+       ^ arguments   v answers
 *             +- Criterion -- a test for each function, which holds the answers to the tables
 *
 * The probes never hold an expected answer.
 */
#pragma once

#include "report/report.h"

/* ---- What tttgrade was asked to do, as cli/ reads it from the command line ---- */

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
} GraderMode;

/* A report to write. */
typedef struct {
    Writer *write;
    const char *file; /* NULL for stdout */
} ReportOutput;

typedef struct {
    GraderMode mode;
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

    LIST(ReportOutput) outputs; /* the first is that of --format and --output */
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

    Strings passed_arguments; /* what follows "--": for Criterion, or for the student's main */
} GraderOptions;

/* ---- grader.c ---- */

/* Whether that assignment is selected, or none is. */
bool options_want(const GraderOptions *options, size_t assignment);

/* Whether it goes to stdout, in that format. */
bool output_is_shown(const ReportOutput *output, Writer *write);

/* How to write a report on stdout. */
Style options_style(const GraderOptions *options);

/* Whether the submission lies in the student_stubs of the checkout or handout that built this
 * program. Only such code may run outside the sandbox. */
bool options_has_own_code(const GraderOptions *options);

/* From the current folder if it lies below that, since messages cite it. */
const char *options_tables_folder(const GraderOptions *options, const AssignmentSpec *assignment);

/* The one assignment that is selected, or else the only one that there is. NULL otherwise. */
const AssignmentSpec *options_only_assignment(const GraderOptions *options);

/* What lasts from one grading to the next, when watching. */
typedef struct {
    const GraderOptions *options;
    AssignmentCases **cases; /* for each assignment, once read */

    /* For each assignment and function, the hash of code that Memcheck found clean, or NULL. */
    uint64_t (*clean_code)[MAX_FUNCTIONS];
} Grader;

/* Makes the workspace, and closes the grader's own files to the sandbox. */
Grader grader_begin(const GraderOptions *options);

const AssignmentCases *grader_cases(Grader *grader, const AssignmentSpec *assignment);

typedef struct {
    Submission submission;
    Sources *sources; /* for each assignment: none for one that is not to be graded */
} FoundWork;

/* Reads the submission, and finds the files of each assignment. Refuses if there are none. */
FoundWork grader_find_work(const GraderOptions *options);

/* Compiles one assignment, and returns it ready for the judge. */
Judgement grader_prepare(Grader *grader, const Submission *submission,
                         const AssignmentSpec *assignment, Sources sources);

/* Prepares each assignment that has sources or is selected. */
Judgements grader_prepare_all(Grader *grader, const FoundWork *work);

Result grader_grade(Grader *grader, const FoundWork *work);

/* Writes the reports, and returns the exit status. */
ExitStatus grader_report(const GraderOptions *options, const Result *result);

/* ---- commands.c and doctor.c ---- */

/* While a grading takes long, a line on the terminal counts the seconds. It is gone at the end. */
typedef struct {
    pid_t process; /* that writes it; 0 if stderr is no terminal */
    double start;
} Progress;

Progress progress_begin(void);
void progress_end(Progress progress);

ExitStatus run_grade(const GraderOptions *options);
ExitStatus run_batch(const GraderOptions *options);
ExitStatus run_suite(const GraderOptions *options);
ExitStatus run_doctor(const GraderOptions *options);
