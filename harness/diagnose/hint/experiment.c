/* Runs the candidates of the search for a hint, in the same probes as the student's own code. */
#include "diagnose/hint/internal.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/param.h>

static const double SECONDS_UNDER_A_CHECKER = 20;
static const double SECONDS_FOR_TRIALS = 2; /* of one fork, whose steps allow a tenth of that */
static const double MOST_UNCOUNTED_SECONDS = 1;

/* Work is counted in trials of a function. Steps bound a candidate. What they cannot see, such as a
 * sleep or a large memset, ends at a limit on time, and that ends the search. */
enum {
    WORK_ALLOWED = 400000,
    WORK_OF_A_RUN = 6, /* or of any trial that prints */
    WORK_OF_A_FORK = 300,
    WORK_OF_A_CHECKED_FORK = 8000,
    WORK_IN_ONE_FORK = WORK_ALLOWED / 10,
    STEPS_PER_WORK = 200,
};

/* Steps for one call. A candidate may take some times more than the student's own code did. */
enum { FEWEST_STEPS = 500, STEPS_IF_ENDLESS = 20000, TRIAL_MARGIN = 4, FULL_RUN_MARGIN = 512 };

enum { SAMPLED_OF_EACH = 12, MOST_IN_ONE_FORK = 512 };

static Symptom symptom_of(const Outcome *outcome) {
    if (outcome->verdict != VERDICT_MEMORY) {
        return SYMPTOM_WRONG;
    }
    switch ((RuntimeErrorKind)outcome->error.kind) {
    case ERROR_UNINITIALISED: return SYMPTOM_UNINITIALISED;
    case ERROR_LEAK: return SYMPTOM_LEAK;
    case ERROR_USE_AFTER_FREE:
    case ERROR_USE_AFTER_RETURN:
    case ERROR_BAD_FREE: return SYMPTOM_DANGLING;
    case ERROR_OUT_OF_BOUNDS: return SYMPTOM_OVERRUN;
    default: return SYMPTOM_UNDEFINED;
    }
}

size_t experiment_case_count(const Experiment *experiment) {
    return case_count(experiment->evaluation.input, experiment->evaluation.function);
}

const CallSpec *experiment_call(const Experiment *experiment) {
    return &experiment->evaluation.input->assignment->calls[experiment->evaluation.function];
}

bool has_property(const Experiment *experiment) {
    const Evaluation *evaluation = &experiment->evaluation;
    const AssignmentSpec *assignment = evaluation->input->assignment;
    for (size_t i = 0; i < assignment->call_count; i++) {
        const CallSpec *call = &assignment->calls[i];
        if (call->function == evaluation->function && call->property != NULL) {
            return true;
        }
    }
    return false;
}

void add_spread(CaseList *list, CaseList from, size_t count) {
    Selection selection = {0, from.count, MIN(count, from.count)};
    for (size_t i = 0; i < selection.taken; i++) {
        LIST_ADD(*list, from.items[selected_case(selection, i)]);
    }
}

CaseList shown_case_and(const Experiment *experiment, size_t count) {
    size_t shown = experiment->outcome->shown != NO_CASE ? experiment->outcome->shown : 0;
    size_t all = experiment_case_count(experiment);
    Selection selection = {0, all, MIN(count, all)};
    CaseList list = {0};
    LIST_ADD(list, shown);
    for (size_t i = 0; i < selection.taken; i++) {
        if (selected_case(selection, i) != shown) {
            LIST_ADD(list, selected_case(selection, i));
        }
    }
    return list;
}

/* The cases that were never reached count as right here. Trials will tell. */
static CaseList sample_of(const Experiment *experiment) {
    const Outcome *outcome = experiment->outcome;
    size_t room = 2 * (size_t)SAMPLED_OF_EACH;
    if (outcome->is_wrong == NULL || outcome->has_right_answers) {
        return shown_case_and(experiment, room);
    }
    CaseList sample = shown_case_and(experiment, 0);
    CaseList wrong = {0};
    CaseList right = {0};
    for (size_t i = 0; i < experiment_case_count(experiment); i++) {
        bool fails = i < outcome->answers.count && outcome->is_wrong[i];
        CaseList *cases = fails ? &wrong : &right;
        if (i != sample.items[0]) {
            LIST_ADD(*cases, i);
        }
    }
    add_spread(&sample, wrong, room - MIN(right.count, SAMPLED_OF_EACH));
    add_spread(&sample, right, room + 1 - sample.count);
    return sample;
}

