/* An edit is a kind of small change that might repair a function, and the words for the mistake
 * that it undoes. Applied at one place, it gives a candidate. docs/feedback.md says how to add one.
 */
#pragma once

#include "c/c.h"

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
typedef enum { ROUND_FIRST, ROUND_SECOND, ROUND_COUNT } Round;

typedef struct Proposer Proposer;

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
    Round round;
} Edit;

/* Each list ends with an edit that has no kind. Where two edits work on one line, the words come
 * from the earlier, in this order. */
extern const Edit OPERATOR_RULES[];
extern const Edit VALUE_RULES[];
extern const Edit FLOW_RULES[];
extern const Edit VARIABLE_RULES[];
extern const Edit MEMORY_RULES[];
extern const Edit OPERATOR_EDITS[];
extern const Edit VALUE_EDITS[];
extern const Edit STATEMENT_EDITS[];

/* The tokens from `first` up to `end` become `text`. */
typedef struct {
    size_t first, end;
    const char *text;
    bool is_constant;   /* one int constant takes the place of another */
    const Syntax *site; /* the node that is compiled twice for it; see sites.h */
} Splice;

typedef struct Candidate {
    const Edit *edit;
    size_t rank; /* of its edit: lower is better */
    Round round;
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

static inline bool applies_to(const Candidate *candidate, unsigned symptoms) {
    return candidate->only_for == 0 || (candidate->only_for & symptoms) != 0;
}

/* proposer.c: how an edit offers candidates. The result can be added to until the edit returns. */

struct Proposer {
    const Syntax *function;
    const Edit *edit;
    LIST(Candidate *) offered;
    const char *characters; /* that the file quotes; NULL until an edit has needed them */
};

Candidate *offer_at(Proposer *proposer, const Syntax *piece); /* it changes nothing yet */
void splice_range(Candidate *candidate, size_t first, size_t end, const char *text);
void splice_node(Candidate *candidate, const Syntax *node, const char *text);

Candidate *offer_text(Proposer *proposer, const Syntax *node, const char *text);
Candidate *offer_sign(Proposer *proposer, const Syntax *node, const char *sign);
Candidate *offer_constant(Proposer *proposer, const Syntax *node, const char *constant);

/* These put a statement in beside another. The piece is that other statement. */
Candidate *offer_before(Proposer *proposer, const Syntax *statement, const char *text);
Candidate *offer_after(Proposer *proposer, const Syntax *statement, const char *text);

/* What edits ask about the code. */

char *bracketed(const Syntax *node); /* its text, in parentheses unless it is a single operand */
char *text_with(const Syntax *outer, const Syntax *inner, const char *replacement);
Shape expected_shape(const Syntax *node); /* of what it is compared with, stored in or passed as */
bool is_modifiable(const Syntax *node);
bool is_in_place_of_value(const Syntax *node); /* an expression that is read when the code runs */

/* The operands of a run of one operator, as in a && b && c. None unless `node` is the whole run. */
Nodes chain_operands(const Syntax *node);

/* Whether a copy of `node` would compile in the place of `destination`, and mean the same. */
bool can_move(const Syntax *node, const Syntax *destination);

/* Whether control never goes on to the statement after this one. */
bool always_leaves(const Syntax *statement);

/* The other functions that could take this call's arguments and give the same kind of result. */
Names functions_like(const Syntax *call);

/* Whether this is a return with code right below it, which can never run. */
bool is_early_return(const Syntax *statement);

/* The characters that the file has in single quotes. Its comments count: they say what is wanted.
 */
const char *quoted_characters(Proposer *proposer);

/* What a function may return to say "nothing", each as a whole statement. */
Strings plain_returns(const Syntax *function);
