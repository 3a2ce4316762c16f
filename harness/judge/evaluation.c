/* Evaluates one function with one set of stand-ins. A native run gives its answers. If they are
 * wrong, each known mistake is tried. The memory checkers then run the same cases. */
#include "judge/internal.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

/* ---- The native run ---- */

static const double SECONDS_FOR_A_CLOSER_LOOK = 20;

ProbeRequest evaluation_request(const Evaluation *evaluation) {
    const JudgeInput *input = evaluation->input;
    return (ProbeRequest){.cases = input->cases,
                          .function = evaluation->function,
                          .selection = select_cases(0, case_count(input, evaluation->function)),
                          .checker = CHECKER_NATIVE,
                          .stand_ins = evaluation->stand_ins,
                          .mistake = evaluation->mistake,
                          .variant = evaluation->variant,
                          .seconds_per_call = input->rubric.seconds_per_call,
                          .seconds_in_all = input->rubric.seconds_per_function};
}

static Verdict verdict_of(const ProbeResult *result) {
    if (result->ending == ENDING_RUNTIME_ERROR && is_endless_loop(result->reply.error.kind)) {
        return VERDICT_TIMEOUT;
    }
    switch (result->ending) {
    case ENDING_EXITED: return VERDICT_EXITED;
    case ENDING_HUNG:
    case ENDING_TOO_SLOW: return VERDICT_TIMEOUT;
    default: return VERDICT_CRASH;
    }
}

/* Sets the verdict and its details from a run that stopped at that case. */
static void outcome_set_stopped(Outcome *outcome, const Evaluation *evaluation,
                                const ProbeResult *result, Checker checker, size_t index) {
    outcome->verdict = verdict_of(result);
    outcome->ending = result->ending;
    outcome->checker = checker;
    outcome->stage = result->reply.stage;
    outcome->status = result->status;
    outcome->note = result->reply.note;
    outcome->error = result->reply.error;

    /* Where the time or the memory ran out would differ from one run to the next. */
    bool is_repeatable =
        result->ending != ENDING_TOO_SLOW && result->ending != ENDING_OUT_OF_MEMORY;
    bool is_in_a_call = result->reply.stage >= STAGE_CALLING &&
                        index < case_count(evaluation->input, evaluation->function);
    outcome->shown = is_repeatable && is_in_a_call ? index : NO_CASE;
}

static bool reads_input(const ProbeResult *result) {
    return result->read_input;
}

static bool leaks(const ProbeResult *result) {
    return result->reply.error.kind == ERROR_LEAK;
}

/* For a fault that shows only once a run has ended, as it did with the case `last`. Finds by
 * halving the first case of the request after which it shows. */
static size_t first_case_that(bool (*shows_fault)(const ProbeResult *), const ProbeSetup *setup,
                              ProbeRequest request, size_t last) {
    Selection all = request.selection;
    size_t low = all.first;
    while (low < last) {
        size_t middle = low == all.first ? low : (low + last) / 2; /* most show it in every call */
        size_t count = middle - all.first + 1;
        request.selection = (Selection){all.first, count, MIN(count, all.taken)};
        MemoryMark *mark = memory_mark();
        ProbeResult result = probe_run(setup, &request);
        if (shows_fault(&result)) {
            last = middle;
        } else {
            low = middle + 1;
        }
        memory_release(mark);
    }
    return last;
}

Outcome evaluate_answers(const Evaluation *evaluation) {
    const JudgeInput *input = evaluation->input;
    ProbeRequest request = evaluation_request(evaluation);
    ProbeResult result = probe_run(&input->setup, &request);
    bool is_students_own = evaluation->variant.build == NULL;
    if (result.ending == ENDING_UNAVAILABLE && is_students_own) {
        fault("the probe could not run %s",
              input->assignment->functions[evaluation->function].name);
    }
    if (result.ending == ENDING_TOO_SLOW) { /* how far it got would differ from run to run */
        result.answers = (Answers){0};
    }

    Outcome outcome = {.stand_ins = evaluation->stand_ins,
                       .lacks_stand_ins = result.ending == ENDING_NO_STAND_INS,
                       .lacks_answer = result.ending == ENDING_NO_ANSWER,
                       .mistake = NO_MISTAKE,
                       .is_read_as_mistaken = evaluation->mistake != NULL,
                       .answers = result.answers,
                       .seconds = result.seconds,
                       .reseeds = result.reply.srand_calls > 1,
                       .ran_out_of_memory = result.reply.ran_out_of_memory,
                       .read_input = result.read_input,
                       .ending = result.ending,
                       .checked[CHECKER_NATIVE] = result.answers.count};
    compare_answers(input->cases, evaluation->function, evaluation->mistake, &outcome);

    if (result.ending != ENDING_FINISHED) {
        outcome_set_stopped(&outcome, evaluation, &result, CHECKER_NATIVE, result.answers.count);
        if (outcome.shown != NO_CASE) {
            outcome.failed++;
        }
        return outcome;
    }
    /* In a real program it would wait for someone to type, whatever it then answers. */
    if (result.read_input && outcome.failed == 0 && request.selection.count > 0) {
        outcome.failed = 1;
        size_t last = request.selection.count - 1;
        outcome.shown =
            is_students_own ? first_case_that(reads_input, &input->setup, request, last) : 0;
    }
    outcome.has_right_answers = outcome.failed == 0;
    outcome.verdict = outcome.has_right_answers ? VERDICT_PASS : VERDICT_WRONG;
    return outcome;
}