Experiment experiment_for(HintBuild *built, const JudgeInput *input, size_t function,
                          const Outcome *outcome) {
    Evaluation evaluation = {input, function, outcome->stand_ins, NULL, {0}};
    if (outcome->mistake_is_accepted) {
        evaluation.mistake = input->assignment->functions[function].mistakes[outcome->mistake];
    }
    Experiment experiment = {built, outcome, symptom_of(outcome), .evaluation = evaluation};
    if (case_count(input, function) > 0) {
        experiment.sample = sample_of(&experiment);
    }
    return experiment;
}

CaseList cases_that_were_right(const Experiment *experiment) {
    const Outcome *outcome = experiment->outcome;
    CaseList right = {0};
    FOR_EACH (size_t index, experiment->sample) {
        if (outcome->verdict == VERDICT_WRONG && index < outcome->answers.count &&
            !outcome->is_wrong[index]) {
            LIST_ADD(right, index);
        }
    }
    return right;
}

static int note_within(Experiment *experiment, CaseList cases, int64_t steps) {
    experiment->evaluation.variant.steps_per_call = steps;
    return experiment_run(experiment, (Patch){0}, cases).note;
}

/* Finds out, roughly, how many steps the student's own code takes. What hangs by the luck of its
 * random numbers may well return from the case shown. */
static void measure_steps(Experiment *experiment) {
    experiment->steps = STEPS_IF_ENDLESS;
    if (experiment->outcome->verdict == VERDICT_TIMEOUT) {
        CaseList cases =
            has_property(experiment) ? experiment->sample : shown_case_and(experiment, 0);
        experiment->endless_note = note_within(experiment, cases, STEPS_OF_AN_ENDLESS_LOOP);
        return;
    }
    /* A loop that ends in a crash is no guide to what a right one needs. */
    bool runs_away = experiment->outcome->answers.count == 0;
    int64_t most = runs_away ? STEPS_IF_ENDLESS : STEPS_OF_AN_ENDLESS_LOOP;
    for (int64_t steps = FEWEST_STEPS; steps <= 4 * most; steps *= 8) {
        experiment->endless_note = note_within(experiment, experiment->sample, steps);
        if (experiment->endless_note == 0) {
            experiment->steps = steps * TRIAL_MARGIN;
            return;
        }
    }
}

void experiment_begin(Experiment *experiment) {
    experiment->work_left = WORK_ALLOWED;
    if (experiment->steps == 0) {
        measure_steps(experiment);
    }
    experiment->evaluation.variant.steps_per_call = experiment->steps * FULL_RUN_MARGIN;
}

static Switches switches_of(Patch repair) {
    Switches switches = {0};
    FOR_EACH (const Candidate *candidate, repair) {
        FOR_EACH (const Version *version, candidate->versions) {
            LIST_ADD(switches, version->setting);
        }
    }
    return switches;
}

Evaluation evaluation_with(const Experiment *experiment, Patch repair) {
    Evaluation evaluation = experiment->evaluation;
    evaluation.variant.build = experiment->built->native.folder;
    evaluation.variant.switches = switches_of(repair);
    return evaluation;
}

/* The same, but that the function has only the listed cases. */
static Evaluation evaluation_on(const Experiment *experiment, Patch repair, CaseList list) {
    Evaluation evaluation = evaluation_with(experiment, repair);
    JudgeInput *input = allocate(sizeof *input);
    *input = *evaluation.input;
    input->cases = cases_subset(input->cases, evaluation.function, list.items, list.count);
    evaluation.input = input;
    return evaluation;
}

static void charge(Experiment *experiment, size_t work, Ending ending) {
    bool took_long = ending == ENDING_HUNG || ending == ENDING_TOO_SLOW ||
                     ending == ENDING_UNAVAILABLE || ending == ENDING_OUT_OF_MEMORY;
    experiment->work_left -= (long)work + (took_long ? WORK_ALLOWED : 0);
}

