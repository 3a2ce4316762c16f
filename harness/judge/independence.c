/* One bug costs points once.
 *
 * A function is first run with the student's own helpers. If it fails, it is run again with the
 * reference standing in for the helpers that fail, and the better outcome counts. Both runs are
 * needed: real solutions keep private conventions between their functions, which a stand-in breaks.
 */
#include "judge/internal.h"

#include <string.h>

enum { MOST_SUBSETS = 256, MOST_TIMEOUTS = 3 };
enum { MOST_SUBSETS_FOR_RUNS = 16 }; /* each of which takes a process for every run */

FunctionSet functions_reached(const JudgeInput *input, size_t function) {
    const AssignmentSpec *assignment = input->assignment;
    FunctionSet called = 0;
    for (size_t i = assignment->function_count; i < assignment->call_count; i++) {
        if (assignment->calls[i].function == function) {
            called |= assignment->calls[i].driver_calls;
        }
    }
    FunctionSet reached = called | input->functions[function].calls;
    for (size_t i = 0; i < assignment->function_count; i++) {
        if (set_has(called, i)) {
            reached |= input->functions[i].calls;
        }
    }
    return reached;
}

/* The other functions that run when this one is tested. Of two that call each other, only the later
 * one has the other as a helper, so that they cannot both pass with nothing written. */
static FunctionSet helpers_of(const JudgeInput *input, size_t function) {
    FunctionSet called = input->functions[function].calls;
    FunctionSet helpers = functions_reached(input, function) & ~FUNCTION_BIT(function);
    for (size_t i = 0; i < input->assignment->function_count; i++) {
        bool call_each_other = set_has(called, i) && set_has(input->functions[i].calls, function);
        if (call_each_other && i > function) {
            helpers &= ~FUNCTION_BIT(i);
        }
    }
    return helpers;
}

/* The reference of the function under test is never loaded, even as part of another's. */
static bool can_stand_in(const JudgeInput *input, size_t helper, size_t function) {
    const FunctionSpec *spec = &input->assignment->functions[helper];
    return !spec->has_no_stand_in && !set_has(spec->in_stand_in, function);
}

static bool has_heap_error(const Outcome *outcome) {
    const RuntimeError *error = &outcome->error;
    bool overruns_block =
        error->kind == ERROR_OUT_OF_BOUNDS && error->origin_is_heap && error->buffer == 0;
    return outcome->verdict == VERDICT_MEMORY &&
           (overruns_block || error->kind == ERROR_LEAK || error->kind == ERROR_BAD_FREE ||
            error->kind == ERROR_USE_AFTER_FREE);
}

/* Those of the stand-ins that allocate or free. */
static FunctionSet stand_ins_on_heap(const JudgeInput *input, FunctionSet stand_ins) {
    FunctionSet found = 0;
    for (size_t i = 0; i < input->assignment->function_count; i++) {
        if (input->assignment->functions[i].stand_in_uses_heap) {
            found |= FUNCTION_BIT(i);
        }
    }
    return found & stand_ins;
}

static FunctionSet written_functions(const JudgeInput *input) {
    FunctionSet found = 0;
    for (size_t i = 0; i < input->assignment->function_count; i++) {
        if (input->functions[i].not_runnable == VERDICT_PASS && !input->functions[i].is_stub) {
            found |= FUNCTION_BIT(i);
        }
    }
    return found;
}

/* A student may lay out their blocks in another way than the reference: a grid as one block, say,
 * and not one for each row. So an error on the heap counts only if it is still there in a control
 * run, in which their own functions allocate and free. */
