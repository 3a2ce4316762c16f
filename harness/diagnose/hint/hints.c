/* The candidates of all failing functions are compiled together. A function's repairs are then
 * tried on the other functions that use the same helper: one that breaks a passing function is
 * dropped, and one that repairs more functions is preferred. Where the rest disagree on the line,
 * there is no hint. */
#include "diagnose/hint/internal.h"

#include <sys/param.h>

enum { MOST_SLIPS = 3, MOST_TEXTS = 25, LONGEST_TEXT = 600 };

typedef struct {
    const Analysis *analysis;
    const JudgeInput *input;
    size_t function_count;
    HintBuild built;
    Experiment *experiments; /* for each function */
    FunctionSet open;        /* the functions that still need a hint */
    Findings *findings;      /* for each function */
} HintSearch;

static Strings code_of(const HintSearch *search, size_t function) {
    return search->analysis->functions[function].own_code;
}

bool changes_any(Patch repair, Strings names) {
    FOR_EACH (const Candidate *candidate, repair) {
        FOR_EACH (const char *user, candidate->users) {
            if (strings_contain(&names, user)) {
                return true;
            }
        }
    }
    return false;
}

static const char *start_of(Value text) {
    return copy_of(text.bytes, MIN(text.size, LONGEST_TEXT));
}

/* What that case printed or wrote, if it is wrong. */
static void add_wrong_texts(Suspect *suspect, const Experiment *experiment, size_t index) {
    CaseView view;
    Observed observed;
    case_view(experiment->evaluation.input->cases, experiment->evaluation.function, index, &view);
    answers_read(&experiment->outcome->answers, index, &view, &observed);
    for (size_t i = 0; i < view.call->answer_count && view.call->property == NULL; i++) {
        const ValueSpec *answer = view.call->answers[i];
        Value expected = case_expected(&view, i);
        Value actual = observed.answers[i];
        bool is_text = answer == &PRINTED_TEXT || answer->shape == SHAPE_STRING;
        if (is_text && expected.bytes != NULL && actual.bytes != NULL &&
            !case_accepts(&view, i, actual)) {
            LIST_ADD(suspect->wrong_texts, (WrongText){start_of(expected), start_of(actual)});
        }
    }
}

void add_suspects(Suspects *suspects, const Experiment *experiment, Strings names) {
    const Outcome *outcome = experiment->outcome;
    FOR_EACH (const char *name, names) {
        const Syntax *function = parsed_function(experiment->built, name);
        size_t at = 0;
        while (at < suspects->count && suspects->items[at].function != function) {
            at++;
        }
        if (function == NULL) {
            continue;
        }
        if (at == suspects->count) {
            LIST_ADD(*suspects, (Suspect){.function = function});
        }
        suspects->items[at].symptoms |= experiment->symptom;
        FOR_EACH (size_t index, experiment->sample) {
            if (index < outcome->answers.count &&
                suspects->items[at].wrong_texts.count < MOST_TEXTS) {
                add_wrong_texts(&suspects->items[at], experiment, index);
            }
        }
    }
}

Candidates candidates_in(Candidates candidates, Strings names) {
    Candidates chosen = {0};
    FOR_EACH (Candidate *candidate, candidates) {
        if (changes_any((Patch){&candidate, 1}, names)) {
            LIST_ADD(chosen, candidate);
        }
    }
    return chosen;
}

Candidates worth_trying(const Experiment *experiment, Candidates candidates) {
    const CallSpec *call = experiment_call(experiment);
    Candidates chosen = {0};
    FOR_EACH (Candidate *candidate, candidates) {
        /* To a pattern, a separator that is left out can hide a value that is wrong. */
        bool could_hide =
            call->output.match != NULL && equal(candidate->edit->kind, "extra-separator");
        if (!could_hide && applies_to(candidate, experiment->symptom) &&
            candidate->edit != WATCHING_EDITS) {
            LIST_ADD(chosen, candidate);
        }
    }
    return chosen;
}

/* A part that only tries errors is "repaired" by an edit that makes every run an error. The runs
 * that another part has right show that up, even if that part fails too. */
static bool breaks_right_runs(Experiment *other, Patch repair) {
    CaseList right = cases_that_were_right(other);
    experiment_begin(other);
    return !is_right_on(other, repair, right);
}

