/* The search for one edit that makes a failing function pass. docs/feedback.md explains it.
 *
 *   *_rules.c      the edits that undo a misunderstanding of C
 *   *_edits.c      the other edits
 *   proposer.c     the tools that edits are written with
 *   candidates.c   applies every edit to every node, and keeps what is worth a try
 *   variants.c     writes a file with all of its candidates, each switched on by a number
 *   library.c      compiles that
 *   experiment.c   runs candidates in the probes
 *   confirm.c      decides which of them repair one function
 *   hints.c        the search as a whole, and what can be said without a repair
 *
 * To add a hint, edit only the *_rules.c or *_edits.c file on its topic:
 *
 *   1. Write a function that is shown one node, and offers each change that might repair it.
 *
 *          static void reseeding(Proposer *proposer, const Syntax *node) {
 *              if (is_call_to(expression_of(node), "srand srandom")) {
 *                  offer(proposer, node, ";");
 *              }
 *          }
 *
 *   2. Add an Edit to the table at the end of that file: its name, that function, its words and a
 *      sample. Where two edits work on one line, the words come from the earlier.
 *   3. Run the suite `edits`, in tests/edits_test.c, which tries each edit on its sample. */
#pragma once

#include "diagnose/diagnose.h"

/* In the order of their rank. Each table ends with an edit that has no kind. */
extern const Edit OPERATOR_RULES[];
extern const Edit VALUE_RULES[];
extern const Edit FLOW_RULES[];
extern const Edit VARIABLE_RULES[];
extern const Edit MEMORY_RULES[];
extern const Edit OPERATOR_EDITS[];
extern const Edit VALUE_EDITS[];
extern const Edit STATEMENT_EDITS[];

/* ---- proposer.c: offering. A candidate can be added to until its edit returns. ---- */

struct Proposer {
    const Syntax *function;
    const Edit *edit;
    Candidates offered;
    const char *characters; /* that the file quotes; NULL until an edit has needed them */
};

Candidate *offer_at(Proposer *proposer, const Syntax *piece); /* it changes nothing yet */
void splice_range(Candidate *candidate, size_t first, size_t end, const char *text);
void splice_node(Candidate *candidate, const Syntax *node, const char *text);
void splice_exchange(Candidate *candidate, const Syntax *a, const Syntax *b);

Candidate *offer_range(Proposer *proposer, const Syntax *piece, size_t first, size_t end,
                       const char *text);

/* These replace the node, or its sign. It is the piece. */
Candidate *offer(Proposer *proposer, const Syntax *node, const char *form, ...) PRINTF_LIKE(3);
Candidate *offer_text(Proposer *proposer, const Syntax *node, const char *text);
Candidate *offer_sign(Proposer *proposer, const Syntax *node, const char *sign);
Candidate *offer_constant(Proposer *proposer, const Syntax *node, const char *constant);

/* These put a statement in beside another. The piece is that other statement. */
Candidate *offer_before(Proposer *proposer, const Syntax *statement, const char *text);
Candidate *offer_after(Proposer *proposer, const Syntax *statement, const char *text);

/* These return the candidate. `point_at` gives it another piece, and that piece's line. */
Candidate *about(const char *subject, Candidate *candidate);
Candidate *point_at(const Syntax *piece, Candidate *candidate);

/* ---- proposer.c: what edits ask about the code ---- */

/* These take NULL. */
const Syntax *part_if(const Syntax *node, SyntaxKind kind, Part part); /* NULL for another kind */
const Syntax *without_casts(const Syntax *node);                       /* or parentheses */
bool is_store(const Syntax *node);                                     /* an assignment with = */
bool is_element(const Syntax *node);                                   /* a[i] or *p */
bool is_local(const Syntax *node); /* the declarator of a local variable */

/* The argument at that position, from 1, or NULL. */
const Syntax *argument_of(const Syntax *call, size_t position);

/* The whole sum or product that the node is a part of, or the node itself. */
const Syntax *whole_arithmetic(const Syntax *node);

Nodes nodes_of_kind(const Syntax *node, SyntaxKind kind);
bool any_node(Nodes nodes, bool (*test)(const Syntax *node));
bool mentions(const Syntax *node, const Name *name);
Names members_of(const Code *code, Shape structure);
Strings parameters_of_shape(const Syntax *function, Shape shape);
bool are_alike(Shape a, Shape b); /* the same, or both numbers */
Shape element_shape(Shape array);
bool is_character_shape(Shape shape);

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

/* The characters that the file has in single quotes. Comments count: they say what is wanted. */
const char *quoted_characters(Proposer *proposer);

