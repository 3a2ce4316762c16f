/* The result of grading, from which every report is written. All its text is printable. */
#pragma once

#include "base/base.h"
#include "lab/lab.h"

enum { RESULT_FORMAT = 1 };

/* A cause that an experiment has confirmed. */
typedef struct {
    const char *text; /* NULL if there is no hint. The function's details hold it too */
    const char *kind; /* the same for the same kind of mistake: "loop-condition" */
    const char *file;
    int line;
} ConfirmedHint;

/* A mistake whose cause is confirmed, as an instructor would name it to a class. */
typedef struct {
    const char *headline;      /* NULL if no one cause is confirmed */
    const char *key;           /* the same for the same cause, whatever the names and the layout */
    bool needs_same_behaviour; /* as well, for two failures to have the same cause */
} Diagnosis;

typedef struct {
    const char *name;
    Verdict verdict;
    double score;
    double max_score; /* for a deduction, the points lost */
    size_t cases;
    size_t failed;
    size_t checked[CHECKER_COUNT];
    const char *summary; /* a few words */
    const char *details; /* lines that each end in a newline, or "" */
    const char *raw;     /* a tool's own report, which differs from run to run, or NULL */
    const char *file;    /* NULL if there is no place to point to */
    int line;
    Strings stand_ins; /* the failed functions that it was graded without */
    Strings waits_for; /* those that it could not be judged apart from, in the student's form */

    /* For grouping the mistakes of a class. NULL for a pass. */
    const char *cause;         /* one sentence */
    const char *behaviour;     /* the same for two functions that fail in the same way */
    const char *wrong_answers; /* a hash of each wrong answer, if there are few; or NULL */
    const char *board;         /* a character for each cell, as it is drawn, or NULL */
    size_t board_columns;
    Diagnosis diagnosis;

    /* The case that is shown. Each is NULL where there is none. */
    const char *call;
    const char *expected;
    const char *returned;
    const char *board_name; /* as --board takes it */
    const char *case_place; /* as --case takes it: "calls.csv:12" */
    bool is_hidden_case;
    ConfirmedHint hint;
    const char *original; /* a given function or header to offer as it was: "base3.h" */
    int column;           /* in `line`, from 1; 0 if it is not known */
    bool is_whole_file;   /* it is the deduction for a file, and no function */
} FunctionResult;

typedef struct {
    const char *text;
    const char *file; /* or NULL */
    int line;
    int column;           /* from 1; 0 if it is not known */
    const char *original; /* as in a FunctionResult */
} Note;

typedef struct {
    const char *name;
    double score;
    double max_score;
    LIST(FunctionResult) functions;
    LIST(FunctionResult) deductions;
    LIST(Note) notes; /* what costs no points */
    size_t must_fix;  /* how many of them, from the first, would stop an ordinary compile */
    const char *contradiction; /* between two cases, or NULL */
    const char *shortfall;     /* the cases that its tables lack, which makes this no full check */
    bool is_partly_graded;     /* only some of its functions were selected */
    Strings sources;           /* the files that were compiled */
    const char *fingerprint;   /* the same for solutions that compile to the same code, or NULL */
    Strings instructor_notes;  /* not for the student */
} AssignmentResult;

typedef struct {
    double score;
    double max_score;
    LIST(AssignmentResult) assignments;
    /* The same without the hidden cases, if that was asked for. One with nothing to conceal is {0}.
     */
    AssignmentResult *concealed;
    Strings missing_checkers; /* a result with any of these is not a full check */
    Strings sandbox;          /* the guards in force */
    bool is_sandboxed;
    bool is_selection;  /* the submission may hold assignments that were not graded */
    const char *folder; /* that file names are relative to; only for a report that links to them */
} Result;

/* The assignment's functions, and then its deductions. */
size_t entry_count(const AssignmentResult *assignment);
const FunctionResult *entry_at(const AssignmentResult *assignment, size_t index);

/* False for a function that passes, and for one that is worth no points: that fails nobody. */
bool costs_points(const FunctionResult *function);

/* All that the student is told about one function, but for the commands to try next. */
char *function_message(const FunctionResult *function);

typedef struct {
    const AssignmentResult *assignment;
    const FunctionResult *function;
} Failure;

typedef LIST(Failure) Failures;

/* Every function that does not pass: root causes first, and those that cost no points last. */
Failures failures_in_order(const Result *result);

/* The one thing to do next, in a sentence or two. */
char *next_step(const Result *result);

/* Whether every checker ran, on tables that lack no case. Only then is the score a grade. */
bool is_full_check(const Result *result);

char *behaviour_key(Verdict verdict, uint64_t hash); /* for a FunctionResult */
char *note_text(const Note *note);                   /* "base3.c:7: ..." */
char *place_text(const char *file, int line);        /* "base3.c:7" */
