/* The result of grading, from which every report is written. All its text is printable. */
#pragma once

#include "base/text.h"
#include "contract/verdict.h"

enum { RESULT_FORMAT = 1 };

typedef struct {
    const char *name;
    Verdict verdict;
    double score, max_score; /* for a deduction, max_score is the points lost */
    size_t cases, failed, checked[PASS_COUNT];
    const char *summary; /* a few words */
    const char *details; /* lines that each end in a newline, or "" */
    const char *replay;  /* the command that runs the board shown, or NULL */
    const char *raw;     /* a tool's own report, which differs from run to run, or NULL */
    const char *file;    /* NULL if there is no place to point to */
    int line;
    Strings stand_ins; /* the failed functions that it was graded without */

    /* For grouping the mistakes of a class. NULL for a pass. */
    const char *cause;     /* one sentence */
    const char *behaviour; /* the same for two functions that fail in the same way */
    const char *board;     /* the nine characters drawn, or NULL */
} FunctionResult;

typedef struct {
    const char *text;
    const char *file; /* or NULL */
    int line;
} Note;

typedef struct {
    const char *name;
    double score, max_score;
    FunctionResult *functions, *deductions;
    size_t function_count, deduction_count;
    Note *notes; /* what costs no points */
    size_t note_count;
    size_t must_fix; /* how many of them, from the first, would stop an ordinary compile */
    const char *contradiction; /* between two cases, or NULL */
} AssignmentResult;

typedef struct {
    double score, max_score;
    AssignmentResult *assignments;
    size_t assignment_count;
    Strings missing_passes; /* a result with any of these is not a full check */
    Strings sandbox;        /* the guards in force */
    bool is_sandboxed;
    const char *folder; /* that file names are relative to; only for a report that links to them */
} Result;

/* All that the student is told about one function. */
char *function_message(const FunctionResult *function);

/* The failures that are worth reading, root causes first. */
typedef struct {
    const AssignmentResult *assignment;
    const FunctionResult *function;
} Failure;

Failure *failures_in_order(const Result *result, size_t *count);

char *next_step(const Result *result);
char *incomplete_warning(const Result *result); /* NULL for a full check */
char *note_text(const Note *note);
char *place_text(const char *file, int line);