static Outcome without_clash_of_layouts(const JudgeInput *input, size_t function, Outcome outcome) {
    FunctionSet on_heap = stand_ins_on_heap(input, outcome.stand_ins);
    if (on_heap == 0 || !has_heap_error(&outcome)) {
        return outcome;
    }
    FunctionSet put_back = on_heap & written_functions(input);
    if (put_back == 0) {
        outcome.may_be_layout = true;
        return outcome;
    }
    Outcome control = evaluate_with_mistakes(input, function, outcome.stand_ins & ~put_back);
    check_memory_once(input, function, &control);
    bool is_same_error = has_heap_error(&control) && control.error.kind == outcome.error.kind;
    bool gets_further = control.shown != NO_CASE && control.shown > outcome.shown;
    bool is_clean = control.ending == ENDING_FINISHED || (gets_further && !is_same_error);
    bool has_other_error = has_heap_error(&control) && !is_same_error;
    if (control.lacks_answer) {
        outcome.may_be_layout = true;
        return outcome;
    }
    if (!outcome.has_right_answers && (is_clean || has_other_error)) {
        return control;
    }
    if (!is_clean) {
        outcome.may_be_layout = !is_same_error;
        return outcome;
    }
    /* The stand-ins have shown that its answers are right, and the control that the error is
     * theirs. */
    outcome.verdict = VERDICT_PASS;
    outcome.ending = ENDING_FINISHED;
    outcome.error = (RuntimeError){0};
    outcome.shown = NO_CASE;
    memcpy(outcome.checked, control.checked, sizeof outcome.checked);
    memcpy(outcome.is_unavailable, control.is_unavailable, sizeof outcome.is_unavailable);
    return outcome;
}

/* Whether a helper that a driver calls is at fault. Its own drivers may well call the function
 * under test, so this cannot ask for its final verdict. It is at fault if it fails both with the
 * student's helpers and with a stand-in for every one of them. */
static Verdict screen_helper(const JudgeInput *input, OutcomeLog log, size_t helper) {
    Outcome outcome;
    if (outcome_log_find(log, helper, LOGGED_SCREENING, &outcome)) {
        return outcome.verdict;
    }
    FunctionSet helpers = helpers_of(input, helper);
    FunctionSet stand_ins = 0;
    for (size_t i = 0; i < input->assignment->function_count; i++) {
        if (set_has(helpers, i) && can_stand_in(input, i, helper)) {
            stand_ins |= FUNCTION_BIT(i);
        }
    }
    outcome = evaluate_with_mistakes(input, helper, 0);
    if (outcome.verdict != VERDICT_PASS && stand_ins != 0) {
        Outcome apart = evaluate_with_mistakes(input, helper, stand_ins);
        if (!apart.lacks_answer) {
            outcome = without_clash_of_layouts(input, helper, apart);
        }
    }
    return outcome_log_add(log, helper, LOGGED_SCREENING, &outcome).verdict;
}

static Verdict verdict_of_helper(const JudgeInput *input, OutcomeLog log, size_t helper,
                                 size_t function) {
    if (input->functions[helper].not_runnable != VERDICT_PASS) {
        return input->functions[helper].not_runnable;
    }
    if (set_has(input->rubric.skipped, helper)) { /* nobody has to get it right */
        return VERDICT_WRONG;
    }
    if (set_has(input->functions[function].calls, helper)) {
        return judge_function(input, log, helper).verdict;
    }
    return screen_helper(input, log, helper);
}

typedef struct {
    FunctionSet failed;
    FunctionSet replaceable; /* those of them for which a stand-in may be loaded */
    FunctionSet working;     /* those of these that run and return, so a caller may rely on them */
} FailedHelpers;

/* A helper that only breaks a restriction does its caller no harm, unless that is by reseeding. */
static FailedHelpers find_failed_helpers(const JudgeInput *input, OutcomeLog log, size_t function,
                                         const Outcome *own) {
    FunctionSet helpers = helpers_of(input, function);
    FailedHelpers found = {0};
    for (size_t i = 0; i < input->assignment->function_count; i++) {
        if (!set_has(helpers, i)) {
            continue;
        }
        MemoryMark *mark = memory_mark();
        Verdict verdict = verdict_of_helper(input, log, i, function);
        memory_release(mark);
        if (verdict == VERDICT_PASS || (verdict == VERDICT_RESTRICTION && !own->reseeds)) {
            continue;
        }
        found.failed |= FUNCTION_BIT(i);
        if (!can_stand_in(input, i, function)) {
            continue;
        }
        found.replaceable |= FUNCTION_BIT(i);
        if (verdict != VERDICT_NOT_STARTED && verdict != VERDICT_MISSING &&
            verdict != VERDICT_COMPILE_ERROR && verdict != VERDICT_TIMEOUT) {
            found.working |= FUNCTION_BIT(i);
        }
    }
    return found;
}

