/* Runs the candidates of the search for a hint, in the same probes as the student's own code. A
 * variant is the number of a candidate in a library: see variants.c. */
#include "diagnose/hint/internal.h"

#include <signal.h>

static const double SECONDS_UNDER_A_CHECKER = 20;

/* Steps bound a candidate. What they cannot see, such as a sleep, ends at the rubric's limits, and
 * costs this many runs, so that it cannot happen often. */
enum { RUNS_FOR_A_TIMEOUT = 400 };

/* The experiment's evaluation, in the library for that checker. */
static Evaluation evaluation_under(const Experiment *experiment, Checker checker) {
    const HintBuild *built = experiment->built;
    Evaluation evaluation = experiment->evaluation;
    evaluation.variant.build =
        checker == CHECKER_SANITIZERS ? built->sanitized.folder : built->native.folder;
    return evaluation;
}

/* The same, but that the function has only the listed cases. */
static Evaluation evaluation_on(const Experiment *experiment, CaseList list, Checker checker) {
    Evaluation evaluation = evaluation_under(experiment, checker);
    JudgeInput *input = allocate(sizeof *input);
    *input = *evaluation.input;
    input->cases = cases_subset(input->cases, evaluation.function, list.items, list.count);
    evaluation.input = input;
    return evaluation;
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

VariantResult experiment_run(Experiment *experiment, uint32_t variant, CaseList cases,
                             Checker checker) {
    VariantResult observed = {.failing = NO_CASE};
    if (!take_run(experiment)) {
        return observed;
    }
    MemoryMark *mark = memory_mark();
    Evaluation evaluation = evaluation_on(experiment, cases, checker);
    evaluation.variant.number = (int)variant;
    if (checker == CHECKER_NATIVE) {
        observed = native_result(experiment, evaluate_answers(&evaluation));
    } else {
        ProbeRequest request = evaluation_request(&evaluation);
        request.checker = checker;
        request.seconds_per_call = SECONDS_UNDER_A_CHECKER;
        request.seconds_in_all = SECONDS_UNDER_A_CHECKER;
        Ending ending = probe_run(&evaluation.input->setup, &request).ending;
        charge_for(experiment, ending);
        observed.passes = ending == ENDING_FINISHED;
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
    Evaluation evaluation = evaluation_under(experiment, CHECKER_NATIVE);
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

/* Returns how many of the candidates that has decided, which is at least 1. */
static size_t screen_in_one_fork(Experiment *experiment, Candidates batch, size_t index,
                                 bool *passes) {
    CaseList repeated = {0};
    LIST(uint32_t) variants = {0};
    FOR_EACH (const Candidate *candidate, batch) {
        LIST_ADD(repeated, index);
        LIST_ADD(variants, candidate->variant);
    }
    Evaluation evaluation = evaluation_on(experiment, repeated, CHECKER_NATIVE);
    evaluation.variant.numbers = variants.items;
    evaluation.variant.steps_per_call = experiment->steps;
    ProbeRequest request = evaluation_request(&evaluation);
    ProbeResult result = probe_run(&evaluation.input->setup, &request);
    charge_for(experiment, result.ending);

    Evaluation one_case = evaluation_on(experiment, (CaseList){&index, 1}, CHECKER_NATIVE);
    size_t returned = result.answers.count;
    for (size_t i = 0; i < returned; i++) {
        passes[i] = is_right_alone(&one_case, &result.answers, i);
    }
    /* The C library aborts when it finds its heap spoiled, which an earlier call may have done. */
    bool may_be_innocent = returned > 0 && result.reply.error.signal_number == SIGABRT;
    return returned == batch.count || may_be_innocent ? returned : returned + 1;
}

Candidates experiment_screen(Experiment *experiment, Candidates candidates, size_t index) {
    enum { MOST_IN_ONE_FORK = 128 };

    /* Some runs are kept back, or candidates that crash could leave none to confirm the rest. */
    size_t kept_back = experiment->runs_left / 3;
    experiment->runs_left -= kept_back;
    bool *passes = allocate(candidates.count * sizeof *passes);
    for (size_t done = 0; done < candidates.count && take_run(experiment);) {
        size_t left = candidates.count - done;
        Candidates batch = {candidates.items + done,
                            left < MOST_IN_ONE_FORK ? left : MOST_IN_ONE_FORK};
        MemoryMark *mark = memory_mark();
        done += screen_in_one_fork(experiment, batch, index, passes + done);
        memory_release(mark);
    }
    experiment->runs_left += kept_back;

    Candidates passing = {0};
    for (size_t i = 0; i < candidates.count; i++) {
        if (passes[i]) {
            LIST_ADD(passing, candidates.items[i]);
        }
    }
    return passing;
}