VariantResult experiment_run(Experiment *experiment, Patch repair, CaseList cases) {
    if (experiment->work_left <= 0) {
        return (VariantResult){.failing = NO_CASE};
    }
    MemoryMark *mark = memory_mark();
    Evaluation evaluation = cases.count > 0 ? evaluation_on(experiment, repair, cases)
                                            : evaluation_with(experiment, repair);
    Outcome outcome = evaluate_answers(&evaluation);
    if (cases.count == 0) {
        evaluate_closer_look(&evaluation, &outcome);
    }
    size_t calls = outcome.answers.count;
    size_t work = experiment_call(experiment)->is_run ? calls * WORK_OF_A_FORK : calls / 8;
    charge(experiment, WORK_OF_A_FORK + MIN(work, WORK_ALLOWED / 8), outcome.ending);
    VariantResult result = {outcome.has_right_answers, outcome.shown, outcome.note,
                            hash_bytes(HASH_START, outcome.answers.bytes, outcome.answers.size)};
    memory_release(mark);
    if (cases.count > 0 && result.failing != NO_CASE) {
        result.failing = cases.items[result.failing];
    }
    return result;
}

/* Under Memcheck a fork takes as long as many runs. So they share one as trials, unless the error
 * is on the heap. Where they cannot, only a few are made. */
bool experiment_is_clean(Experiment *experiment, Patch repair, CaseList cases, Checker checker) {
    enum { MOST_RUNS_ALONE = 8 };
    if (experiment->work_left <= 0 ||
        (checker == CHECKER_SANITIZERS && experiment->built->sanitized.folder == NULL)) {
        return false;
    }
    bool is_run = experiment_call(experiment)->is_run;
    bool are_trials = is_run && checker == CHECKER_MEMCHECK &&
                      (experiment->symptom & (SYMPTOM_LEAK | SYMPTOM_DANGLING)) == 0;
    if (is_run && !are_trials) {
        cases.count = MIN(cases.count, MOST_RUNS_ALONE);
    }
    MemoryMark *mark = memory_mark();
    Evaluation evaluation = evaluation_on(experiment, repair, cases);
    LIST(Switches) trials = {0};
    while (are_trials && trials.count < cases.count) {
        LIST_ADD(trials, evaluation.variant.switches);
    }
    evaluation.variant.trials = trials.items;
    ProbeRequest request = evaluation_request(&evaluation);
    request.checker = checker;
    request.seconds_per_call = SECONDS_UNDER_A_CHECKER;
    request.seconds_in_all = SECONDS_UNDER_A_CHECKER;
    Ending ending = probe_run(&evaluation.input->setup, &request).ending;
    size_t forks = is_run && !are_trials ? cases.count : 1;
    charge(experiment, forks * WORK_OF_A_CHECKED_FORK / (checker == CHECKER_MEMCHECK ? 1 : 4),
           ending);
    memory_release(mark);
    return ending == ENDING_FINISHED;
}

/* How many pairs of neighbouring bytes one of them has and the other lacks. Unlike the count of
 * wrong bytes, that stays small where text is only shifted. */
static size_t bytes_apart(Value a, Value b) {
    int counts[256] = {0};
    const Value values[] = {a, b};
    for (int side = 0; side < 2; side++) {
        const uint8_t *bytes = values[side].bytes;
        unsigned previous = 0;
        for (size_t i = 0; i <= values[side].size; i++) {
            unsigned byte = i < values[side].size ? bytes[i] : 0;
            counts[(previous * 73 + byte) % COUNT_OF(counts)] += side == 0 ? 1 : -1;
            previous = byte;
        }
    }
    size_t apart = 0;
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        apart += (size_t)abs(counts[i]);
    }
    return apart;
}

/* Numbers are as far apart as their difference has binary digits. */
static size_t answers_apart(const ValueSpec *answer, Value expected, Value actual) {
    if (!is_integer_value(answer)) {
        return 1 + bytes_apart(expected, actual);
    }
    double difference = (double)integer_at(answer->type, expected.bytes) -
                        (double)integer_at(answer->type, actual.bytes);
    return answer->type->kind == TYPE_INTEGER ? 1 + (size_t)log2(1 + fabs(difference)) : 1;
}