/* What a function may return to say "nothing", each as a whole statement. */
Strings plain_returns(const Syntax *function);

/* ---- candidates.c ---- */

static inline bool applies_to(const Candidate *candidate, unsigned symptoms) {
    return candidate->only_for == 0 || (candidate->only_for & symptoms) != 0;
}

/* Each returns a sorted copy. */
Candidates sorted_by_variant(Candidates candidates);
Candidates sorted_by_preference(Candidates candidates);

/* ---- variants.c ---- */

/* The smallest node that holds the splice and can be compiled in several versions, or NULL. */
const Syntax *site_for(const Code *code, const Splice *change);

enum { NOTE_OF_A_FULL_STACK = 1, NOTE_OF_NO_LOOP = 2 };

/* ---- library.c ---- */

typedef struct {
    const char *folder;    /* in the workspace; NULL if nothing could be built */
    Candidates candidates; /* those that compiled */
    VariantText *texts;    /* one for each parsed file */
} VariantLibrary;

/* A build, as the search has read and compiled it. It starts as {build}. */
typedef struct {
    const Build *build;
    LIST(const Code *) codes; /* the files that have been parsed so far */
    VariantLibrary native;    /* it has every candidate of a round, and serves Memcheck too */
    VariantLibrary sanitized; /* it is built when it is needed, with those that got so far */
} HintBuild;

/* NULL if no unit defines it, or if the parser does not understand it. */
const Syntax *parsed_function(HintBuild *built, const char *name);

/* Candidates that do not compile are left out, at the cost of another run of the compiler. */
VariantLibrary library_build(const HintBuild *built, Candidates candidates, Checker checker);

/* The wanted nodes on the line that a note from the native library names, in the text's order. A
 * loop is on each line of its head. */
Nodes nodes_of_note(const HintBuild *built, int note, bool (*is_wanted)(const Syntax *node));

/* ---- experiment.c ---- */

/* Some of a function's cases, by index. One may be listed many times. */
typedef LIST(size_t) CaseList;

/* A function that candidates are tried on, as it was graded. */
typedef struct {
    HintBuild *built;
    const Outcome *outcome;
    Symptom symptom;
    Evaluation evaluation; /* its variant holds the steps for a call, and the seed */
    size_t runs_left;      /* forks. Once none is left, every candidate fails */
    int64_t steps;         /* for a call, while candidates are screened; 0 until it is measured */
    int endless_note;      /* from the student's own code, if it ran out of steps; or 0 */
} Experiment;

typedef struct {
    bool passes;       /* every call returned the right answer, and the checker was silent */
    size_t failing;    /* a case that did not, or NO_CASE if none can be named */
    int note;          /* from a call that ran out of steps, or 0 */
    uint64_t answers;  /* a hash of the answers */
    bool has_finished; /* every call returned */
} VariantResult;

/* Up to `count` cases, spread over all, behind `first` unless that is NO_CASE. */
CaseList cases_spread(const Experiment *experiment, size_t first, size_t count);

/* Runs one variant in one fork. A memory checker looks at no answers, and gives only `passes`. */
VariantResult experiment_run(Experiment *experiment, uint32_t variant, CaseList cases,
                             Checker checker);

/* The same on every case, natively. */
VariantResult experiment_run_all(Experiment *experiment, uint32_t variant);

/* The candidates that get one case right. They share a fork until one of them crashes or hangs. One
 * may spoil the memory of the next, so being among them proves nothing yet. */
Candidates experiment_screen(Experiment *experiment, Candidates candidates, size_t index);

/* ---- confirm.c ---- */

Experiment experiment_for(HintBuild *built, const JudgeInput *input, size_t function,
                          const Outcome *outcome);

/* Gives it a round's runs, and each call enough steps for any case. */
void experiment_begin(Experiment *experiment);

/* Finds only `repairs` and `unproven`. `candidates` are in the order of preference. */
Findings find_repairs(Experiment *experiment, Candidates candidates);

/* Whether the function passes with that candidate, by every test that it failed before. */
bool is_repaired_by(Experiment *experiment, Candidate *candidate);

/* The first of the candidates with which Memcheck is silent on the failing case, or NULL. */
const Candidate *first_to_silence_memcheck(Experiment *experiment, Candidates candidates);

/* ---- hints.c ---- */

/* Returns the findings for each of the assignment's functions. Only the failing functions in
 * `wanted` are searched, and if there are none it costs nothing. The probes must be up. */
Findings *find_hints(const Judgement *judgement, FunctionSet wanted);
