/* Turns outcomes into words that a beginner can act on. This room runs nothing, and names no
 * command: all that it says comes from the outcomes and the evidence that it is given.
 *
 *   assignment.c      the result of an assignment, with its notes
 *   function.c        the result of a function. By its verdict, it calls one of the next four
 *   restrictions.c    it breaks a restriction
 *   not_runnable.c    it does not compile, is missing, or cannot be called
 *   runtime_errors.c  it crashes, hangs, exits or misuses memory
 *   wrong_answers.c   its answers are wrong
 *   printed.c         how its output differs
 *   named_cells.c     what the failing calls share in the cells that they name
 *   facts.c           what has been observed where there is no hint
 *   hints.c           what an experiment has confirmed
 *   warnings.c        the warnings that go with a failure
 *   cases.c           draws the case that fails
 *   terminal.c        draws its input, its output and its files
 *   message.c         the paragraphs and quoted lines that all of those write
 *   meanings.c        what a compiler's message means, by the tables in *_meanings.c
 *   result.c          what to read and to do first
 */
#pragma once

#include "base/base.h"
#include "diagnose/diagnose.h"
#include "judge/judge.h"
#include "lab/lab.h"
#include "submission/submission.h"

/* ---- The result of grading ----
 * Every report is written from it. All its text is printable. */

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
    Strings waits_for; /* those that it could not be judged apart from, or that pay for it */
    Strings needed_fixes;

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
    bool is_part;         /* it is some runs of main, and no function */
    const char *same_as;  /* an earlier part, or main, whose details tell this failure; or NULL */
} FunctionResult;

typedef LIST(FunctionResult) FunctionResults;

typedef struct {
    const char *text;
    const char *file; /* or NULL */
    int line;
} Note;

typedef LIST(Note) ResultNotes;

typedef struct {
    const char *name;
    double score;
    double max_score;
    FunctionResults functions;
    FunctionResults deductions;
    ResultNotes notes; /* what costs no points */
    size_t must_fix;   /* how many of them, from the first, would stop an ordinary compile */
    const char *contradiction; /* between two cases, or NULL */
    const char *shortfall;     /* the cases that its tables lack, which makes this no full check */
    bool is_partly_graded;     /* only some of its functions were selected */
    Strings sources;           /* the files that were compiled */
    const char *fingerprint;   /* the same for solutions that compile to the same code, or NULL */
    Strings instructor_notes;  /* not for the student */
} AssignmentResult;

typedef LIST(AssignmentResult) AssignmentResults;

typedef struct {
    double score;
    double max_score;
    AssignmentResults assignments;
    /* The same without the hidden cases, if asked for. One with nothing to conceal is {0}. */
    AssignmentResult *concealed;
    Strings missing_checkers; /* a result with any of these is not a full check */
    Strings sandbox;          /* the guards in force */
    bool is_sandboxed;
    bool is_selection;  /* the submission may hold assignments that were not graded */
    const char *folder; /* that file names are relative to; only for a report that links to them */
} Result;

/* ---- message.c ---- */

/* All reports of a run hold the same messages, so this is only for a run that keeps none. */
void report_use_terminal_width(void);

/* 80 columns, or after that call those of a wider terminal on stdout. */
size_t report_width(void);

/* Printable C as pieces that each fit the room, with the later ones indented. A ^ follows the piece
 * that `mark` points into, unless that is NULL. Only a very long line loses any. */
Strings folded_line(const char *rest, const char *mark, size_t room);

/* The same for a line of source, marked at that column unless it is 0. */
Strings source_pieces(Place place, int column, size_t room);

/* ---- result.c ---- */

/* The assignment's functions, and then its deductions. */
size_t entry_count(const AssignmentResult *assignment);
const FunctionResult *entry_at(const AssignmentResult *assignment, size_t index);

/* False for a function that passes, and for one that is worth no points: that fails nobody. */
bool costs_points(const FunctionResult *function);

/* False for a stub, and for a function that cannot be called. */
bool verdict_needs_a_run(Verdict verdict);

/* All that the student is told about one function, but for the commands to try next. */
char *function_message(const FunctionResult *function);

typedef struct {
    const AssignmentResult *assignment;
    const FunctionResult *function;
} Failure;

typedef LIST(Failure) Failures;

/* Every function that does not pass, but for those that are the `same_as` another: root causes
 * first, and those that cost no points last. */
Failures failures_in_order(const Result *result);

