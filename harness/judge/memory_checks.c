#include "judge/memory_checks.h"

#include "run/run.h"

#include <signal.h>
#include <string.h>
#include <sys/param.h>

/* How many basic blocks of a slow solution each checker runs: a few seconds' worth. Past that it
 * takes an even sample of the cases. Blocks, unlike seconds, give the same sample on every run. */
static const uint64_t SANITIZER_STEPS = 400000000;
static const uint64_t MEMCHECK_STEPS = 60000000;

static const double CHECKER_SECONDS = 30;
static const double SECONDS_ON_A_HANG = 0.15;

typedef struct {
    ProbeResult result;
    size_t index; /* of the case that it stopped on */
} CheckerRun;

/* For a leak that showed only after the last call, which is that of case `last`. Finds by halving
 * the first case after which it shows. */
static size_t first_case_that_leaks(const ProbeSetup *setup, ProbeRequest request, size_t last) {
    Selection all = request.selection;
    size_t low = all.first;
    while (low < last) {
        size_t middle = low == all.first ? low : (low + last) / 2; /* most leak in every call */
        size_t count = middle - all.first + 1;
        request.selection = (Selection){all.first, count, MIN(count, all.taken)};
        if (probe_run(setup, &request).reply.error.kind == ERROR_LEAK) {
            last = middle;
        } else {
            low = middle + 1;
        }
    }
    return last;
}

static CheckerRun run_checker(const Evaluation *evaluation, Outcome *outcome, Checker checker,
                              Selection selection, uint64_t step_budget) {
    ProbeRequest request = evaluation_request(evaluation);
    request.checker = checker;
    request.selection = selection;
    request.step_budget = step_budget;
    request.answers_are_right = outcome->has_right_answers;
    request.seconds_in_all = CHECKER_SECONDS;
    request.seconds_per_call = 3 + 100 * outcome->seconds;
    if (outcome->ending == ENDING_HUNG) {
        request.seconds_per_call = SECONDS_ON_A_HANG;
    }

    CheckerRun run = {.result = probe_run(&evaluation->input->setup, &request)};
    size_t returned = run.result.reply.returned;
    run.index =
        selected_case(selection, returned < selection.taken ? returned : selection.taken - 1);
    if (returned == selection.taken && run.result.reply.error.kind == ERROR_LEAK) {
        run.index = first_case_that_leaks(&evaluation->input->setup, request, run.index);
    }
    outcome->checked[checker] = returned;
    return run;
}

/* A bad pointer counts only if the native run did not crash on it already. */
static bool found_error(const Outcome *native, const ProbeResult *result) {
    if (result->ending != ENDING_RUNTIME_ERROR) {
        return false;
    }
    RuntimeErrorKind kind = (RuntimeErrorKind)result->reply.error.kind;
    if (kind == ERROR_NULL || kind == ERROR_WILD_POINTER) {
        return native->ending == ENDING_FINISHED;
    }
    return kind >= ERROR_OUT_OF_BOUNDS;
}

/* Whether the checker itself failed, for which code that ran natively cannot be blamed. */
static bool checker_failed(const Outcome *native, const ProbeResult *result) {
    if (result->ending == ENDING_UNAVAILABLE) {
        return true;
    }
    if (native->ending != ENDING_FINISHED) {
        return false;
    }
    const RuntimeError *error = &result->reply.error;
    bool met_unknown_instruction = error->signal_number == SIGILL;
    bool gave_up =
        result->ending == ENDING_EXITED && result->status != 0 && error->kind != ERROR_EXIT;
    bool never_got_going = result->ending == ENDING_TOO_SLOW && result->reply.returned == 0;
    return result->ending == ENDING_NOT_LOADED || met_unknown_instruction || gave_up ||
           never_got_going;
}

/* Of two errors, Memcheck's is reported if it comes on an earlier case, or if it is an
 * uninitialised value that no overrun explains. An overrun may read junk, or write over the stack
 * and so spoil the answer. */
static Checker checker_to_report(const Outcome *native, const CheckerRun runs[CHECKER_COUNT]) {
    const CheckerRun *sanitizers = &runs[CHECKER_SANITIZERS];
    const CheckerRun *memcheck = &runs[CHECKER_MEMCHECK];
    if (!found_error(native, &memcheck->result)) {
        return CHECKER_SANITIZERS;
    }
    if (!found_error(native, &sanitizers->result) || memcheck->index < sanitizers->index) {
        return CHECKER_MEMCHECK;
    }
    const RuntimeError *seen = &sanitizers->result.reply.error;
    bool is_overrun = seen->kind != ERROR_UNDEFINED || strstr(seen->name, "bounds") != NULL;
    const RuntimeError *other = &memcheck->result.reply.error;
    bool is_only_in_answer = other->at.offsets[0] == 0;
    bool is_explained = is_overrun && (!seen->is_write || is_only_in_answer);
    bool is_uninitialised = other->kind == ERROR_UNINITIALISED;
    return is_uninitialised && !is_explained ? CHECKER_MEMCHECK : CHECKER_SANITIZERS;
}