/* The open functions that pass with the repair, given that `function` does. None if it breaks a
 * function that passes, or a run that is right. */
static FunctionSet repaired_by(HintSearch *search, Patch repair, size_t function) {
    FunctionSet repaired = FUNCTION_BIT(function);
    for (size_t f = 0; f < search->function_count; f++) {
        Experiment *other = &search->experiments[f];
        const Outcome *outcome = other->outcome;
        bool passes = outcome->verdict == VERDICT_PASS && outcome->right_once_fixed.file == NULL;
        if (f == function || !changes_any(repair, code_of(search, f)) || other->sample.count == 0) {
            continue;
        }
        if (search->input->assignment->calls[f].is_run && breaks_right_runs(other, repair)) {
            return 0;
        }
        if (!passes && !set_has(search->open, f)) {
            continue;
        }
        bool is_right = is_repaired_by(other, repair);
        if (passes && !is_right) {
            return 0;
        }
        if (!passes && is_right) {
            repaired |= FUNCTION_BIT(f);
        }
    }
    return repaired;
}

/* Gives the hint to the functions that the best of the repairs makes pass. */
static void conclude(HintSearch *search, size_t function, Confirmed found) {
    Patches best = {0};
    FunctionSet repaired = 0;
    FOR_EACH (const Patch *repair, found.repairs) {
        FunctionSet its = repaired_by(search, *repair, function);
        if (set_size(its) > set_size(repaired)) {
            repaired = its;
            best = (Patches){0};
        }
        if (its != 0 && its == repaired) {
            LIST_ADD(best, *repair);
        }
    }
    Findings chosen = choose_repair(best, found.unproven);
    if (chosen.repair.count == 0) {
        return;
    }
    for (size_t f = 0; f < search->function_count; f++) {
        if (set_has(repaired, f)) {
            search->findings[f] = chosen;
            search->findings[f].shared_with = repaired & ~FUNCTION_BIT(f);
        }
    }
    search->open &= ~repaired;
}

static void search_open_functions(HintSearch *search) {
    HintBuild *built = &search->built;
    Suspects suspects = {0};
    for (size_t f = 0; f < search->function_count; f++) {
        if (set_has(search->open, f)) {
            add_suspects(&suspects, &search->experiments[f], code_of(search, f));
        }
    }
    if (suspects.count > 0) {
        built->native = library_build(built, candidates_for(suspects), CHECKER_NATIVE);
    }
    FunctionSet searched = built->native.folder != NULL ? search->open : 0;
    for (size_t f = 0; f < search->function_count; f++) {
        if (!set_has(searched, f)) {
            continue;
        }
        Experiment *experiment = &search->experiments[f];
        Candidates own = candidates_in(built->native.candidates, code_of(search, f));
        if (set_has(search->open, f)) {
            experiment_begin(experiment);
            Candidates tried = worth_trying(experiment, own);
            conclude(search, f, find_repairs(experiment, tried, MOST_SLIPS));
        }
        find_facts_by_running(experiment, own, &search->findings[f]);
    }
}

Findings *find_hints(const Judgement *judgement, FunctionSet wanted) {
    const JudgeInput *input = judgement->input;
    const Outcome *outcomes = judgement->outcomes;
    size_t count = input->assignment->function_count;
    HintSearch search = {judgement->analysis, input, count,
                         .built.build = judgement->analysis->build};
    search.experiments = allocate(count * sizeof(Experiment));
    search.findings = allocate(count * sizeof(Findings));
    /* A function that was not selected may well pass, so no repair may leave it failing. */
    Outcome unselected = outcome_without_running(VERDICT_PASS);
    for (size_t f = 0; f < count && wanted != 0; f++) {
        const Outcome *outcome = set_has(input->selected, f) ? &outcomes[f] : &unselected;
        search.experiments[f] = experiment_for(&search.built, input, f, outcome);
        /* With a failing function in its calls, an edit could only make up for that one's mistake.
         */
        if (set_has(wanted, f) && can_be_searched(outcome) && outcome->unreplaced == 0) {
            search.open |= FUNCTION_BIT(f);
        }
    }
    search_open_functions(&search);
    for (size_t f = 0; f < count; f++) {
        if (set_has(wanted, f)) {
            find_facts_by_reading(&search.experiments[f], search.analysis, &search.findings[f]);
        }
    }
    return search.findings;
}
