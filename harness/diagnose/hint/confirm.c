/* Decides which candidates repair one failing function. Cheap tests come first: one case for all
 * candidates together, then every case, then fresh random numbers and the memory checkers. */
#include "diagnose/hint/internal.h"

/* The bounds for one function in one round. */
enum {
    MOST_RUNS = 900,
    MOST_FULL_RUNS = 24,
    MOST_SANITIZED = 48,  /* candidates */
    MOST_MEMCHECKED = 12, /* candidates */
    SANITIZED_CASES = 20000,
    MEMCHECKED_CASES = 200,
};

/* Steps for one call. A candidate may take some times more than the student's own code did. */
enum { FEWEST_STEPS = 2000, STEPS_IF_ENDLESS = 20000, SCREENING_MARGIN = 4, FULL_RUN_MARGIN = 128 };

/* A function that is wrong on fewer cases than this might pass on other random numbers by luck. */
enum { FAILURES_BEYOND_LUCK = 30, FRESH_SEEDS = 2 };

/* An uninitialised value cannot pass this many cases by chance. */
enum { CASES_BEYOND_LUCK = 1000 };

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

Experiment experiment_for(HintBuild *built, const JudgeInput *input, size_t function,
                          const Outcome *outcome) {
    Evaluation evaluation = {input, function, outcome->stand_ins, NULL, {0}};
    if (outcome->mistake_is_accepted) {
        evaluation.mistake = input->assignment->functions[function].mistakes[outcome->mistake];
    }
    return (Experiment){built, outcome, symptom_of(outcome), .evaluation = evaluation};
}

static CaseList shown_case(const Experiment *experiment) {
    bool has_one = experiment->outcome->shown != NO_CASE;
    return cases_spread(experiment, experiment->outcome->shown, has_one ? 0 : 1);
}

/* The cases that all candidates are screened on: the one shown, the last that fails, and a few. */
static CaseList screening_cases(const Experiment *experiment) {
    enum { SPREAD = 8 }; /* of which every other one is taken */
    const Outcome *outcome = experiment->outcome;
    CaseList spread = cases_spread(experiment, NO_CASE, SPREAD);
    CaseList cases = shown_case(experiment);
    for (size_t i = outcome->answers.count; outcome->is_wrong != NULL && i-- > 0;) {
        if (outcome->is_wrong[i]) {
            LIST_ADD(cases, i);
            break;
        }
    }
    for (size_t i = 1; i < spread.count; i += 2) {
        LIST_ADD(cases, spread.items[i]);
    }
    return cases;
}

/* Finds out, roughly, how many steps the student's own code takes. */
static void measure_steps(Experiment *experiment) {
    bool hangs = experiment->outcome->verdict == VERDICT_TIMEOUT;
    CaseList cases = hangs ? shown_case(experiment) : screening_cases(experiment);
    int64_t steps = hangs ? STEPS_OF_AN_ENDLESS_LOOP : FEWEST_STEPS;
    for (;; steps *= 8) {
        experiment->evaluation.variant.steps_per_call = steps;
        int note = experiment_run(experiment, 0, cases, CHECKER_NATIVE).note;
        if (note == 0) {
            experiment->steps = steps * SCREENING_MARGIN;
            return;
        }
        /* A loop that ends in a crash is no guide to what a right one needs. */
        bool runs_away = experiment->outcome->answers.count == 0 && steps >= STEPS_IF_ENDLESS / 2;
        if (steps >= STEPS_OF_AN_ENDLESS_LOOP || runs_away || note == NOTE_OF_A_FULL_STACK) {
            experiment->steps = STEPS_IF_ENDLESS;
            experiment->endless_note = note;
            return;
        }
    }
}

void experiment_begin(Experiment *experiment) {
    experiment->runs_left = MOST_RUNS;
    if (experiment->steps == 0) {
        measure_steps(experiment);
    }
    experiment->evaluation.variant.steps_per_call = experiment->steps * FULL_RUN_MARGIN;
}

