/* Finds out what a report needs beyond the verdicts. Nothing here changes a verdict, and explain/
 * runs nothing more.
 *
 *   evidence.c   runs a failing case again, and turns addresses into lines
 *   hint/        searches for one edit that makes a failing function pass: see hint/internal.h
 *   repair/      searches for a change that makes a file compile */
#pragma once

#include "diagnose/repair/repair.h"
#include "judge/judge.h"

/* ---- hint/ ---- */

/* How a function fails. A set of them is an unsigned. */
typedef enum {
    SYMPTOM_WRONG = 1 << 0, /* a wrong answer, a crash, a timeout or an exit */
    SYMPTOM_OVERRUN = 1 << 1,
    SYMPTOM_UNINITIALISED = 1 << 2,
    SYMPTOM_LEAK = 1 << 3,
    SYMPTOM_DANGLING = 1 << 4, /* memory is used or freed after its end */
    SYMPTOM_UNDEFINED = 1 << 5,
} Symptom;

/* The second round is tried only if the first finds nothing. It holds the changes that can make up
 * for a mistake on another line, and those that are many and unlikely. */
typedef enum { ROUND_FIRST, ROUND_SECOND, ROUND_COUNT } HintRound;

typedef struct Proposer Proposer;

/* A kind of small change that might repair a function, and the words for the mistake that it
 * undoes. */
typedef struct {
    const char *kind; /* part of the JSON */

    /* Is called for every node of a function, and offers candidates for it. */
    void (*propose)(Proposer *proposer, const Syntax *node);

    const char *change; /* completes "With ..., all cases pass" */
    const char *rule;   /* the rule of C that was missed, or NULL. $ is the candidate's subject */

    /* Statements that it turns from `faulty` into `repaired`. tests/edits_test.c has the function
     * that they stand in. */
    struct {
        const char *faulty;
        const char *repaired;
    } sample;

    unsigned only_for; /* symptoms; 0 for all */
    HintRound round;
} Edit;

/* The tokens from `first` up to `end` become `text`. */
typedef struct {
    size_t first, end;
    const char *text;
    bool is_constant;   /* one int constant takes the place of another */
    const Syntax *site; /* the node that is compiled twice for it */
} Splice;

/* An edit, applied at one place. */
typedef struct {
    const Edit *edit;
    size_t rank; /* of its edit: lower is better */
    HintRound round;
    unsigned only_for;    /* as its edit's, unless the edit narrows it */
    uint32_t variant;     /* the number that switches it on */
    const Syntax *piece;  /* what the hint points at */
    Place place;          /* the piece's, unless the edit names another */
    const char *subject;  /* the name that the words are about, or NULL */
    LIST(Splice) splices; /* in the order of the text, and apart */

    /* Candidates of one edit that share a key undo the same mistake, so they are also tried all
     * together. That candidate lists their lines. */
    const char *key;
    bool needs_company; /* it is not tried alone */
    LIST(int) repeated_lines;

    Strings users; /* the functions whose behaviour it changes */
} Candidate;

typedef LIST(Candidate *) Candidates;

/* The return at which the case shown ends. */
typedef struct {
    const Syntax *statement; /* NULL if it is not known */
    bool ends_every_failure;
    bool is_right_elsewhere; /* some case that passes ends there too */
} LastReturn;

/* What the search has confirmed about one function. It starts as {0}, for nothing. */
typedef struct {
    /* Each of these makes every case pass. There is one for each line on which a change does. */
    Candidates repairs;

    /* These may too. Each shares its line with a repair, and so was not run on every case. */
    Candidates unproven;

    FunctionSet shared_with; /* the other failing functions that the repairs make pass */

    /* The rest may be known without a repair. */
    const Syntax *endless_loop;   /* it was still going after STEPS_OF_AN_ENDLESS_LOOP */
    const Candidate *first_value; /* it silences Memcheck on the case shown */
    const Syntax *early_return;   /* it always runs, and has code below it */
    Strings cycle;                /* functions that call each other until the stack is full */
    Place cycle_call;             /* one of those calls */
    LastReturn last_return;
} Findings;

enum { STEPS_OF_AN_ENDLESS_LOOP = 1000000 };

/* ---- evidence.c ---- */

/* A line of the student's code. */
typedef struct {
    Place place;
    const char *function; /* that holds the line; NULL if no line is known */
    const char *callee;   /* the graded function that the line calls, if the error is in there */
} Site;

/* How the failing case fares when it is the first call that the program makes. */
typedef enum { ALONE_THE_SAME, ALONE_OTHER_ANSWER, ALONE_NO_ERROR } AloneResult;

struct FailureEvidence {
    RuntimeError error;         /* the outcome's, or the same error with its origin */
    Site site;                  /* of the error */
    Site origin;                /* of the block or the uninitialised value */
    const char *unset_variable; /* or NULL. If it is known, `origin` is its declaration */

    AloneResult alone;
    Text printed;          /* by the failing case, run alone */
    TerminalEvents events; /* of that run */
    Site printer;          /* of the first byte of its output that is wrong */
    Findings findings;     /* of the search for a hint */
};

/* Runs what is needed on one function that has been judged. */
FailureEvidence evidence_for(const Judgement *judgement, size_t function);

/* Fills in the evidence of each selected function that fails. */
void collect_evidence(Judgement *judgement);

/* ---- hint/candidates.c and hint/variants.c, for the tests ---- */

/* A function whose code may hold the mistake. */
typedef struct {
    const Syntax *function;
    unsigned symptoms; /* of the failing functions that use it */
} Suspect;

typedef LIST(Suspect) Suspects;

/* Fills in a list for each round. A candidate's variant number is 1 + its index in its list. */
void candidates_for(Suspects suspects, Candidates rounds[ROUND_COUNT]);

/* Every edit, the one with the best words first. NULL past the last. */
const Edit *edit_at(size_t rank);

/* The tokens of `node` with those of the candidate's splices that lie within it applied. */
char *edited_text(const Candidate *candidate, const Syntax *node);

/* Where a line of the written text came from. */
typedef struct {
    Place place;                /* in the student's file; the file is NULL for an added line */
    const Candidate *candidate; /* whose own text it is, or NULL */
} LineOrigin;

typedef struct {
    Text text;
    LIST(LineOrigin) origins; /* of its lines, from the first */
} VariantText;

/* One text of a file that holds all of its candidates. Those of other files are passed over.
 * A call that runs out of steps gives tttgrade_give_up a note: `first_note` plus the line, in this
 * text, of the outermost loop that was still going, or else one of the NOTE_ constants. */
VariantText variant_text(const Code *code, Candidates candidates, int first_note);
