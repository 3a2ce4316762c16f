/* The edits that may repair code which does not compile, as data. */
#pragma once

#include "c/c.h"
#include "submission/submission.h"

/* Where the compiler stopped. The text ends with the function or declaration that is broken. */
typedef struct {
    const Build *build;
    const Outline *outline;
    const Diagnostic *error;
    size_t offset;              /* of the error */
    size_t token;               /* the index of the token there, or of the next one */
    const Definition *function; /* NULL if the error is outside every function */
    TokenRange region;          /* that function, or the text since the last one */
    TokenRange near;            /* the error's statement or the line before, and its own line */
} ErrorSite;

/* One change to the text. It must add no line. */
typedef struct {
    size_t start;
    size_t end;
    const char *replacement;
    const char *flags;     /* for the compiler, or NULL */
    size_t mark;           /* the offset that the student is pointed to */
    bool marks_only_line;  /* the change would do in other columns too */
    const char *values[3]; /* for $1 to $3 in the edit's words */
} TextChange;

typedef LIST(TextChange) TextChanges;

/* Proposes changes, the likeliest first, for a mistake that no pattern can describe. */
typedef void Finder(const ErrorSite *site, TextChanges *changes);

/* What it takes for an edit to count as confirmed. */
typedef enum {
    /* The code could be meant in other ways. The error must leave its line, and the compiler must
     * find nothing new to suspect there. */
    GUESS,
    /* What it replaces is not C, so it is enough that the error changes. */
    CERTAIN,
    /* The same, but the replacement only gets the code out of the way, so the search ends here. */
    CERTAIN_AND_LAST,
} Certainty;

typedef struct {
    const char *kind; /* names the mistake, for grouping a class's */

    /* The edit replaces a match of the pattern near the error, or else has a finder. {result} in
     * the replacement and in the words is the function's result type. */
    const char *pattern;
    const char *replacement;
    const char *words;

    /* Statements, or a whole file that defines sample(), that this edit repairs. The tests run each
     * with the compiler. */
    const char *sample;

    Certainty certainty;
    const char *when;    /* words of the error, with | between alternatives; NULL for any error */
    bool looks_far_back; /* the pattern may match anywhere before the error in its function */
    Finder *find;
} RepairEdit;

typedef LIST(const RepairEdit) RepairEdits;

/* Words of errors that several edits ask for, as gcc and clang write them. */
#define UNDECLARED "undeclared"
#define UNKNOWN_TYPE "unknown type name|undeclared|must use 'struct'"
#define NOT_A_STRUCT "request for member|member reference base type"
#define WRONG_RESULT "when returning|with incompatible result type"
#define SYNTAX_ERROR "expected|stray|extraneous"
