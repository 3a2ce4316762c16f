/* Finds out what the verdicts alone do not say. explain/ runs nothing more.
 *
 *   evidence.c   runs a failing case again, and turns addresses into lines
 *   facts.c      what can be observed of a function for which there is no repair
 *   hint/        searches for edits that make a failing function pass: see hint/internal.h
 *   repair/      searches for a change that makes a file compile
 *
 * Only hint/charge.c changes a verdict, and only into a pass. */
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

/* How much it says that an edit works. */
typedef enum {
    WEIGHT_USUAL,
    WEIGHT_LIKELY,  /* people often make that slip, and few such edits pass by chance */
    WEIGHT_WEAK,    /* such edits are many, or can make up for a mistake on another line */
    WEIGHT_DERIVED, /* it was worked out from the wrong answer */
} Weight;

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
    Weight weight;
} Edit;

/* Where a piece of text goes, at a node. */
typedef enum { SLOT_IN_PLACE, SLOT_BEFORE, SLOT_AFTER } Slot;

/* The tokens from `first` up to `end` become `text`. Beside a statement, those two are equal. */
typedef struct {
    size_t first, end;
    const char *text;
    bool is_constant;   /* one int constant takes the place of another */
    const Syntax *site; /* the node that is compiled in several versions for it */
    Slot slot;
} Splice;

/* One of the texts that are compiled for a site, and the switch that chooses it. */
typedef struct {
    const Syntax *site;
    Slot slot;
    const char *text; /* NULL for a constant, which the switch's value holds */
    Switch setting;
} Version;

/* An edit, applied at one place. */
typedef struct {
    const Edit *edit;
    size_t rank;          /* among all candidates: lower is better */
    Weight weight;        /* as its edit's, unless the edit says otherwise */
    unsigned only_for;    /* likewise */
    const Syntax *piece;  /* what the hint points at */
    Place place;          /* the piece's, unless the edit names another */
    const char *subject;  /* the name that the words are about, or NULL */
    LIST(Splice) splices; /* in the order of the text, and apart */
    LIST(const Version *) versions;

    /* Candidates of one edit that share a key undo the same slip, so they are also tried together.
     */
    const char *key;
    size_t slip;        /* the same for those, and for all that were derived */
    bool needs_company; /* it is not tried alone */

    Strings users; /* the functions whose behaviour it changes */
} Candidate;

typedef LIST(Candidate *) Candidates;

/* Candidates that are switched on together. */
typedef Candidates Patch;

/* How many mistakes it undoes. One that is made on several lines counts once. */
size_t slip_count(Patch repair);

/* What the search has confirmed about one function. It starts as {0}, for nothing. */
typedef struct {
    Patch repair;            /* it makes every case pass, and needs each of its edits */
    Candidates alternatives; /* other edits of the same code, which may do so too */
    FunctionSet shared_with; /* the other failing functions that the repair makes pass */

    /* The rest may be known without a repair. */
    const Syntax *endless_loop;   /* it was still going after STEPS_OF_AN_ENDLESS_LOOP */
    const Candidate *first_value; /* it silences Memcheck on the case shown */
    Nodes skipped_stores;         /* all that set that variable, if none runs on that case */
    const Syntax *early_return;   /* it always runs, and has code below it */
    Strings cycle;                /* functions that call each other until the stack is full */
    Place cycle_call;             /* one of those calls */
    const Syntax *last_return;    /* at which the case shown ends */
} Findings;

/* One repair, one charge. Turns the failure of each selected function into a pass, if one edit
 * makes both it and the function that pays for that edit pass. It begins the evidence, with that
 * edit as the payer's repair. */
void charge_each_repair_once(Judgement *judgement);

enum { STEPS_OF_AN_ENDLESS_LOOP = 1000000 };

/* ---- facts.c ---- */

/* Another way to call a function than the assignment's, which is {0}. */
typedef struct {
    size_t exchanged[2]; /* the positions of two parameters; equal for none */
    bool is_zeroed;      /* its `out` buffers start as zeros */
} OtherCall;

static inline bool is_exchange(OtherCall way) {
    return way.exchanged[0] != way.exchanged[1];
}

typedef struct {
    size_t index; /* of the case */
    Text printed;
} Printout;

typedef struct {
    Strings unread;           /* parameters that its code never reads */
    Strings idle;             /* parameters that should change its answer, and never do */
    LIST(Printout) printouts; /* of a few cases, if it prints and is not meant to */
    OtherCall right_way;      /* in which every answer is right */
} Facts;

/* The rest of the function's evidence must be there. */
Facts find_facts(const Judgement *judgement, size_t function);

/* ---- evidence.c ---- */

/* A line of the student's code. */
typedef struct {
    Place place;
    const char *function; /* that holds the line; NULL if no line is known */
    const char *callee;   /* the graded function that the line calls, if the error is in there */
} Site;

typedef LIST(Site) Sites;

/* The student's lines in a trace, innermost first. */
Sites sites_in(const DebugInfo *debug, Trace trace, bool fills_stack);

struct FailureEvidence {
    RuntimeError error; /* the outcome's, or the same error with its origin */
    Site site;          /* of the error */
    Site origin;        /* of the block or the uninitialised value */

    bool differs_alone;       /* the failing case goes otherwise as the first call that is made */
    Text printed;             /* by the failing case, run alone */
    TerminalEvents events;    /* of that run */
    Site printer;             /* of the first byte of its output that is wrong */
    const char *missing_file; /* the first that it tried to open and did not find, or NULL */
    Findings findings;        /* of the search for a hint */
    Facts facts;              /* if that found no repair */

    /* For a leak in a function that also fails otherwise: it as judged without the checkers. */
    const Judgement *without_leak;
};

/* It holds only that outcome, with its evidence. No hint is searched for. */
const Judgement *judgement_of_one(const Analysis *analysis, const JudgeInput *input,
                                  size_t function, Outcome outcome);

/* After charge_each_repair_once: fills in the evidence of each selected function that fails. */
void collect_evidence(Judgement *judgement);

/* ---- hint/candidates.c and hint/variants.c, for the tests ---- */

/* The text that a failing case should have given, and the text that it gave. */
typedef struct {
    const char *expected;
    const char *actual;
} WrongText;

/* A function whose code may hold the mistake, and how the functions that use it fail. */
typedef struct {
    const Syntax *function;
    unsigned symptoms;
    LIST(WrongText) wrong_texts;
} Suspect;

typedef LIST(Suspect) Suspects;

/* In the order of their rank. */
Candidates candidates_for(Suspects suspects);

/* Every edit, the one with the best words first. NULL past the last. */
const Edit *edit_at(size_t rank);

/* The tokens of `node` with those of the candidate's splices that lie within it applied. */
char *edited_text(const Candidate *candidate, const Syntax *node);

/* Where a line of the written text came from. */
typedef struct {
    Place place;            /* in the student's file; the file is NULL for an added line */
    const Version *version; /* whose own text it is, or NULL */
} LineOrigin;

typedef struct {
    Text text;
    LIST(LineOrigin) origins; /* of its lines, from the first */
} VariantText;

/* One text of a file that holds all of its candidates. Those of other files are passed over.
 * A call that runs out of steps gives tttgrade_give_up a note: `first_note` plus the line, in this
 * text, of the outermost loop that was still going, or else one of the NOTE_ constants. */
VariantText variant_text(const Code *code, Candidates candidates, int first_note);