static bool needs_more_than_the_tables_hold(const ProbeResult *result) {
    bool uses_unknown_bytes =
        result->reply.has_unknown_bytes && result->reply.error.kind == ERROR_UNINITIALISED;
    return result->ending == ENDING_NO_ANSWER || uses_unknown_bytes;
}

static void update_verdict(const Evaluation *evaluation, Outcome *outcome,
                           const CheckerRun runs[CHECKER_COUNT]) {
    for (Checker checker = CHECKER_SANITIZERS; checker < CHECKER_COUNT; checker++) {
        outcome->is_unavailable[checker] = checker_failed(outcome, &runs[checker].result);
        outcome->lacks_stand_ins |= runs[checker].result.ending == ENDING_NO_STAND_INS;
        outcome->lacks_answer |=
            outcome->has_right_answers && needs_more_than_the_tables_hold(&runs[checker].result);
    }

    Checker reported = checker_to_report(outcome, runs);
    const CheckerRun *run = &runs[reported];
    if (found_error(outcome, &run->result)) {
        outcome_set_stopped(outcome, evaluation, &run->result, reported, run->index);
        outcome->verdict = VERDICT_MEMORY;
        if (outcome->error.kind == ERROR_UNINITIALISED) {
            outcome->has_right_answers = false; /* they were luck */
        }
        return;
    }

    /* A function that ran natively may still crash or hang where memory is laid out otherwise. */
    for (Checker checker = CHECKER_SANITIZERS; checker < CHECKER_COUNT; checker++) {
        run = &runs[checker];
        bool stopped =
            run->result.ending != ENDING_FINISHED && run->result.ending != ENDING_TOO_SLOW;
        if (outcome->has_right_answers && stopped && !outcome->is_unavailable[checker]) {
            outcome_set_stopped(outcome, evaluation, &run->result, checker, run->index);
            outcome->has_right_answers = false;
            outcome->failed = 1;
        }
    }
}

/* The cases as far as the native run got. None if its verdict says more than a checker's would. */
static Selection cases_to_check(const Evaluation *evaluation, const Outcome *native) {
    if (native->ending == ENDING_FINISHED) {
        size_t count = case_count(evaluation->input, evaluation->function);
        return select_cases(0, native->read_input ? 0 : count);
    }
    if (native->shown == NO_CASE || native->ending == ENDING_GARBLED ||
        native->error.kind == ERROR_STACK_FULL || native->error.signal_number == SIGFPE) {
        return select_cases(0, 0);
    }
    if (native->ending == ENDING_HUNG) {
        return select_cases(native->shown, 1);
    }
    return select_cases(0, native->shown + 1);
}

/* If the steps run out, runs them again on an even sample of as many cases as there was time for.
 */
static CheckerRun run_sanitizers(const Evaluation *evaluation, Outcome *outcome,
                                 Selection *selection) {
    CheckerRun run =
        run_checker(evaluation, outcome, CHECKER_SANITIZERS, *selection, SANITIZER_STEPS);
    size_t returned = run.result.reply.returned;
    if (run.result.ending != ENDING_FINISHED || returned == 0 || returned == selection->count) {
        return run;
    }
    selection->taken = returned;
    return run_checker(evaluation, outcome, CHECKER_SANITIZERS, *selection, 0);
}

static Selection cases_for_memcheck(const Outcome *native, const CheckerRun *sanitizers,
                                    Selection selection) {
    uint64_t steps = sanitizers->result.reply.steps;
    if (steps > MEMCHECK_STEPS) {
        selection.taken = 1 + (size_t)((selection.taken - 1) * MEMCHECK_STEPS / steps);
        return selection;
    }
    /* With no points at stake, only an error on an earlier case would change the report. */
    bool is_decided = found_error(native, &sanitizers->result) && !native->has_right_answers;
    if (is_decided && selection.taken == selection.count) {
        return select_cases(selection.first, sanitizers->index - selection.first + 1);
    }
    return selection;
}

void evaluate_memory(const Evaluation *evaluation, Outcome *outcome) {
    const JudgeInput *input = evaluation->input;
    Selection selection = cases_to_check(evaluation, outcome);
    outcome->is_memory_checked = true;
    if (selection.count == 0 || input->checks_answers_only) {
        return;
    }

    CheckerRun runs[CHECKER_COUNT] = {0};
    runs[CHECKER_SANITIZERS] = run_sanitizers(evaluation, outcome, &selection);
    selection = cases_for_memcheck(outcome, &runs[CHECKER_SANITIZERS], selection);
    bool is_same_code = evaluation->stand_ins == 0 && evaluation->variant.build == NULL;
    if (is_same_code && input->functions[evaluation->function].is_memcheck_clean) {
        outcome->checked[CHECKER_MEMCHECK] = selection.taken;
    } else {
        runs[CHECKER_MEMCHECK] = run_checker(evaluation, outcome, CHECKER_MEMCHECK, selection, 0);
    }
    update_verdict(evaluation, outcome, runs);
}