static bool has_property(const Experiment *experiment) {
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

/* A property may fail only on many calls together, and one call cannot screen for that. This drops
 * the candidates that fail on a sample, and those that answer it as the student's code does. */
static Candidates screen_on_sample(Experiment *experiment, Candidates candidates) {
    enum { FEWEST = 20, MOST = 400, SHARE = 16 };
    const Evaluation *evaluation = &experiment->evaluation;
    size_t size = FEWEST + case_count(evaluation->input, evaluation->function) / SHARE;
    CaseList sample = cases_spread(experiment, NO_CASE, size < MOST ? size : MOST);
    VariantResult own = experiment_run(experiment, 0, sample, CHECKER_NATIVE);
    bool must_differ =
        experiment->outcome->verdict == VERDICT_WRONG && experiment->outcome->shown == NO_CASE;

    Candidates passing = {0};
    FOR_EACH (Candidate *candidate, candidates) {
        VariantResult result =
            experiment_run(experiment, candidate->variant, sample, CHECKER_NATIVE);
        if (result.passes && !(must_differ && result.answers == own.answers)) {
            LIST_ADD(passing, candidate);
        }
    }
    return passing;
}

static bool could_pass_by_luck(const Experiment *experiment) {
    const Outcome *outcome = experiment->outcome;
    if (!has_property(experiment) || outcome->verdict == VERDICT_PASS ||
        outcome->has_right_answers) {
        return false;
    }
    size_t failures = 0;
    for (size_t i = 0; outcome->shown != NO_CASE && i < outcome->answers.count; i++) {
        failures += outcome->is_wrong[i];
    }
    bool stopped_at_once = outcome->ending != ENDING_FINISHED && outcome->answers.count < 10;
    return failures < FAILURES_BEYOND_LUCK && !stopped_at_once;
}

/* Whether the variant passes, or fails, with each of some other seeds of rand. */
static bool on_fresh_seeds(Experiment *experiment, uint32_t variant, bool should_pass) {
    bool agrees = true;
    Variant *settings = &experiment->evaluation.variant;
    for (uint32_t seed = 1; seed <= FRESH_SEEDS && agrees; seed++) {
        settings->seed_offset = seed;
        agrees = experiment_run_all(experiment, variant).passes == should_pass;
    }
    settings->seed_offset = 0;
    return agrees;
}

/* Whether the checker is silent on the case shown and on `more` others. */
static bool is_clean(Experiment *experiment, uint32_t variant, Checker checker, size_t more) {
    if (checker == CHECKER_SANITIZERS && experiment->built->sanitized.folder == NULL) {
        return false;
    }
    CaseList cases = more > 0 ? cases_spread(experiment, experiment->outcome->shown, more)
                              : shown_case(experiment);
    return experiment_run(experiment, variant, cases, checker).passes;
}

static bool is_memory_error(const Experiment *experiment) {
    return experiment->outcome->verdict == VERDICT_MEMORY;
}

static bool needs_sanitizers(const Experiment *experiment) {
    return is_memory_error(experiment) && experiment->outcome->checker == CHECKER_SANITIZERS;
}

/* Memcheck always has the last word on a memory error. A change that only hides one from the
 * sanitizers, such as a larger array or a free taken out, leaves junk or a leak for it to find. */
static bool passes_memory_checks(Experiment *experiment, uint32_t variant) {
    if (needs_sanitizers(experiment) &&
        !is_clean(experiment, variant, CHECKER_SANITIZERS, SANITIZED_CASES)) {
        return false;
    }
    return !is_memory_error(experiment) ||
           is_clean(experiment, variant, CHECKER_MEMCHECK, MEMCHECKED_CASES);
}

/* With few cases, a candidate may be right by the junk that it reads. */
static bool is_right_by_junk(Experiment *experiment, const Candidate *candidate) {
    const Evaluation *evaluation = &experiment->evaluation;
    bool is_checked = !evaluation->input->checks_answers_only &&
                      !experiment->outcome->is_unavailable[CHECKER_MEMCHECK];
    return is_checked && !is_memory_error(experiment) && candidate->edit->rule == NULL &&
           case_count(evaluation->input, evaluation->function) < CASES_BEYOND_LUCK &&
           !is_clean(experiment, candidate->variant, CHECKER_MEMCHECK, MEMCHECKED_CASES);
}

static VariantResult run_every_test(Experiment *experiment, uint32_t variant) {
    VariantResult result = experiment_run_all(experiment, variant);
    if (result.passes && could_pass_by_luck(experiment)) {
        result.passes = on_fresh_seeds(experiment, variant, true);
    }
    result.passes = result.passes && passes_memory_checks(experiment, variant);
    return result;
}

/* The control of the experiment: with no candidate switched on, the library must fail as the
 * student's did. If it does not, a candidate that passes has shown nothing. */
static bool still_fails_unchanged(Experiment *experiment) {
    if (is_memory_error(experiment)) {
        Checker checker = experiment->outcome->checker;
        return !is_clean(experiment, 0, checker, 0) ||
               !is_clean(experiment, 0, checker, MEMCHECKED_CASES);
    }
    if (could_pass_by_luck(experiment)) {
        return on_fresh_seeds(experiment, 0, false);
    }
    return experiment->endless_note != 0 ||
           !experiment_run(experiment, 0, shown_case(experiment), CHECKER_NATIVE).passes ||
           !experiment_run_all(experiment, 0).passes;
}

static bool has_line_of(Candidates candidates, const Candidate *candidate) {
    FOR_EACH (const Candidate *other, candidates) {
        if (is_same_place(other->place, candidate->place)) {
            return true;
        }
    }
    return false;
}

/* Builds the library with the sanitizers anew, unless it already has the candidate. */
static void sanitize_alone(HintBuild *built, Candidate *candidate) {
    FOR_EACH (const Candidate *other, built->sanitized.candidates) {
        if (other == candidate) {
            return;
        }
    }
    Candidates alone = {0};
    LIST_ADD(alone, candidate);
    built->sanitized = library_build(built, alone, CHECKER_SANITIZERS);
}

/* Up to `most` of the candidates, in their order. Where any answer is right, most edits pass the
 * screening, and they must not crowd out those that are meant for this kind of memory error. */
static Candidates likeliest(Candidates candidates, size_t most) {
    size_t room_for_others = most;
    for (size_t i = 0; i < candidates.count && room_for_others > 0; i++) {
        room_for_others -= candidates.items[i]->only_for != 0;
    }
    Candidates kept = {0};
    for (size_t i = 0; i < candidates.count && kept.count < most; i++) {
        bool is_other = candidates.items[i]->only_for == 0;
        if (!is_other || room_for_others > 0) {
            LIST_ADD(kept, candidates.items[i]);
            room_for_others -= is_other;
        }
    }
    return kept;
}

static Candidates after_screening(Experiment *experiment, Candidates alive) {
    CaseList cases = screening_cases(experiment);
    for (size_t i = 0; i < cases.count && alive.count > 0; i++) {
        alive = experiment_screen(experiment, alive, cases.items[i]);
    }
    if (alive.count > 1 && has_property(experiment) && !experiment->outcome->has_right_answers) {
        alive = screen_on_sample(experiment, alive);
    }
    if (is_memory_error(experiment)) {
        alive = likeliest(alive, needs_sanitizers(experiment) ? MOST_SANITIZED : MOST_MEMCHECKED);
    }
    if (needs_sanitizers(experiment) && alive.count > 0) {
        experiment->built->sanitized =
            library_build(experiment->built, sorted_by_variant(alive), CHECKER_SANITIZERS);
    }
    return alive;
}

Findings find_repairs(Experiment *experiment, Candidates candidates) {
    Candidates alive = after_screening(experiment, candidates);
    Findings found = {0};
    for (size_t full_runs = 0; alive.count > 0 && full_runs < MOST_FULL_RUNS;) {
        Candidate *candidate = alive.items[0];
        alive = (Candidates){alive.items + 1, alive.count - 1};
        if (has_line_of(found.repairs, candidate)) {
            if (!is_memory_error(experiment)) {
                LIST_ADD(found.unproven, candidate);
            }
            continue;
        }
        if (is_memory_error(experiment) &&
            !is_clean(experiment, candidate->variant, experiment->outcome->checker, 0)) {
            continue;
        }
        full_runs++;
        VariantResult result = run_every_test(experiment, candidate->variant);
        if (result.passes && !is_right_by_junk(experiment, candidate)) {
            LIST_ADD(found.repairs, candidate);
        } else if (result.failing != NO_CASE && alive.count > 0) {
            /* The rest may well fail there too. */
            alive = experiment_screen(experiment, alive, result.failing);
        }
    }
    if (found.repairs.count > 0 &&
        (!still_fails_unchanged(experiment) || experiment->runs_left == 0)) {
        return (Findings){0};
    }
    return found;
}

bool is_repaired_by(Experiment *experiment, Candidate *candidate) {
    experiment_begin(experiment);
    if (experiment->outcome->verdict == VERDICT_PASS) {
        return run_every_test(experiment, candidate->variant).passes;
    }
    Candidates alone = {&candidate, 1};
    if (experiment_screen(experiment, alone, shown_case(experiment).items[0]).count == 0) {
        return false;
    }
    if (needs_sanitizers(experiment)) {
        sanitize_alone(experiment->built, candidate);
    }
    return run_every_test(experiment, candidate->variant).passes &&
           still_fails_unchanged(experiment);
}

const Candidate *first_to_silence_memcheck(Experiment *experiment, Candidates candidates) {
    for (size_t i = 0; i < candidates.count && i < MOST_MEMCHECKED; i++) {
        if (is_clean(experiment, candidates.items[i]->variant, CHECKER_MEMCHECK, 0)) {
            return is_clean(experiment, 0, CHECKER_MEMCHECK, 0) ? NULL : candidates.items[i];
        }
    }
    return NULL;
}
