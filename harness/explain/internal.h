/* What the files of explain/ share. */
#pragma once

#include "explain/explain.h"
#include "run/run.h"
#include "table/table.h"

/* ---- message.c ---- */

/* The message about one function while it is being written. */
typedef struct {
    /* What is known. */
    const Judgement *judgement;
    const JudgeInput *input;
    const AssignmentCases *cases;
    const Analysis *analysis;
    const AssignmentSpec *assignment;
    size_t index;
    const FunctionSpec *function;
    bool is_run; /* it is main, or a part */
    const FunctionAnalysis *analysed;
    const Outcome *outcome;
    const FailureEvidence *evidence;
    const KnownMistake *mistake; /* the outcome's, accepted or not, or NULL */

    /* What has been said. */
    FunctionResult result; /* but for its details, file and line, which feedback_end fills in */
    Text details;
    Place place;
    Places quoted;
    size_t quote_end; /* in the details, of the last of those lines */
    uint64_t behaviour;
    bool *is_warning_shown; /* see explain_function */
} Feedback;

Feedback feedback_begin(const Judgement *judgement, size_t function);
FunctionResult feedback_end(Feedback *feedback);

/* The room for a line of the details, other than a paragraph's. */
size_t details_width(void);

/* The printable line, with dots for what does not fit that width. */
const char *cut_to(const char *line, size_t width);

/* As printable, but that a tab is written as C writes it. */
const char *visible(const char *bytes, size_t size);

/* Adds a paragraph. The first one becomes the cause, unless that has been set. */
void feedback_say(Feedback *feedback, const char *words, ...) PRINTF_LIKE(2);

/* Adds a line of the student's source, with a mark under that column unless it is 0. A message
 * quotes no line twice. */
void feedback_quote(Feedback *feedback, Place place, int column);

/* Adds the words, and then that line, or only its number if it is quoted above. */
void feedback_introduce(Feedback *feedback, const char *words, Place place);

/* Quotes that line and makes it the place of the failure, if it is known. */
void feedback_point_to(Feedback *feedback, Place place);

/* Adds the first lines of what the failing call printed, if anything. */
void feedback_add_printed(Feedback *feedback);

/* Says that the function reads standard input, and points to the line. */
void feedback_say_reads_input(Feedback *feedback);

/* The words, and that they hold for the lines of those numbers too, if there are any. */
const char *with_other_lines(const char *words, const Strings *lines);

/* Leaves an empty line before what comes next. */
void feedback_begin_block(Feedback *feedback);

/* The name of its function in C, which for a part is main. */
const char *feedback_code_name(const Feedback *feedback);

/* "5,478 boards", "40,680 calls" or "20 runs". */
const char *feedback_case_count(const Feedback *feedback);

/* "all 5,478 boards", "both calls" or "its one call". */
const char *feedback_all_cases(const Feedback *feedback);

/* ---- cases.c ---- */

CaseView feedback_stored_case(const Feedback *feedback, size_t index);
const char *feedback_board(const Feedback *feedback, size_t index); /* or NULL */

/* The case as the student's function was given it. */
CaseView feedback_case(const Feedback *feedback, size_t index);

/* What the function did on that case natively. Returns false if it did not return. */
bool feedback_observed(const Feedback *feedback, size_t index, Observed *observed);

/* Whether the case shown fails by something that an earlier call has left behind. */
bool keeps_state(const Feedback *feedback);

/* Draws the outcome's shown case, and names it in the result. `observed` is NULL for the call
 * alone. */
void feedback_show_case(Feedback *feedback, const Observed *observed);

/* ---- terminal.c ---- */

/* Adds the case's own files, and those of every case that its call or its input names. */
void feedback_show_files(Feedback *feedback, const CaseView *view);

/* Adds what was printed and typed. With `observed`, it ends on the first line that is wrong. */
void feedback_show_terminal(Feedback *feedback, const CaseView *view, const Observed *observed);

/* Names the first characters that differ, if the eye could miss that. */
void say_unseen_difference(Feedback *feedback, Value expected, Value actual,
                           OutputDifference difference);

/* For changed files that case_wrong_file objects to. */
void say_wrong_file(Feedback *feedback, const CaseView *view, Value actual);

/* ---- hints.c ---- */

/* The hint for the function that `feedback` is about. */
WordedHint feedback_hint(const Feedback *feedback);

/* Adds the hint, and the lines that it speaks of. */
void feedback_say_hint(Feedback *feedback, const WordedHint *worded);

/* Says where the failing calls end. That is evidence and no cause, so it is not a hint. */
void feedback_say_last_return(Feedback *feedback);

/* ---- warnings.c ---- */

/* Those in the function and its helpers, and those that matter first. */
void say_warnings(Feedback *feedback);

void pass_over_warnings(const Feedback *feedback, const WordedHint *worded);

/* ---- The words for each kind of verdict ---- */

void explain_not_runnable(Feedback *feedback);
void explain_restriction(Feedback *feedback);
void say_violations(Feedback *feedback);        /* beside another failure */
void explain_runtime_error(Feedback *feedback); /* memory, crash, timeout and exited */
void explain_wrong(Feedback *feedback);

/* Points into the first array, struct, string, output or file that is wrong. */
void say_first_difference(Feedback *feedback, const CaseView *view, const Observed *observed);

bool is_junk(const uint8_t *bytes, size_t size);
bool always_answers_the_same(const Feedback *feedback);

/* For a leak that comes with another failure, which has been explained. */
void say_leak_too(Feedback *feedback);

/* ---- printed.c ---- */

void say_wrong_output(Feedback *feedback, const CaseView *view, Value expected, Value actual);

/* Whether each word of `expected` is in `actual`, in its order. */
bool holds_words(const CallSpec *call, Value expected, Value actual);

/* If the case shown is wrong only in spacing or letter case: one that is wrong in more. Otherwise
 * NO_CASE. */
size_t failure_beyond_form(const Feedback *feedback);

/* ---- facts.c and named_cells.c ---- */

/* Says the most useful of the evidence's facts. Returns false if it has none. */
bool say_facts(Feedback *feedback);

/* The same, for an answer that no call stores or returns. The case shown must have returned. */
bool say_answer_never_given(Feedback *feedback);

/* Shows a case that fails in another way than the one shown, if there is one. */
void say_second_case(Feedback *feedback);

/* Returns true if the rest of the board is then beside the point. */
bool say_shared_by_named_cells(Feedback *feedback);

/* ---- For assignment.c ---- */

char *behaviour_key(Verdict verdict, uint64_t hash); /* for a FunctionResult */
bool calls_srand(const FunctionAnalysis *analysed);

/* The text of a note, for one of build->mismatches. */
const char *mismatch_note(const Diagnostic *mismatch);

/* The same, for a violation that no function is charged with. */
const char *violation_note(const Restrictions *restrictions, Use use);

/* The deduction for its `rejections`. See explain_function for is_warning_shown. */
FunctionResult explain_loose_rejections(const Analysis *analysis, CompileDeduction deduction,
                                        bool *is_warning_shown);
