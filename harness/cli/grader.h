/* Leads a submission through the parts:
 *
 *   submission -> build -> survey -> docket -> judge -> explanation -> result -> report
 *
 *   tttgrade -+- janitor                    removes the job, however the run ends
 *             +- compiler, linker           sandboxed
 *             +- probe (native)     -+      sandboxed servers, which fork for each trial:
 *             +- probe (sanitizers)  +- fork: the only place where student code runs
 *             +- valgrind probe     -+       ^ inputs   v answers
 *             +- judge -- a Criterion worker for each function, which checks the answers
 *
 * The probes never hold an expected answer. To explain a failure, a case may be run again.
 */
#pragma once

#include "explain/explain.h"
#include "grader/options.h"

/* What lasts from one grading to the next, in `watch`. */
typedef struct {
    const Options *options;
    CaseSet **cases; /* for each assignment, once read */

    /* For each assignment and function, the hash of code that Memcheck found clean, or NULL. */
    uint64_t (*clean_code)[MAX_FUNCTIONS];
} Grader;

/* Begins the job. */
Grader grader_begin(const Options *options);

/* Closes a file or folder to the compiler and the probes. */
void grader_hide(const char *path);

const CaseSet *grader_cases(Grader *grader, const Assignment *assignment);

/* The files of each assignment: none for one that is not to be graded. Refuses if there are none.
 */
Sources *grader_find_sources(const Options *options, const Submission *submission);

/* One assignment, compiled and ready for the judge. */
typedef struct {
    Survey *survey;
    Docket *docket;
} Prepared;

Prepared grader_prepare(Grader *grader, const Submission *submission, const Assignment *assignment,
                        Sources sources);

Result grader_grade(Grader *grader, const Submission *submission, const Sources *sources);

/* output.c: writes the reports, and returns the exit status. */
ExitStatus grader_report(const Options *options, const Result *result);

ExitStatus run_watch(const Options *options);  /* watch.c */
ExitStatus run_replay(const Options *options); /* replay.c */
ExitStatus run_doctor(const Options *options); /* doctor.c */
