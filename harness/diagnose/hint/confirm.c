/* Decides which repairs make one failing function pass. Those that get the sample right are held to
 * every case, then to fresh random numbers and the memory checkers. A case that fails one of them
 * joins the sample. */
#include "diagnose/hint/internal.h"

#include <sys/param.h>

enum {
    MOST_SEARCHES = 4,
    MOST_FULL_RUNS = 24,
    MOST_CONFIRMED = 6,
    MOST_SANITIZED = 48,  /* repairs */
    MOST_MEMCHECKED = 12, /* repairs */
    SANITIZED_CASES = 20000,
    MEMCHECKED_CASES = 200,
};

/* A function that is wrong on fewer cases than this might pass on other random numbers by luck. */
enum { FAILURES_BEYOND_LUCK = 30, FRESH_SEEDS = 2 };

/* An uninitialised value cannot pass this many cases by chance. */
enum { CASES_BEYOND_LUCK = 1000 };

static const Patch NO_REPAIR;
static const CaseList ALL_CASES;

/* A property may fail only on many calls together, and one call cannot show that. This drops the
 * repairs that fail on some hundreds, and those that answer them as the student's code does. */
static Patches right_taken_together(Experiment *experiment, Patches repairs) {
    enum { FEWEST = 20, MOST = 400, SHARE = 16 };
    CaseList cases =
        shown_case_and(experiment, MIN(FEWEST + experiment_case_count(experiment) / SHARE, MOST));
    VariantResult own = experiment_run(experiment, NO_REPAIR, cases);
    bool must_differ =
        experiment->outcome->verdict == VERDICT_WRONG && experiment->outcome->shown == NO_CASE;

    Patches passing = {0};
    long work_to_keep = experiment->work_left / 3;
    for (size_t i = 0; i < repairs.count && experiment->work_left > work_to_keep; i++) {
        VariantResult result = experiment_run(experiment, repairs.items[i], cases);
        if (result.passes && !(must_differ && result.answers == own.answers)) {
            LIST_ADD(passing, repairs.items[i]);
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

/* Whether it passes, or fails, with each of some other seeds of rand. */
static bool on_fresh_seeds(Experiment *experiment, Patch repair, bool should_pass) {
    bool agrees = true;
    Variant *settings = &experiment->evaluation.variant;
    for (uint32_t seed = 1; seed <= FRESH_SEEDS && agrees; seed++) {
        settings->seed_offset = seed;
        agrees = experiment_run(experiment, repair, ALL_CASES).passes == should_pass;
    }
    settings->seed_offset = 0;
    return agrees;
}

static VariantResult run_on_every_case(Experiment *experiment, Patch repair) {
    VariantResult result = experiment_run(experiment, repair, ALL_CASES);
    if (result.passes && could_pass_by_luck(experiment)) {
        result.passes = on_fresh_seeds(experiment, repair, true);
    }
    return result;
}

/* Whether the checker is silent on the case shown and on `more` others. */
static bool is_clean(Experiment *experiment, Patch repair, Checker checker, size_t more) {
    return experiment_is_clean(experiment, repair, shown_case_and(experiment, more), checker);
}

static bool is_memory_error(const Experiment *experiment) {
    return experiment->outcome->verdict == VERDICT_MEMORY;
}

static bool needs_sanitizers(const Experiment *experiment) {
    return is_memory_error(experiment) && experiment->outcome->checker == CHECKER_SANITIZERS;
}

/* With few cases or several edits, a repair may be right by the junk that it reads. */
static bool could_be_right_by_junk(const Experiment *experiment, Patch repair) {
    return has_guess(repair) && experiment->outcome->verdict != VERDICT_PASS &&
           !experiment->evaluation.input->checks_answers_only &&
           !experiment->outcome->is_unavailable[CHECKER_MEMCHECK] &&
           (repair.count > 1 || experiment_case_count(experiment) < CASES_BEYOND_LUCK);
}

/* Memcheck always has the last word on a memory error. A change that only hides one from the
 * sanitizers, such as a larger array or a free taken out, leaves junk or a leak for it to find. */
static bool passes_memory_checks(Experiment *experiment, Patch repair) {
    if (needs_sanitizers(experiment) &&
        !is_clean(experiment, repair, CHECKER_SANITIZERS, SANITIZED_CASES)) {
        return false;
    }
    bool needs_memcheck = is_memory_error(experiment) || could_be_right_by_junk(experiment, repair);
    return !needs_memcheck || is_clean(experiment, repair, CHECKER_MEMCHECK, MEMCHECKED_CASES);
}

/* The control of the experiment: with no candidate switched on, the library must fail as the
 * student's did. If it does not, a repair that passes has shown nothing. */
static bool still_fails_unchanged(Experiment *experiment) {
    experiment_begin(experiment);
    if (is_memory_error(experiment)) {
        return !is_clean(experiment, NO_REPAIR, experiment->outcome->checker, MEMCHECKED_CASES);
    }
    if (could_pass_by_luck(experiment)) {
        return on_fresh_seeds(experiment, NO_REPAIR, false);
    }
    return experiment->endless_note != 0 ||
           !experiment_run(experiment, NO_REPAIR, shown_case_and(experiment, 0)).passes ||
           !experiment_run(experiment, NO_REPAIR, ALL_CASES).passes;
}

static bool is_listed(Candidates candidates, const Candidate *wanted) {
    FOR_EACH (const Candidate *candidate, candidates) {
        if (candidate == wanted) {
            return true;
        }
    }
    return false;
}

void sanitize(HintBuild *built, Patches repairs) {
    Candidates needed = {0};
    bool has_all = built->sanitized.folder != NULL;
    FOR_EACH (const Patch *repair, repairs) {
        FOR_EACH (Candidate *candidate, *repair) {
            has_all &= is_listed(built->sanitized.candidates, candidate);
            LIST_ADD(needed, candidate);
        }
    }
    if (!has_all && needed.count > 0) {
        built->sanitized = library_build(built, needed, CHECKER_SANITIZERS);
    }
}

static bool is_for_any_symptom(const Patch *repair) {
    return repair->items[repair->count - 1]->only_for == 0;
}

/* Up to `most` of the repairs. Where any answer is right, most edits get the sample right, and they
 * must not crowd out those that are meant for this kind of memory error. */
static Patches likeliest(Patches repairs, size_t most) {
    size_t room_for_others = most;
    for (size_t i = 0; i < repairs.count && room_for_others > most / 3; i++) {
        room_for_others -= !is_for_any_symptom(&repairs.items[i]);
    }
    Patches kept = {0};
    FOR_EACH (const Patch *repair, repairs) {
        if (kept.count < most && (!is_for_any_symptom(repair) || room_for_others > 0)) {
            LIST_ADD(kept, *repair);
            room_for_others -= is_for_any_symptom(repair);
        }
    }
    return kept;
}

static bool has_line_of(Patch repair, const Candidate *candidate) {
    FOR_EACH (const Candidate *other, repair) {
        if (is_same_place(other->place, candidate->place)) {
            return true;
        }
    }
    return false;
}

/* Whether one of the repairs needs no line that this one does not change too. */
static bool adds_nothing_to(Patches repairs, Patch repair) {
    FOR_EACH (const Patch *other, repairs) {
        bool is_within = true;
        FOR_EACH (const Candidate *candidate, *other) {
            is_within &= has_line_of(repair, candidate);
        }
        if (is_within) {
            return true;
        }
    }
    return false;
}

static Patch without_edit(Patch repair, size_t left_out) {
    Patch rest = {0};
    for (size_t i = 0; i < repair.count; i++) {
        if (i != left_out) {
            LIST_ADD(rest, repair.items[i]);
        }
    }
    return rest;
}

static bool does_as_well(Experiment *experiment, Patch repair) {
    return is_right_on(experiment, repair, experiment->sample) &&
           run_on_every_case(experiment, repair).passes &&
           (!is_memory_error(experiment) || passes_memory_checks(experiment, repair));
}

/* Drops each edit that the others do not need. */
static Patch shortened(Experiment *experiment, Patch repair) {
    for (size_t i = repair.count; i-- > 0 && repair.count > 1;) {
        Patch rest = without_edit(repair, i);
        repair = does_as_well(experiment, rest) ? rest : repair;
    }
    return repair;
}

static bool is_needless_test(const Candidate *candidate) {
    return equal(candidate->edit->kind, "needless-test");
}

/* == '2' for == 2 may work only because the test is then never true, which teaches no rule of C.
 * Such an edit gives way to the one that switches the test off. */
static Patch without_false_rules(Experiment *experiment, Patch repair) {
    for (size_t i = repair.count; i-- > 0;) {
        const Candidate *edit = repair.items[i];
        FOR_EACH (Candidate *test, experiment->built->native.candidates) {
            Patch other;
            bool may_do = edit->edit->rule != NULL && test->rank < edit->rank &&
                          is_needless_test(test) && node_contains(test->piece, edit->piece) &&
                          join_patches(without_edit(repair, i), (Patch){&test, 1}, &other);
            if (may_do && does_as_well(experiment, other)) {
                repair = other;
                break;
            }
        }
    }
    return repair;
}

/* A repair outside the function may break another, or repair that too. */
static bool is_in_shared_code(const Experiment *experiment, Patch repair) {
    const CallSpec *call = experiment_call(experiment);
    bool is_own = !call->is_run && repair.items[0]->users.count == 1 &&
                  equal(repair.items[0]->users.items[0], call->symbol);
    return !is_own && experiment->evaluation.input->assignment->function_count > 1;
}

/* A more doubtful repair can still win in shared code, where the other may break a function. */
static bool could_be_chosen(const Experiment *experiment, Patches found, Patch repair) {
    return found.count == 0 || doubt_of(repair) <= doubt_of(found.items[0]) ||
           is_in_shared_code(experiment, found.items[0]) || is_in_shared_code(experiment, repair);
}

/* Where only a part of the output is compared, a guess may pass and yet spoil the rest of it. */
static bool alters_right_runs(Experiment *experiment, Patch repair) {
    Patch others = {0};
    FOR_EACH (Candidate *edit, repair) {
        if (!is_guess(edit)) {
            LIST_ADD(others, edit);
        }
    }
    CaseList right = cases_that_were_right(experiment);
    bool is_partly_compared = experiment_call(experiment)->output.match != NULL;
    return is_partly_compared && has_guess(repair) && right.count > 0 &&
           experiment_run(experiment, repair, right).answers !=
               experiment_run(experiment, others, right).answers;
}

/* For without_false_rules. */
static Patches with_needless_tests(const Experiment *experiment, Patches repairs) {
    Patches all = {0};
    Candidates candidates = experiment->built->native.candidates;
    for (size_t i = 0; i < candidates.count && repairs.count > 0; i++) {
        if (is_needless_test(candidates.items[i])) {
            LIST_ADD(all, (Patch){&candidates.items[i], 1});
        }
    }
    FOR_EACH (const Patch *repair, repairs) {
        LIST_ADD(all, *repair);
    }
    return all;
}

/* Those that are worth a run on every case, the best first. */
static Patches short_list(Experiment *experiment, Patches repairs) {
    if (repairs.count > 1 && has_property(experiment) && !experiment->outcome->has_right_answers) {
        repairs = right_taken_together(experiment, repairs);
    }
    repairs = sorted_by_doubt(repairs);
    if (is_memory_error(experiment)) {
        repairs =
            likeliest(repairs, needs_sanitizers(experiment) ? MOST_SANITIZED : MOST_MEMCHECKED);
    }
    if (needs_sanitizers(experiment)) {
        sanitize(experiment->built, with_needless_tests(experiment, repairs));
    }
    return repairs;
}

/* One pass over the repairs that get the sample right. */
typedef struct {
    Experiment *experiment;
    Patches waiting;
    Confirmed found;
    Patch right_answers; /* the first that fails only the memory checks */
    size_t full_runs;
} Confirmation;

static void confirm_one(Confirmation *pass, Patch repair) {
    Experiment *experiment = pass->experiment;
    bool ends_error = !is_memory_error(experiment) ||
                      is_clean(experiment, repair, experiment->outcome->checker, 0);
    if (!ends_error && pass->right_answers.count > 0) {
        return;
    }
    pass->full_runs++;
    VariantResult result = run_on_every_case(experiment, repair);
    if (!result.passes && result.failing != NO_CASE) {
        LIST_ADD(experiment->sample, result.failing);
        pass->waiting = right_on(experiment, pass->waiting, (CaseList){&result.failing, 1});
    }
    if (!result.passes) {
        return;
    }
    repair = ends_error ? shortened(experiment, repair) : repair;
    if (adds_nothing_to(pass->found.repairs, repair)) {
        return;
    }
    if (ends_error && passes_memory_checks(experiment, repair)) {
        LIST_ADD(pass->found.repairs, without_false_rules(experiment, repair));
    } else if (pass->right_answers.count == 0) {
        pass->right_answers = repair;
    }
}

static Confirmation confirm(Experiment *experiment, Patches repairs) {
    Confirmation pass = {experiment, .waiting = short_list(experiment, repairs)};
    while (pass.waiting.count > 0 && pass.full_runs < MOST_FULL_RUNS &&
           pass.found.repairs.count < MOST_CONFIRMED) {
        Patch repair = pass.waiting.items[0];
        pass.waiting = (Patches){pass.waiting.items + 1, pass.waiting.count - 1};
        if (adds_nothing_to(pass.found.repairs, repair)) {
            if (repair.count == 1 && !is_memory_error(experiment)) {
                LIST_ADD(pass.found.unproven, repair.items[0]);
            }
        } else if (could_be_chosen(experiment, pass.found.repairs, repair) &&
                   !alters_right_runs(experiment, repair)) {
            confirm_one(&pass, repair);
        }
    }
    return pass;
}

Confirmed find_repairs(Experiment *experiment, Candidates candidates, size_t most_slips) {
    Patch base = {0};
    long kept_back = experiment->work_left / 3; /* or the search could leave none to confirm with */
    for (int search = 0; search < MOST_SEARCHES; search++) {
        size_t sampled = experiment->sample.count;
        experiment->work_left -= kept_back;
        Patches chains = find_chains(experiment, candidates, base, most_slips - slip_count(base));
        experiment->work_left += kept_back;
        Confirmation pass = confirm(experiment, chains);
        if (pass.found.repairs.count > 0) {
            /* With no work left, a rival or a needless edit may have been missed. */
            bool is_sure = experiment->work_left > 0 && still_fails_unchanged(experiment);
            return is_sure ? pass.found : (Confirmed){0};
        }
        /* With the answers repaired, one more edit may end the memory error. */
        if (base.count == 0 && pass.right_answers.count > 0 && is_memory_error(experiment) &&
            !is_right_on(experiment, NO_REPAIR, experiment->sample)) {
            base = pass.right_answers;
        } else if (experiment->sample.count == sampled || has_property(experiment)) {
            break;
        }
    }
    return (Confirmed){0};
}

bool is_repaired_by(Experiment *experiment, Patch repair) {
    experiment_begin(experiment);
    if (experiment->outcome->verdict == VERDICT_PASS) {
        return run_on_every_case(experiment, repair).passes;
    }
    if (!is_right_on(experiment, repair, shown_case_and(experiment, 0))) {
        return false;
    }
    if (needs_sanitizers(experiment)) {
        sanitize(experiment->built, (Patches){&repair, 1});
    }
    return run_on_every_case(experiment, repair).passes &&
           passes_memory_checks(experiment, repair) && still_fails_unchanged(experiment);
}
