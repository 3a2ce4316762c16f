#include "diagnose/hint/confirm.h"

#include <stdlib.h>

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

Target target_for(const JudgeInput *input, size_t function, const Outcome *outcome) {
    Evaluation evaluation = {input, function, outcome->stand_ins, NULL, {0}};
    if (outcome->mistake_is_accepted) {
        evaluation.mistake = input->assignment->functions[function].mistakes[outcome->mistake];
    }
    return (Target){outcome, symptom_of(outcome), .experiment.evaluation = evaluation};
}

static void allow_steps(Target *target, int64_t steps) {
    target->experiment.evaluation.variant.steps_per_call = steps;
}

void target_allow_full_run(Target *target) {
    allow_steps(target, target->steps * FULL_RUN_MARGIN);
}

static void use_library(Target *target, const Library *library) {
    target->experiment.evaluation.variant.build = library->folder;
}

static CaseList shown_case(const Target *target) {
    bool has_one = target->outcome->shown != NO_CASE;
    return cases_spread(&target->experiment, target->outcome->shown, has_one ? 0 : 1);
}

/* The cases that all candidates are screened on: the one shown, the last that fails, and a few. */
static CaseList screening_cases(const Target *target) {
    enum { SPREAD = 8 }; /* of which every other one is taken */
    const Outcome *outcome = target->outcome;
    CaseList spread = cases_spread(&target->experiment, NO_CASE, SPREAD);
    CaseList cases = shown_case(target);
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
static void measure_steps(Target *target) {
    bool hangs = target->outcome->verdict == VERDICT_TIMEOUT;
    CaseList cases = screening_cases(target);
    int64_t steps = hangs ? STEPS_OF_AN_ENDLESS_LOOP : FEWEST_STEPS;
    for (;; steps *= 8) {
        allow_steps(target, steps);
        int note = experiment_run(&target->experiment, 0, hangs ? shown_case(target) : cases,
                                  CHECKER_NATIVE)
                       .note;
        if (note == 0) {
            target->steps = steps * SCREENING_MARGIN;
            return;
        }
        /* A loop that ends in a crash is no guide to what a right one needs. */
        bool runs_away = target->outcome->answers.count == 0 && steps >= STEPS_IF_ENDLESS / 2;
        if (steps >= STEPS_OF_AN_ENDLESS_LOOP || runs_away || note == NOTE_OF_A_FULL_STACK) {
            target->steps = STEPS_IF_ENDLESS;
            target->endless_note = note;
            return;
        }
    }
}

void target_begin(Target *target, const Libraries *libraries) {
    use_library(target, &libraries->native);
    target->experiment.runs_left = MOST_RUNS;
    if (target->steps == 0) {
        measure_steps(target);
    }
}

static Candidates screen(Target *target, Candidates candidates, size_t index) {
    uint32_t *variants = allocate(candidates.count * sizeof *variants);
    for (size_t i = 0; i < candidates.count; i++) {
        variants[i] = candidates.items[i]->variant;
    }
    allow_steps(target, target->steps);

    /* Some runs are kept back, or candidates that crash could leave none to confirm the rest. */
    size_t kept_back = target->experiment.runs_left / 3;
    target->experiment.runs_left -= kept_back;
    const bool *passes = experiment_screen(&target->experiment, variants, candidates.count, index);
    target->experiment.runs_left += kept_back;

    Candidates passing = {0};
    for (size_t i = 0; i < candidates.count; i++) {
        if (passes[i]) {
            LIST_ADD(passing, candidates.items[i]);
        }
    }
    return passing;
}

static bool has_property(const Target *target) {
    const Evaluation *evaluation = &target->experiment.evaluation;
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
 * the candidates that fail on a sample, and those that answer it just as the student's code does.
 */
static Candidates screen_on_sample(Target *target, Candidates candidates) {
    enum { FEWEST = 20, MOST = 400, SHARE = 16 };
    const Evaluation *evaluation = &target->experiment.evaluation;
    size_t size = FEWEST + case_count(evaluation->input, evaluation->function) / SHARE;
    CaseList sample = cases_spread(&target->experiment, NO_CASE, size < MOST ? size : MOST);
    target_allow_full_run(target);
    VariantResult own = experiment_run(&target->experiment, 0, sample, CHECKER_NATIVE);
    bool must_differ =
        target->outcome->verdict == VERDICT_WRONG && target->outcome->shown == NO_CASE;

    Candidates passing = {0};
    for (size_t i = 0; i < candidates.count; i++) {
        VariantResult result = experiment_run(&target->experiment, candidates.items[i]->variant,
                                              sample, CHECKER_NATIVE);
        if (result.passes && !(must_differ && result.answers == own.answers)) {
            LIST_ADD(passing, candidates.items[i]);
        }
    }
    return passing;
}

static bool could_pass_by_luck(const Target *target) {
    const Outcome *outcome = target->outcome;
    if (!has_property(target) || outcome->verdict == VERDICT_PASS || outcome->has_right_answers) {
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
static bool on_fresh_seeds(Target *target, uint32_t variant, bool should_pass) {
    bool agrees = true;
    Variant *settings = &target->experiment.evaluation.variant;
    for (uint32_t seed = 1; seed <= FRESH_SEEDS && agrees; seed++) {
        settings->seed_offset = seed;
        agrees = experiment_run_all(&target->experiment, variant).passes == should_pass;
    }
    settings->seed_offset = 0;
    return agrees;
}

/* Whether the checker is silent on the case shown and on `more` others. */
static bool is_clean(Target *target, const Libraries *libraries, uint32_t variant, Checker checker,
                     size_t more) {
    const Library *library =
        checker == CHECKER_SANITIZERS ? &libraries->sanitized : &libraries->native;
    if (library->folder == NULL) {
        return false;
    }
    CaseList cases = shown_case(target);
    if (more > 0) {
        cases = cases_spread(&target->experiment, target->outcome->shown, more);
    }
    use_library(target, library);
    target_allow_full_run(target);
    bool is_silent = experiment_run(&target->experiment, variant, cases, checker).passes;
    use_library(target, &libraries->native);
    return is_silent;
}

static bool is_memory_error(const Target *target) {
    return target->outcome->verdict == VERDICT_MEMORY;
}

static bool needs_sanitizers(const Target *target) {
    return is_memory_error(target) && target->outcome->checker == CHECKER_SANITIZERS;
}

/* Memcheck always has the last word on a memory error. A change that only hides one from the
 * sanitizers, such as a larger array or a free taken out, leaves junk or a leak for it to find. */
static bool passes_memory_checks(Target *target, const Libraries *libraries, uint32_t variant) {
    if (needs_sanitizers(target) &&
        !is_clean(target, libraries, variant, CHECKER_SANITIZERS, SANITIZED_CASES)) {
        return false;
    }
    return !is_memory_error(target) ||
           is_clean(target, libraries, variant, CHECKER_MEMCHECK, MEMCHECKED_CASES);
}

/* With few cases, a candidate may be right by the junk that it reads. */
static bool is_right_by_junk(Target *target, const Libraries *libraries,
                             const Candidate *candidate) {
    const Evaluation *evaluation = &target->experiment.evaluation;
    bool is_checked = !evaluation->input->checks_answers_only &&
                      !target->outcome->is_unavailable[CHECKER_MEMCHECK];
    return is_checked && !is_memory_error(target) && candidate->edit->rule == NULL &&
           case_count(evaluation->input, evaluation->function) < CASES_BEYOND_LUCK &&
           !is_clean(target, libraries, candidate->variant, CHECKER_MEMCHECK, MEMCHECKED_CASES);
}

static VariantResult run_every_test(Target *target, const Libraries *libraries, uint32_t variant) {
    target_allow_full_run(target);
    VariantResult result = experiment_run_all(&target->experiment, variant);
    if (result.passes && could_pass_by_luck(target)) {
        result.passes = on_fresh_seeds(target, variant, true);
    }
    result.passes = result.passes && passes_memory_checks(target, libraries, variant);
    return result;
}

/* The control of the experiment: with no candidate switched on, the library must fail as the
 * student's did. If it does not, a candidate that passes has shown nothing. */
static bool still_fails_unchanged(Target *target, const Libraries *libraries) {
    if (is_memory_error(target)) {
        Checker checker = target->outcome->checker;
        return !is_clean(target, libraries, 0, checker, 0) ||
               !is_clean(target, libraries, 0, checker, MEMCHECKED_CASES);
    }
    target_allow_full_run(target);
    if (could_pass_by_luck(target)) {
        return on_fresh_seeds(target, 0, false);
    }
    return target->endless_note != 0 ||
           !experiment_run(&target->experiment, 0, shown_case(target), CHECKER_NATIVE).passes ||
           !experiment_run_all(&target->experiment, 0).passes;
}

static int by_variant(const void *a, const void *b) {
    uint32_t first = (*(Candidate *const *)a)->variant;
    uint32_t second = (*(Candidate *const *)b)->variant;
    return (first > second) - (first < second);
}

static void build_sanitized(Libraries *libraries, Candidates candidates) {
    Candidates sorted = {0};
    for (size_t i = 0; i < candidates.count; i++) {
        LIST_ADD(sorted, candidates.items[i]);
    }
    qsort(sorted.items, sorted.count, sizeof(Candidate *), by_variant);
    libraries->sanitized = library_build(&libraries->parsed, sorted, CHECKER_SANITIZERS);
}

static bool has_line_of(Candidates candidates, const Candidate *candidate) {
    for (size_t i = 0; i < candidates.count; i++) {
        if (is_same_place(candidates.items[i]->place, candidate->place)) {
            return true;
        }
    }
    return false;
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

static Candidates after_screening(Target *target, Libraries *libraries, Candidates alive) {
    CaseList cases = screening_cases(target);
    for (size_t i = 0; i < cases.count && alive.count > 0; i++) {
        alive = screen(target, alive, cases.items[i]);
    }
    if (alive.count > 1 && has_property(target) && !target->outcome->has_right_answers) {
        alive = screen_on_sample(target, alive);
    }
    if (is_memory_error(target)) {
        alive = likeliest(alive, needs_sanitizers(target) ? MOST_SANITIZED : MOST_MEMCHECKED);
    }
    if (needs_sanitizers(target) && alive.count > 0) {
        build_sanitized(libraries, alive);
    }
    return alive;
}

Repairs find_repairs(Target *target, Libraries *libraries, Candidates candidates) {
    Candidates alive = after_screening(target, libraries, candidates);
    Repairs found = {0};
    for (size_t full_runs = 0; alive.count > 0 && full_runs < MOST_FULL_RUNS;) {
        Candidate *candidate = alive.items[0];
        alive = (Candidates){alive.items + 1, alive.count - 1};
        if (has_line_of(found.repairs, candidate)) {
            if (!is_memory_error(target)) {
                LIST_ADD(found.unproven, candidate);
            }
            continue;
        }
        if (is_memory_error(target) &&
            !is_clean(target, libraries, candidate->variant, target->outcome->checker, 0)) {
            continue;
        }
        full_runs++;
        VariantResult result = run_every_test(target, libraries, candidate->variant);
        if (result.passes && !is_right_by_junk(target, libraries, candidate)) {
            LIST_ADD(found.repairs, candidate);
        } else if (result.failing != NO_CASE && alive.count > 0) {
            alive = screen(target, alive, result.failing); /* the rest may well fail there too */
        }
    }
    if (found.repairs.count > 0 &&
        (!still_fails_unchanged(target, libraries) || target->experiment.runs_left == 0)) {
        return (Repairs){0};
    }
    return found;
}

bool is_repaired_by(Target *target, Libraries *libraries, Candidate *candidate) {
    target_begin(target, libraries);
    if (target->outcome->verdict == VERDICT_PASS) {
        return run_every_test(target, libraries, candidate->variant).passes;
    }
    Candidates alone = {&candidate, 1};
    if (screen(target, alone, shown_case(target).items[0]).count == 0) {
        return false;
    }
    if (needs_sanitizers(target) && !library_has(&libraries->sanitized, candidate)) {
        build_sanitized(libraries, alone);
    }
    return run_every_test(target, libraries, candidate->variant).passes &&
           still_fails_unchanged(target, libraries);
}

const Candidate *first_to_silence_memcheck(Target *target, const Libraries *libraries,
                                           Candidates candidates) {
    for (size_t i = 0; i < candidates.count && i < MOST_MEMCHECKED; i++) {
        if (is_clean(target, libraries, candidates.items[i]->variant, CHECKER_MEMCHECK, 0)) {
            return is_clean(target, libraries, 0, CHECKER_MEMCHECK, 0) ? NULL : candidates.items[i];
        }
    }
    return NULL;
}