void evaluate_closer_look(const Evaluation *evaluation, Outcome *outcome) {
    if (!outcome->has_right_answers || !outcome->needs_closer_look) {
        return;
    }
    ProbeRequest request = evaluation_request(evaluation);
    request.selection = select_cases(0, 1);
    request.looks_closer = true;
    request.seconds_per_call = SECONDS_FOR_A_CLOSER_LOOK;
    request.seconds_in_all = SECONDS_FOR_A_CLOSER_LOOK;
    if (request.variant.steps_per_call != 0) {
        request.variant.steps_per_call = INT64_MAX;
    }
    ProbeResult result = probe_run(&evaluation->input->setup, &request);
    Outcome closer = {.answers = result.answers, .ending = result.ending};
    compare_answers(evaluation->input->cases, evaluation->function, evaluation->mistake, &closer);
    bool stopped = result.ending == ENDING_RUNTIME_ERROR || result.ending == ENDING_EXITED;
    if (stopped && !result.reply.ran_out_of_memory) { /* a leak is for Memcheck to report */
        snprintf(closer.reason, sizeof closer.reason,
                 "Called many thousands of times more, it crashed or ended the program.");
    }
    if (closer.reason[0] != '\0') {
        outcome->verdict = VERDICT_WRONG;
        outcome->has_right_answers = false;
        outcome->fails_closer_look = true;
        outcome->failed = outcome->answers.count;
        memcpy(outcome->reason, closer.reason, sizeof outcome->reason);
    }
}

/* ---- The two memory checkers ----
 * Both are needed: Memcheck misses an overrun of a stack or global array, and the sanitizers miss
 * an uninitialised value. */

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

