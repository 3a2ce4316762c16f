/* The search for edits that make a failing function pass. docs/feedback.md explains it.
 *
 *   *_rules.c      the edits that undo a misunderstanding of C
 *   *_edits.c      the other edits
 *   proposer.c     the tools that edits are written with
 *   formats.c      the same for literals and formats
 *   alignment.c    and for wrong output
 *   candidates.c   applies every edit to every node, and keeps what is worth a try
 *   variants.c     writes a file with all of its candidates, behind switches
 *   library.c      compiles that
 *   experiment.c   runs candidates in the probes
 *   chains.c       finds the fewest of them that get a sample of the cases right
 *   confirm.c      holds those to every case, and to the memory checkers
 *   choice.c       picks the one that is at the mistake, if that can be told
 *   hints.c        the search as a whole
 *   paths.c        where a failing call goes, for when there is no repair
 *   charge.c       one repair, one charge
 *   constants.c    for that, the edits of a constant's definition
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
extern const Edit FORMAT_RULES[];
extern const Edit OUTPUT_EDITS[];
extern const Edit OPERATOR_EDITS[];
extern const Edit VALUE_EDITS[];
extern const Edit STATEMENT_EDITS[];

/* ---- alignment.c ---- */

/* Across from the gap before byte i of the actual text, the expected one has the bytes from
 * low[i] up to high[i]. Both are -1 inside a word that differs. */
typedef struct {
    const char *expected;
    const char *actual;
    int *low, *high;
} Alignment;

typedef enum { WORD_OF_LETTERS, WORD_OF_DIGITS, WORD_OF_SPACE, WORD_OF_A_SIGN } WordKind;

WordKind word_kind(const char *text);

/* The size of the number or the run of letters that starts there, or else 1. */
size_t word_size(const char *text);

/* Where a word of the expected text could be paired with either of two. */
typedef enum { PAIRS_EARLY, PAIRS_LATE, LEANING_COUNT } Leaning;

Alignment align_texts(WrongText wrong, Leaning leaning);

/* ---- proposer.c: offering. A candidate can be added to until its edit returns. ---- */

struct Proposer {
    const Syntax *function;
    const Suspect *suspect;
    const Edit *edit;
    Candidates offered;
    const char *characters; /* that the file quotes; NULL until an edit has needed them */
    LIST(const Alignment *) alignments; /* two for each of the suspect's first wrong texts */
};

Candidate *offer_at(Proposer *proposer, const Syntax *piece); /* it changes nothing yet */
void splice_range(Candidate *candidate, size_t first, size_t end, const char *text);
void splice_node(Candidate *candidate, const Syntax *node, const char *text);
void splice_beside(Candidate *candidate, Slot slot, const Syntax *statement, const char *text);
void splice_exchange(Candidate *candidate, const Syntax *a, const Syntax *b);

Candidate *offer_range(Proposer *proposer, const Syntax *piece, size_t first, size_t end,
                       const char *text);

/* These replace the node, or its sign. It is the piece. */
Candidate *offer(Proposer *proposer, const Syntax *node, const char *form, ...) PRINTF_LIKE(3);
Candidate *offer_text(Proposer *proposer, const Syntax *node, const char *text);
Candidate *offer_sign(Proposer *proposer, const Syntax *node, const char *sign);
Candidate *offer_constant(Proposer *proposer, const Syntax *node, const char *constant);

/* Puts a statement in beside another, which is the piece. */
Candidate *offer_beside(Proposer *proposer, Slot slot, const Syntax *statement, const char *text);

/* Takes a statement out, which is the piece, and puts it beside another. */
Candidate *offer_move(Proposer *proposer, const Syntax *statement, Slot slot, const Syntax *beside);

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

/* The statements that set a variable which is declared with no value, if each is in a branch. */
Nodes branches_that_set(const Name *variable);

/* ---- formats.c ---- */

/* There is a conversion, such as %5d, between each two pieces of plain text. */
typedef struct {
    Strings pieces;
    Strings conversions;
} Format;

extern const char SCANNERS[]; /* scanf and its like, for is_call_to */

