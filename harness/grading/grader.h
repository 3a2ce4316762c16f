/* Leads a submission through the folders of the harness:
 *
 *   source -> compile -> analyse -> judge -> feedback -> report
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

#include "explain/explain.h"
#include "grading/options.h"

/* What lasts from one grading to the next, when watching. */
typedef struct {
    const Options *options;
    AssignmentCases **cases; /* for each assignment, once read */

    /* For each assignment and function, the hash of code that Memcheck found clean, or NULL. */
    uint64_t (*clean_code)[MAX_FUNCTIONS];
} Grader;

/* Makes the workspace, and closes the grader's own files to the sandbox. */
Grader grader_begin(const Options *options);

const AssignmentCases *grader_cases(Grader *grader, const AssignmentSpec *assignment);

/* The files of each assignment: none for one that is not to be graded. Refuses if there are none.
 */
Sources *grader_find_sources(const Options *options, const Submission *submission);

/* One assignment, compiled and ready for the judge. */
typedef struct {
    Analysis *analysis;
    JudgeInput *input;
} Prepared;

Prepared grader_prepare(Grader *grader, const Submission *submission,
                        const AssignmentSpec *assignment, Sources sources);

/* Prepares each assignment that has sources or is selected. */
Prepared *grader_prepare_all(Grader *grader, const Submission *submission, const Sources *sources,
                             size_t *count);

Result grader_grade(Grader *grader, const Submission *submission, const Sources *sources);

/* output.c: writes the reports, and returns the exit status. */
ExitStatus grader_report(const Options *options, const Result *result);

ExitStatus run_watch(const Options *options);  /* watch.c */
ExitStatus run_replay(const Options *options); /* replay.c */
ExitStatus run_doctor(const Options *options); /* doctor.c */
