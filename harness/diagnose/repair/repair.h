/* Looks for the edits that would make broken code compile, so that feedback can name a cause that
 * the compiler has confirmed. It works in a folder of its own once the build is over, and so cannot
 * change a verdict.
 *
 *   search.c       compiles candidates, until the error moves on
 *   candidates.c   turns the tables of edits into the candidates for one error
 *
 * The other files are the tables, in the order in which they are tried. What is plainly not C comes
 * first, because a semicolon or a bracket can make almost anything compile, for the wrong reason.
 *
 *   characters.c   quotes, comments, directives and pasted characters
 *   foreign.c      what is written as in Python, Java, C++ or JavaScript
 *   grammar.c      C's own statements, operators, calls and structs
 *   names.c        names that are mistyped, out of scope, not declared or taken
 *   braces.c       braces that do not pair up
 *   punctuation.c  brackets, semicolons and commas
 *
 * To add a repair, add a RepairEdit to one of those tables, above any edit that would explain the
 * same mistake less well:
 *
 *     {"elif", "$[elif|elsif]", "else if", "C writes else if, and not $1.",
 *      "if (n) { n = 1; } elif (text) { n = 2; }", .certainty = CERTAIN},
 *
 * That is its kind, a pattern (see c/c.h), the replacement, the words, and a sample. If no pattern
 * can describe the mistake, write a finder for `.find`, which calls `propose`. Then
 * `make acceptance FILTER='explanations/each_edit*'` checks that every sample gets its own edit. */
#pragma once

#include "c/c.h"
#include "submission/submission.h"

/* Fills in `repairs` or `follows` in each of the build's compile errors, where it can. */
void find_compile_repairs(Build *build);

/* The rest is for this folder and for the tests. */

typedef struct ErrorSite ErrorSite;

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

    /* Unless it has a finder, the edit replaces a match of the pattern near the error. {result} in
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

    /* Proposes changes, the likeliest first, for a mistake that no pattern can describe. A finder
     * that several edits share reads what differs from `pattern` or `replacement`. */
    void (*find)(ErrorSite *site);
} RepairEdit;

typedef LIST(const RepairEdit) RepairEdits;

extern const RepairEdits *const EDIT_TABLES[]; /* it ends in NULL */

/* An edit at one place: the text from `start` to `end` is replaced. It must add no line. */
typedef struct {
    size_t start;
    size_t end;
    const char *replacement;
    const char *flags;     /* for the compiler, or NULL */
    size_t mark;           /* the offset that the student is pointed to */
    bool marks_only_line;  /* the change would do in other columns too */
    const char *values[3]; /* a finder's, for $1 to $3 in the edit's words */
    const RepairEdit *edit;
    const char *words; /* the edit's, filled in */
} RepairCandidate;

typedef LIST(RepairCandidate) RepairCandidates;

/* Where the compiler stopped. The text ends with the function or declaration that is broken. */
struct ErrorSite {
    const Build *build;
    const Outline *outline;
    const Diagnostic *error;
    size_t offset;              /* of the error */
    size_t token;               /* the index of the token there, or of the next one */
    const Definition *function; /* NULL if the error is outside every function */
    size_t body;                /* the token after its head, which should be a { */
    TokenRange region;          /* that function, or the text since the last one */
    TokenRange near;            /* the error's statement or the line before, and its own line */
    long unclosed_braces;       /* how many more { than } the region has */
    const char *name;           /* what the message quotes, if it is on the line; or else "" */
    size_t name_token;          /* its index, or the number of tokens */

    const RepairEdit *edit; /* the one that is proposing */
    RepairCandidates candidates;
};

/* `region_start` is the offset at which the broken function or declaration begins. */
ErrorSite error_site_of(const Build *build, const Outline *outline, const Diagnostic *error,
                        size_t region_start);

/* In the order in which to try them. */
RepairCandidates repair_candidates(ErrorSite *site);

/* The whole text with the change made. Every later line keeps its number. */
Text repaired_text(const Outline *outline, const RepairCandidate *candidate);