static CheckerRun run_checker(const Evaluation *evaluation, Outcome *outcome, Checker checker,
                              Selection selection, uint64_t step_budget) {
    ProbeRequest request = evaluation_request(evaluation);
    request.checker = checker;
    request.selection = selection;
    request.step_budget = step_budget;
    request.answers_are_right = outcome->has_right_answers;
    request.seconds_in_all = CHECKER_SECONDS;
    request.seconds_per_call = 3 + 100 * outcome->seconds;
    if (outcome->verdict == VERDICT_TIMEOUT) {
        request.seconds_per_call = SECONDS_ON_A_HANG;
    }

    CheckerRun run = {.result = probe_run(&evaluation->input->setup, &request)};
    size_t returned = run.result.reply.returned;
    run.index =
        selected_case(selection, returned < selection.taken ? returned : selection.taken - 1);
    if (returned == selection.taken && run.result.reply.error.kind == ERROR_LEAK) {
        run.index = first_case_that(leaks, &evaluation->input->setup, request, run.index);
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
        native->error.kind == ERROR_READS_PAST_END || native->error.kind == ERROR_STUCK_ON_INPUT ||
        native->error.kind == ERROR_STACK_FULL || native->error.signal_number == SIGFPE) {
        return select_cases(0, 0);
    }
    if (native->verdict == VERDICT_TIMEOUT) {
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

/* Runs both on the cases that the native run got through, and updates its outcome. An error that
 * they find becomes the verdict, since it may be the cause of a wrong answer or a crash. */
static void evaluate_memory(const Evaluation *evaluation, Outcome *outcome) {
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

Outcome evaluate_in_full(const Evaluation *evaluation) {
    Outcome outcome = evaluate_answers(evaluation);
    evaluate_closer_look(evaluation, &outcome);
    if (outcome.has_right_answers) {
        evaluate_memory(evaluation, &outcome);
    }
    return outcome;
}

/* ---- Known mistakes ----
 * The common misreadings of a contract, which checks.c lists. */

Evaluation evaluation_of(const JudgeInput *input, size_t function, const Outcome *outcome) {
    Evaluation evaluation = {input, function, .stand_ins = outcome->stand_ins};
    if (outcome->is_read_as_mistaken) {
        evaluation.mistake = input->assignment->functions[function].mistakes[outcome->mistake];
    }
    return evaluation;
}

static bool changes_arguments(const KnownMistake *mistake) {
    return mistake->restate_arguments != NULL || mistake->swapped[0] != mistake->swapped[1];
}

/* A mistake that only restates the answers needs no new run: the strict one's are read again. */
static Outcome evaluate_as_mistaken(const Evaluation *evaluation, const Outcome *strict) {
    if (changes_arguments(evaluation->mistake)) {
        return evaluate_answers(evaluation);
    }
    Outcome outcome = *strict;
    outcome.is_read_as_mistaken = true;
    if (strict->ending == ENDING_FINISHED && !strict->read_input) {
        compare_answers(evaluation->input->cases, evaluation->function, evaluation->mistake,
                        &outcome);
        outcome.has_right_answers = outcome.failed == 0;
        outcome.verdict = outcome.has_right_answers ? VERDICT_PASS : VERDICT_WRONG;
    }
    return outcome;
}

static bool writes_a_buffer(const CallSpec *call) {
    for (size_t i = 0; i < call->answer_count; i++) {
        if (is_parameter(call, call->answers[i])) {
            return true;
        }
    }
    return false;
}

/* The mistake is the fault to report, and not a crash or memory error that it causes. But an error
 * that remains when the function is called in its own way is another fault, and is reported. */
static Outcome blame_mistake(const Evaluation *evaluation, Outcome strict, Outcome mistaken) {
    evaluate_memory(evaluation, &mistaken);
    const CallSpec *call = &evaluation->input->assignment->calls[evaluation->function];
    bool reads_its_own_answer = writes_a_buffer(call) && !changes_arguments(evaluation->mistake) &&
                                mistaken.error.kind == ERROR_OUT_OF_BOUNDS &&
                                !mistaken.error.is_write;
    if (mistaken.verdict == VERDICT_MEMORY && !reads_its_own_answer) {
        mistaken.has_right_answers = false;
        mistaken.failed = strict.failed;
        return mistaken;
    }
    strict.verdict = VERDICT_WRONG;
    strict.mistake = mistaken.mistake;
    strict.is_memory_checked = true;
    return strict;
}

/* Each try of a function that hangs would take the whole time limit. */
static bool is_worth_trying(const KnownMistake *mistake, const Outcome *so_far) {
    return so_far->verdict != VERDICT_TIMEOUT ||
           (mistake->is_lenient && changes_arguments(mistake));
}

static bool fails_less(const Outcome *candidate, const Outcome *so_far) {
    return candidate->ending == ENDING_FINISHED &&
           (so_far->ending != ENDING_FINISHED || candidate->failed < so_far->failed);
}

/* A stub earns nothing short of a pass. An empty list_free gives right answers, and only leaks. */
static Outcome evaluate_stub(const Evaluation *evaluation) {
    Outcome outcome = evaluate_in_full(evaluation);
    if (outcome.verdict != VERDICT_PASS) {
        outcome.verdict = VERDICT_NOT_STARTED;
        outcome.has_right_answers = false;
        outcome.is_memory_checked = true;
    }
    return outcome;
}

Outcome evaluate_with_mistakes(const JudgeInput *input, size_t function, FunctionSet stand_ins) {
    const FunctionSpec *spec = &input->assignment->functions[function];
    Evaluation evaluation = {input, function, .stand_ins = stand_ins};
    if (input->functions[function].is_stub && !spec->is_given) {
        return evaluate_stub(&evaluation);
    }

    const Outcome strict = evaluate_answers(&evaluation);
    Outcome best = strict;
    for (size_t i = 0; i < spec->mistake_count && !best.has_right_answers; i++) {
        evaluation.mistake = spec->mistakes[i];
        if (!is_worth_trying(evaluation.mistake, &best)) {
            continue;
        }
        Outcome mistaken = evaluate_as_mistaken(&evaluation, &strict);
        mistaken.mistake = (int)i;
        mistaken.mistake_is_accepted = evaluation.mistake->is_lenient && input->rubric.is_lenient;
        if (mistaken.has_right_answers && !mistaken.mistake_is_accepted) {
            return blame_mistake(&evaluation, strict, mistaken);
        }
        if (mistaken.mistake_is_accepted && fails_less(&mistaken, &best)) {
            best = mistaken;
        }
    }

    evaluation = evaluation_of(input, function, &best);
    evaluate_closer_look(&evaluation, &best);
    if (best.has_right_answers) {
        evaluate_memory(&evaluation, &best);
    }
    return best;
}

void check_memory_once(const JudgeInput *input, size_t function, Outcome *outcome) {
    if (!outcome->is_memory_checked) {
        Evaluation evaluation = evaluation_of(input, function, outcome);
        evaluate_memory(&evaluation, outcome);
    }
}