/* The one thing to do next, in a sentence or two. */
char *next_step(const Result *result);

/* Whether every checker ran, on tables that lack no case. Only then is the score a grade. */
bool is_full_check(const Result *result);

char *note_text(const Note *note);            /* "base3.c:7: ..." */
char *place_text(const char *file, int line); /* "base3.c:7" */

/* ---- assignment.c, function.c and cases.c ---- */

/* The functions, and the line, that it was graded as if they were fixed. */
Strings needed_fixes(const Judgement *judgement, size_t function);

/* The result of the selected functions, with the notes that cost no points. */
AssignmentResult explain_assignment(const Judgement *judgement);

/* `is_warning_shown` has a flag for each of the build's warnings. Those that the result shows are
 * set, so that they are not repeated as notes. */
FunctionResult explain_function(const Judgement *judgement, size_t function,
                                bool *is_warning_shown);

/* For `make debug`, when every call returned: lists the calls, and shows and judges one. */
const char *explain_replayed_answers(const Judgement *judgement, size_t function);

/* ---- runtime_errors.c ---- */

/* An error outside grading, in the function or test of that name. The result has only that name, a
 * summary, details and the tool's own report. `exit_status` is for ERROR_EXIT. */
FunctionResult explain_crash(const char *name, const FailureEvidence *evidence, int exit_status);

/* ---- not_runnable.c ---- */

/* The quoted line, the compiler's message and the plain words, as lines that end in newlines. */
char *compile_error_words(const CompileError *error);

/* For a name that the code uses and nothing defines. `known` are the functions that are defined. */
const char *undefined_name_words(const char *name, const Strings *known);

/* ---- meanings.c ---- */

/* The text of a note, for a warning that stands beside no function. NULL if it is not worth one. */
const char *warning_note(const Diagnostic *warning);

/* Why the course's flags reject a line, and then what the compiler says. */
const char *rejection_words(const Diagnostic *rejection);

/* ---- For the tests ----
 * They try each record of the tables, and errors and hints that are made up. */

FunctionResult explain_compile_deduction(CompileDeduction deduction);

/* The text of a note, for an error that no function is charged with. */
const char *compile_error_note(const CompileError *error);

typedef struct {
    const char *in_message; /* gcc's words and clang's, with | between the alternatives */
    const char *in_line;    /* a pattern (see c/c.h) that the line must hold too, or NULL */

    /* $1 to $9 are from that pattern. {0} and {1} are the first two things that the message quotes.
     * {argument} is the argument that it points to, {callee} the function that is called there, and
     * {head} that function's head. {earlier} is the place of an earlier declaration. The record
     * applies only if all that it names are known. */
    const char *words;

    /* Statements, or a whole file that defines sample(), that get these words. The tests run each.
     * A comment at its start names the compiler, if only that one says such a thing. */
    const char *sample;
} Meaning;

typedef LIST(const Meaning) Meanings;

/* The first record that applies, or NULL. It sets *words to that record's, filled in. */
const Meaning *meaning_find(Meanings table, const Diagnostic *diagnostic, const char **words);

extern const Meanings ERROR_MEANINGS, SERIOUS_WARNINGS, MINOR_WARNINGS, REJECTION_MEANINGS;

typedef enum {
    WARNING_NOISE,   /* it cannot explain a failure */
    WARNING_MINOR,   /* it may point to one */
    WARNING_MATTERS, /* the line very likely does something else than was meant */
} WarningWeight;

WarningWeight warning_weight(const Diagnostic *warning);

/* What the line really does, or NULL if there are no words for this warning. */
const char *warning_words(const Diagnostic *warning);

/* The whole paragraph that stands above the quoted line, beside a function that fails. */
const char *warning_sentence(const Diagnostic *warning);

/* The failing function that a hint is about. */
typedef struct {
    const char *function;
    const SourceFile *file; /* that it is in */
    const char *cases;      /* "all 5,478 boards" */
    bool is_memory_error;
    Strings also_repaired; /* the names of the functions in `shared_with` */
} HintSubject;

typedef struct {
    Diagnosis diagnosis;
    ConfirmedHint hint; /* its text is NULL if there is nothing to say */
    Places places;      /* the lines that it speaks of */
    bool is_repair;     /* a change on those lines makes every case pass */
    bool states_rule;   /* of C, which a warning on the same line would only repeat */
    bool is_in_helper;
} WordedHint;

WordedHint hint_in_words(const HintSubject *subject, const Findings *findings);