bool is_format(const Syntax *node);
char letter_of(const char *conversion); /* 'd' for %5d */

/* Any other literal is one piece. What is no literal, or cannot be read, has none. */
Format format_of(const Syntax *literal);

const char *format_literal(const Format *form, bool is_for_printf);

/* ---- candidates.c ---- */

static inline bool applies_to(const Candidate *candidate, unsigned symptoms) {
    return candidate->only_for == 0 || (candidate->only_for & symptoms) != 0;
}

static inline bool is_same_slip(const Candidate *a, const Candidate *b) {
    return a->slip == b->slip;
}

/* Whether both can be switched on. A site's other versions do not hold the sites within it. */
bool can_join(const Candidate *a, const Candidate *b);

/* ---- variants.c ---- */

/* The smallest node that holds the splice and can be compiled in several versions, or NULL. */
const Syntax *site_for(const Code *code, const Splice *change);

enum { NOTE_OF_A_FULL_STACK = 1, NOTE_OF_NO_LOOP = 2 };

/* With this switch on, a call gives up at the return that would end it, with that line's note. */
enum { SWITCH_FOR_RETURNS = 0 };

/* A switch that holds a constant has it in the bits below this one. */
static const int64_t CONSTANT_IS_ON = INT64_C(1) << 32;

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
    VariantLibrary native;    /* it has every candidate, and serves Memcheck too */
    VariantLibrary sanitized; /* it is built when it is needed, with those that got so far */
} HintBuild;

/* NULL if no unit defines it, or if the parser does not understand it. */
const Syntax *parsed_function(HintBuild *built, const char *name);

/* Candidates that do not compile are left out, at the cost of another run of the compiler. */
VariantLibrary library_build(const HintBuild *built, Candidates candidates, Checker checker);

/* The wanted nodes on the line that a note from the native library names, in the text's order. A
 * loop is on each line of its head. */
Nodes nodes_of_note(const HintBuild *built, int note, bool (*is_wanted)(const Syntax *node));

/* ---- constants.c ---- */

extern const Edit CONSTANT_EDIT;

/* For the student's own constants that those functions name. They have no switches, and the key of
 * each is the new value. */
Candidates constant_edits(HintBuild *built, Strings functions);

/* The build with that edit. `compiled` keeps the libraries for later calls. */
VariantLibrary constant_library(const Build *build, const Candidate *edit, Checker checker,
                                Map *compiled);

/* ---- experiment.c ---- */

/* Some of a function's cases, by index. */
typedef LIST(size_t) CaseList;

typedef LIST(Patch) Patches;

/* A function that candidates are tried on, as it was graded. */
typedef struct {
    HintBuild *built;
    const Outcome *outcome;
    Symptom symptom;
    Evaluation evaluation; /* its variant holds the steps for a call, and the seed */
    CaseList sample;       /* some cases that fail, the one shown first, and some that pass */
    long work_left;        /* a trial takes 1, and a fork more. Without any, every repair fails */
    double uncounted_seconds; /* that its trials took beyond what their work explains */
    int64_t steps;            /* for a trial; 0 until the experiment has begun */
    int endless_note;         /* from the student's own code, if it ran out of steps; or 0 */
} Experiment;

Experiment experiment_for(HintBuild *built, const JudgeInput *input, size_t function,
                          const Outcome *outcome);

/* Once the library is built: gives it a new allowance of work. */
void experiment_begin(Experiment *experiment);

const CallSpec *experiment_call(const Experiment *experiment); /* of the function itself */
bool has_property(const Experiment *experiment);
size_t experiment_case_count(const Experiment *experiment);

/* Adds up to `count` of those cases, spread over them all. */
void add_spread(CaseList *list, CaseList from, size_t count);

/* Up to `count` cases, spread over all, behind the one shown. */
CaseList shown_case_and(const Experiment *experiment, size_t count);

/* Those of the sample that the student's own code got right, by more than luck. */
CaseList cases_that_were_right(const Experiment *experiment);

/* The evaluation of the function with that repair. */
Evaluation evaluation_with(const Experiment *experiment, Patch repair);