/* Each answer is judged alone, or a property would compare the trials with each other. */
static Distance distance_of(const Evaluation *evaluation, size_t index, Value record) {
    const AssignmentCases *cases =
        cases_subset(evaluation->input->cases, evaluation->function, &index, 1);
    Outcome outcome = {.answers = {record.bytes, record.size, &(size_t){0}, 1},
                       .ending = ENDING_FINISHED};
    CaseView view;
    case_view(cases, evaluation->function, 0, &view);
    if (answers_ending(&outcome.answers, 0) != CALL_RETURNED) {
        return DISTANCE_OF_NO_ANSWER;
    }
    /* A property of what is printed may need many calls to learn the layout. */
    if (view.call->prints && view.call->property != NULL) {
        return 0;
    }
    compare_answers(cases, evaluation->function, evaluation->mistake, &outcome);
    if (outcome.failed == 0) {
        return 0;
    }
    Observed observed;
    answers_read(&outcome.answers, 0, &view, &observed);
    size_t distance = 1;
    for (size_t i = 0; i < view.call->answer_count && view.call->property == NULL; i++) {
        if (!case_accepts(&view, i, observed.answers[i])) {
            distance +=
                answers_apart(view.call->answers[i], case_expected(&view, i), observed.answers[i]);
        }
    }
    return (Distance)MIN(distance, DISTANCE_OF_NO_ANSWER - 1);
}

/* Returns how many of the trials that has decided, which is at least 1. */
static size_t try_in_one_fork(Experiment *experiment, const Switches *trials, CaseList cases,
                              Distance *distances) {
    Evaluation evaluation = evaluation_on(experiment, (Patch){0}, cases);
    evaluation.variant.trials = trials;
    evaluation.variant.steps_per_call = experiment->steps;
    ProbeRequest request = evaluation_request(&evaluation);
    request.seconds_per_call = SECONDS_FOR_TRIALS;
    request.seconds_in_all = SECONDS_FOR_TRIALS;
    ProbeResult result = probe_run(&evaluation.input->setup, &request);

    size_t returned = result.answers.count;
    size_t work = WORK_OF_A_FORK;
    Map judged = {0}; /* most trials give an answer that another has given */
    LIST(Distance) known = {0};
    for (size_t i = 0; i < returned; i++) {
        Value record = answers_record(&result.answers, i);
        uint64_t key[] = {cases.items[i], hash_bytes(HASH_START, record.bytes, record.size)};
        uint32_t number = map_add_bytes(&judged, key, sizeof key);
        if (number == known.count) {
            LIST_ADD(known, distance_of(&experiment->evaluation, cases.items[i], record));
        }
        distances[i] = known.items[number];
        bool has_answer = distances[i] != DISTANCE_OF_NO_ANSWER;
        size_t steps = (size_t)experiment->steps / (has_answer ? 8 * TRIAL_MARGIN : 1);
        work += (experiment_call(experiment)->prints ? WORK_OF_A_RUN : 1) + steps / STEPS_PER_WORK +
                record.size / STEPS_PER_WORK;
    }
    /* Forks that each crash within their time must not add up to minutes. */
    double explained = SECONDS_FOR_TRIALS * (double)work / WORK_IN_ONE_FORK;
    experiment->uncounted_seconds += MAX(result.seconds - explained, 0);
    bool is_too_slow = experiment->uncounted_seconds > MOST_UNCOUNTED_SECONDS;
    charge(experiment, work, is_too_slow ? ENDING_TOO_SLOW : result.ending);

    /* The C library aborts when it finds its heap spoiled, which an earlier trial may have done. */
    bool may_be_innocent = returned > 0 && result.reply.error.signal_number == SIGABRT;
    return returned == cases.count || may_be_innocent ? returned : returned + 1;
}

Distance *experiment_try(Experiment *experiment, Patches repairs, CaseList cases) {
    size_t count = repairs.count * cases.count;
    Distance *distances = allocate(count * sizeof *distances);
    MemoryMark *mark = memory_mark();
    Switches *trials = allocate(count * sizeof *trials);
    size_t *indexes = allocate(count * sizeof *indexes);
    for (size_t i = 0; i < count; i++) {
        trials[i] =
            i % cases.count == 0 ? switches_of(repairs.items[i / cases.count]) : trials[i - 1];
        indexes[i] = cases.items[i % cases.count];
        distances[i] = DISTANCE_OF_NO_ANSWER;
    }
    size_t affordable = (size_t)WORK_IN_ONE_FORK * STEPS_PER_WORK / (size_t)experiment->steps;
    size_t most_in_one_fork = MIN(affordable + 1, MOST_IN_ONE_FORK);
    for (size_t done = 0; done < count && experiment->work_left > 0;) {
        CaseList batch = {indexes + done, MIN(count - done, most_in_one_fork)};
        MemoryMark *inner = memory_mark();
        done += try_in_one_fork(experiment, trials + done, batch, distances + done);
        memory_release(inner);
    }
    memory_release(mark);
    return distances;
}