typedef enum {
    RANK_UNKNOWN, /* a stand-in had no answer, so the run says nothing */
    RANK_FAILS,
    RANK_KNOWN_MISTAKE,
    RANK_RIGHT_ANSWERS,
    RANK_PASSES
} Rank;

static Rank rank_of(const Outcome *outcome) {
    if (outcome->lacks_answer) {
        return RANK_UNKNOWN;
    }
    if (outcome->verdict == VERDICT_PASS) {
        return RANK_PASSES;
    }
    if (outcome->has_right_answers) {
        return RANK_RIGHT_ANSWERS;
    }
    return outcome->mistake != NO_MISTAKE ? RANK_KNOWN_MISTAKE : RANK_FAILS;
}

/* The next larger subset of `set`, or 0 after the last. */
static FunctionSet next_subset(FunctionSet subset, FunctionSet set) {
    return (subset - set) & set;
}

/* Tries all the stand-ins, and then keeps the student's own for each subset of the helpers.
 * On a tie the run with all the stand-ins wins, since it shows the function's own fault.
 * The student's form makes no run that the instructor's would not, so it never scores higher. */
static Outcome best_with_stand_ins(const JudgeInput *input, size_t function, Outcome own,
                                   FailedHelpers helpers) {
    Outcome best = evaluate_with_mistakes(input, function, helpers.replaceable);
    if (best.lacks_stand_ins) {
        own.lacks_stand_ins = true;
        return own;
    }

    bool is_judged_apart = !best.lacks_answer;
    int timeouts = (own.verdict == VERDICT_TIMEOUT) + (best.verdict == VERDICT_TIMEOUT);
    FunctionSet kept = next_subset(0, helpers.working);
    int most = input->assignment->calls[function].is_run ? MOST_SUBSETS_FOR_RUNS : MOST_SUBSETS;
    for (int tried = 0; tried < most && kept != 0 && kept != helpers.replaceable; tried++) {
        if (best.verdict == VERDICT_PASS || timeouts >= MOST_TIMEOUTS) {
            break;
        }
        MemoryMark *mark = memory_mark();
        Outcome outcome = evaluate_with_mistakes(input, function, helpers.replaceable & ~kept);
        timeouts += outcome.verdict == VERDICT_TIMEOUT;
        if (rank_of(&outcome) > rank_of(&best)) {
            best = outcome;
        } else {
            memory_release(mark);
        }
        kept = next_subset(kept, helpers.working);
    }
    if (rank_of(&own) > rank_of(&best)) {
        best = own;
    }
    best.may_be_right = !is_judged_apart;
    return best;
}

static Outcome best_outcome(const JudgeInput *input, OutcomeLog log, size_t function) {
    Outcome best = evaluate_with_mistakes(input, function, 0);
    if (best.verdict == VERDICT_PASS) {
        return best;
    }
    FailedHelpers helpers = find_failed_helpers(input, log, function, &best);
    if (helpers.replaceable != 0) {
        best = best_with_stand_ins(input, function, best, helpers);
    }
    check_memory_once(input, function, &best);
    bool may_be_right = best.may_be_right;
    best = without_clash_of_layouts(input, function, best);
    best.may_be_right = may_be_right;
    best.unreplaced = helpers.failed & ~best.stand_ins;
    return best;
}

Outcome judge_function(const JudgeInput *input, OutcomeLog log, size_t function) {
    Outcome outcome;
    if (outcome_log_find(log, function, LOGGED_FINAL, &outcome)) {
        return outcome;
    }
    const FunctionInput *analysed = &input->functions[function];
    if (analysed->not_runnable != VERDICT_PASS) {
        outcome = outcome_without_running(analysed->not_runnable);
    } else {
        outcome = best_outcome(input, log, function);
        award_credit(&outcome, analysed, &input->rubric);
    }
    return outcome_log_add(log, function, LOGGED_FINAL, &outcome);
}