typedef struct {
    bool passes;      /* every call returned the right answer */
    size_t failing;   /* a case that did not, or NO_CASE if none can be named */
    int note;         /* from a call that gave up, or 0 */
    uint64_t answers; /* a hash of the answers */
} VariantResult;

/* Runs one repair natively, as a grading would: on those cases, or on all if there are none. */
VariantResult experiment_run(Experiment *experiment, Patch repair, CaseList cases);

/* Whether that memory checker is silent on those cases. */
bool experiment_is_clean(Experiment *experiment, Patch repair, CaseList cases, Checker checker);

/* How far a trial's answer is from the right one. It is 0 only for that. */
typedef uint16_t Distance;

enum { DISTANCE_OF_NO_ANSWER = UINT16_MAX };

/* Tries each repair on each case, and returns a row of distances for each repair. Trials share a
 * fork, so one that is right proves nothing yet. */
Distance *experiment_try(Experiment *experiment, Patches repairs, CaseList cases);

/* ---- chains.c ---- */

/* `base` and each edit of `step` that can be on beside it. Returns false if there is none. */
bool join_patches(Patch base, Patch step, Patch *joined);

/* The shortest repairs that start with `base` and get the sample right. */
Patches find_chains(Experiment *experiment, Candidates candidates, Patch base, size_t most_slips);

/* Those of the repairs that get the cases right. */
Patches right_on(Experiment *experiment, Patches repairs, CaseList cases);
bool is_right_on(Experiment *experiment, Patch repair, CaseList cases);

/* ---- confirm.c ---- */

/* Each makes every case pass, and needs each of its edits. No two have the same lines. */
typedef struct {
    Patches repairs;
    Candidates unproven; /* each shares its line with a repair, and so was not run on every case */
} Confirmed;

Confirmed find_repairs(Experiment *experiment, Candidates candidates, size_t most_slips);

/* Whether the function passes with that repair, by every test that it failed before. */
bool is_repaired_by(Experiment *experiment, Patch repair);

/* Builds the library with the sanitizers anew, unless it has those candidates. */
void sanitize(HintBuild *built, Patches repairs);

/* ---- choice.c ---- */

/* How likely such a repair is to pass by chance. Lower is better. */
int doubt_of(Patch repair);

/* A guess knows no rule of C, and was not derived. */
bool is_guess(const Candidate *edit);
bool has_guess(Patch repair);

/* Whether a repair that makes those failing cases of the sample pass would say anything. */
bool has_evidence(const Experiment *experiment, Patch repair, size_t failing);

/* Sorts them in place, the best first. */
Patches sorted_by_doubt(Patches repairs);

/* Fills in only the repair and its alternatives, or nothing. */
Findings choose_repair(Patches repairs, Candidates unproven);

/* ---- hints.c ---- */

/* Adds the named functions to the suspects, each once, for that function's failure. */
void add_suspects(Suspects *suspects, const Experiment *experiment, Strings names);

/* Those that change one of the named functions. */
Candidates candidates_in(Candidates candidates, Strings names);

/* Those that could repair its symptom. */
Candidates worth_trying(const Experiment *experiment, Candidates candidates);

bool changes_any(Patch repair, Strings names);

/* Whether it has failed a run, and not in a way that would make each run of a search slow. */
static inline bool can_be_searched(const Outcome *outcome) {
    return verdict_is_failed_run(outcome->verdict) && outcome->ending != ENDING_TOO_SLOW &&
           !outcome->fails_closer_look;
}

/* Returns the findings for each of the assignment's functions. Only the failing functions in
 * `wanted` are searched, and if there are none it costs nothing. The probes must be up. */
Findings *find_hints(const Judgement *judgement, FunctionSet wanted);

/* ---- paths.c ---- */

/* These candidates repair nothing: they show which lines run. */
extern const Edit WATCHING_EDITS[];

/* Those that need the library, with the candidates in the function's own code. */
void find_facts_by_running(Experiment *experiment, Candidates candidates, Findings *findings);

void find_facts_by_reading(const Experiment *experiment, const Analysis *analysis,
                           Findings *findings);
