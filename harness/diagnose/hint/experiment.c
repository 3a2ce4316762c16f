#include "diagnose/hint/experiment.h"

#include "judge/judge.h"
#include "run/run.h"

#include <signal.h>

static const double SECONDS_UNDER_A_CHECKER = 20;

/* Steps bound a candidate. What they cannot see, such as a sleep, ends at the rubric's limits, and
 * costs this many runs, so that it cannot happen often. */
enum { RUNS_FOR_A_TIMEOUT = 400 };

/* The same input, but that the function has only the listed cases. */
static const JudgeInput *with_cases(const Evaluation *evaluation, CaseList list) {
    JudgeInput *input = allocate(sizeof *input);
    *input = *evaluation->input;
    input->cases = cases_subset(input->cases, evaluation->function, list.items, list.count);
    return input;
}

CaseList cases_spread(const Experiment *experiment, size_t first, size_t count) {
    size_t all = case_count(experiment->evaluation.input, experiment->evaluation.function);
    Selection selection = {0, all, count < all ? count : all};
    CaseList list = {0};
    if (first != NO_CASE) {
        LIST_ADD(list, first);
    }
    for (size_t i = 0; i < selection.taken; i++) {
        LIST_ADD(list, selected_case(selection, i));
    }
    return list;
}

static bool take_run(Experiment *experiment) {
    if (experiment->runs_left == 0) {
        return false;
    }
    experiment->runs_left--;
    return true;
}

static void charge_for(Experiment *experiment, Ending ending) {
    if (ending == ENDING_HUNG || ending == ENDING_TOO_SLOW || ending == ENDING_UNAVAILABLE) {
        bool has_enough = experiment->runs_left > RUNS_FOR_A_TIMEOUT;
        experiment->runs_left = has_enough ? experiment->runs_left - RUNS_FOR_A_TIMEOUT : 0;
    }
}

static VariantResult native_result(Experiment *experiment, Outcome outcome) {
    charge_for(experiment, outcome.ending);
    return (VariantResult){outcome.has_right_answers, outcome.shown, outcome.note,
                           hash_bytes(HASH_START, outcome.answers.bytes, outcome.answers.size),
                           outcome.ending == ENDING_FINISHED};
}

static VariantResult run_under(Experiment *experiment, const Evaluation *evaluation,
                               Checker checker) {
    ProbeRequest request = evaluation_request(evaluation);
    request.checker = checker;
    request.seconds_per_call = SECONDS_UNDER_A_CHECKER;
    request.seconds_in_all = SECONDS_UNDER_A_CHECKER;
    ProbeResult result = probe_run(&evaluation->input->setup, &request);
    charge_for(experiment, result.ending);
    bool has_finished = result.ending == ENDING_FINISHED;
    return (VariantResult){has_finished, NO_CASE, result.reply.note, 0, has_finished};
}

VariantResult experiment_run(Experiment *experiment, uint32_t variant, CaseList cases,
                             Checker checker) {
    if (!take_run(experiment)) {
        return (VariantResult){.failing = NO_CASE};
    }
    MemoryMark *mark = memory_mark();
    Evaluation evaluation = experiment->evaluation;
    evaluation.input = with_cases(&evaluation, cases);
    evaluation.variant.number = (int)variant;
    VariantResult observed;
    if (checker == CHECKER_NATIVE) {
        observed = native_result(experiment, evaluate_answers(&evaluation));
    } else {
        observed = run_under(experiment, &evaluation, checker);
    }
    memory_release(mark);
    if (observed.failing != NO_CASE) {
        observed.failing = cases.items[observed.failing];
    }
    return observed;
}

VariantResult experiment_run_all(Experiment *experiment, uint32_t variant) {
    if (!take_run(experiment)) {
        return (VariantResult){.failing = NO_CASE};
    }
    MemoryMark *mark = memory_mark();
    Evaluation evaluation = experiment->evaluation;
    evaluation.variant.number = (int)variant;
    Outcome outcome = evaluate_answers(&evaluation);
    evaluate_closer_look(&evaluation, &outcome);
    VariantResult observed = native_result(experiment, outcome);
    memory_release(mark);
    return observed;
}

/* Each answer is judged alone, or a property would compare the candidates with each other. */
static bool is_right_alone(const Evaluation *one_case, const Answers *answers, size_t position) {
    size_t end = position + 1 < answers->count ? answers->starts[position + 1] : answers->size;
    Outcome outcome = {.answers = {answers->bytes, end, answers->starts + position, 1},
                       .ending = ENDING_FINISHED};
    /* A property of what is printed may need many calls to learn the layout. */
    CaseView view;
    case_view(one_case->input->cases, one_case->function, 0, &view);
    if (view.call->prints && view.call->property != NULL) {
        return true;
    }
    compare_answers(one_case->input->cases, one_case->function, one_case->mistake, &outcome);
    return outcome.failed == 0;
}

/* Runs variants in one fork. Returns how many of them that has decided, which is at least 1. */
static size_t screen_in_one_fork(Experiment *experiment, const uint32_t *variants, size_t count,
                                 size_t index, bool *passes) {
    CaseList repeated = {allocate(count * sizeof(size_t)), count};
    for (size_t i = 0; i < count; i++) {
        repeated.items[i] = index;
    }
    Evaluation evaluation = experiment->evaluation;
    evaluation.input = with_cases(&experiment->evaluation, repeated);
    evaluation.variant.numbers = variants;
    ProbeRequest request = evaluation_request(&evaluation);
    ProbeResult result = probe_run(&evaluation.input->setup, &request);
    charge_for(experiment, result.ending);

    evaluation.input = with_cases(&experiment->evaluation, (CaseList){&index, 1});
    size_t returned = result.answers.count;
    for (size_t i = 0; i < returned; i++) {
        passes[i] = is_right_alone(&evaluation, &result.answers, i);
    }
    /* The C library aborts when it finds its heap spoiled, which an earlier call may have done. */
    bool may_be_innocent = returned > 0 && result.reply.error.signal_number == SIGABRT;
    return returned == count || may_be_innocent ? returned : returned + 1;
}

bool *experiment_screen(Experiment *experiment, const uint32_t *variants, size_t count,
                        size_t index) {
    enum { MOST_IN_ONE_FORK = 128 };
    bool *passes = allocate(count * sizeof *passes);
    for (size_t done = 0; done < count && take_run(experiment);) {
        size_t batch = count - done < MOST_IN_ONE_FORK ? count - done : MOST_IN_ONE_FORK;
        MemoryMark *mark = memory_mark();
        done += screen_in_one_fork(experiment, variants + done, batch, index, passes + done);
        memory_release(mark);
    }
    return passes;
}
