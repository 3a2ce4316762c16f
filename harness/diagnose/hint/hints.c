/* The candidates of all failing functions are compiled together, once for each round. A function's
 * repairs are then tried on the other functions that use the same helper: one that breaks a passing
 * function is dropped, and one that repairs more functions is preferred. */
#include "diagnose/hint/internal.h"

#include <stdlib.h>
#include <string.h>

/* With few cases, some edit among hundreds may pass by chance. These are the fewest cases for an
 * edit that knows no rule of C, in each round. A memory error that goes away is evidence enough. */
static const size_t FEWEST_CASES[ROUND_COUNT] = {3, 5};
static const size_t FEWEST_YES_OR_NO_CASES[ROUND_COUNT] = {6, 10};

typedef struct {
    const Analysis *analysis;
    const JudgeInput *input;
    size_t function_count;
    HintBuild built;
    Experiment *experiments; /* for each function */
    FunctionSet open;        /* the functions that still need a hint */
    Findings *findings;      /* for each function */
} HintSearch;

static bool changes_function(const HintSearch *search, const Candidate *candidate,
                             size_t function) {
    FOR_EACH (const char *user, candidate->users) {
        if (strings_contain(&search->analysis->functions[function].own_code, user)) {
            return true;
        }
    }
    return false;
}

/* The open functions and their helpers, each once. */
static Suspects find_suspects(HintSearch *search) {
    Suspects suspects = {0};
    Map positions = {0};
    for (size_t f = 0; f < search->function_count; f++) {
        const Strings *names = &search->analysis->functions[f].own_code;
        for (size_t i = 0; set_has(search->open, f) && i < names->count; i++) {
            const Syntax *function = parsed_function(&search->built, names->items[i]);
            if (function == NULL) {
                continue;
            }
            size_t at = map_add(&positions, names->items[i]);
            if (at == suspects.count) {
                LIST_ADD(suspects, (Suspect){function, 0});
            }
            suspects.items[at].symptoms |= search->experiments[f].symptom;
        }
    }
    return suspects;
}

static bool is_worth_trying(const HintSearch *search, const Candidate *candidate, size_t function) {
    Symptom symptom = search->experiments[function].symptom;
    const TypeSpec *result = search->input->assignment->calls[function].result.type;
    const size_t *fewest =
        result != NULL && result->kind == TYPE_TRUTH ? FEWEST_YES_OR_NO_CASES : FEWEST_CASES;
    bool has_evidence = symptom != SYMPTOM_WRONG || candidate->edit->rule != NULL ||
                        case_count(search->input, function) >= fewest[candidate->round];
    return has_evidence && applies_to(candidate, symptom) &&
           changes_function(search, candidate, function);
}

/* Those of the candidates that are worth trying on one of the functions, in the same order. */
static Candidates worth_trying(const HintSearch *search, Candidates all, FunctionSet functions) {
    Candidates chosen = {0};
    FOR_EACH (Candidate *candidate, all) {
        for (size_t f = 0; f < search->function_count; f++) {
            if (set_has(functions, f) && is_worth_trying(search, candidate, f)) {
                LIST_ADD(chosen, candidate);
                break;
            }
        }
    }
    return chosen;
}

/* A part that only tries errors is "repaired" by an edit that makes every run an error. The runs
 * that another part has right show that up, even if that part fails too. */
static bool breaks_right_runs(Experiment *other, const Candidate *candidate) {
    enum { MOST_RUNS_TRIED = 8 };
    const Outcome *outcome = other->outcome;
    CaseList right = {0};
    for (size_t i = 0; outcome->is_wrong != NULL && i < outcome->answers.count; i++) {
        if (!outcome->is_wrong[i] && right.count < MOST_RUNS_TRIED) {
            LIST_ADD(right, i);
        }
    }
    if (outcome->verdict != VERDICT_WRONG || right.count == 0) {
        return false;
    }
    experiment_begin(other);
    return !experiment_run(other, candidate->variant, right, CHECKER_NATIVE).passes;
}

/* The open functions that the candidate repairs, given that it repairs `function`. None if it
 * breaks a function that passes, or a run that is right. */
static FunctionSet repaired_by(HintSearch *search, Candidate *candidate, size_t function) {
    FunctionSet repaired = FUNCTION_BIT(function);
    for (size_t f = 0; f < search->function_count; f++) {
        Experiment *other = &search->experiments[f];
        bool passes = other->outcome->verdict == VERDICT_PASS;
        if (f == function || !changes_function(search, candidate, f)) {
            continue;
        }
        if (search->input->assignment->calls[f].is_run && breaks_right_runs(other, candidate)) {
            return 0;
        }
        if (!passes && !set_has(search->open, f)) {
            continue;
        }
        bool is_right = is_repaired_by(other, candidate);
        if (passes && !is_right) {
            return 0;
        }
        if (!passes && is_right) {
            repaired |= FUNCTION_BIT(f);
        }
    }
    return repaired;
}

/* Gives the hint to the functions that the best of the repairs make pass. */
static void conclude(HintSearch *search, size_t function, Findings found) {
    Candidates best = {0};
    FunctionSet repaired = 0;
    FOR_EACH (Candidate *repair, found.repairs) {
        FunctionSet its = repaired_by(search, repair, function);
        if (set_size(its) > set_size(repaired)) {
            repaired = its;
            best = (Candidates){0};
        }
        if (its != 0 && its == repaired) {
            LIST_ADD(best, repair);
        }
    }
    for (size_t f = 0; f < search->function_count; f++) {
        if (set_has(repaired, f)) {
            search->findings[f].repairs = best;
            search->findings[f].unproven = found.unproven;
            search->findings[f].shared_with = repaired & ~FUNCTION_BIT(f);
        }
    }
    search->open &= ~repaired;
}

/* Even if the function has a second mistake, one candidate for each variable can tell which of
 * them Memcheck means. */
static const Candidate *find_first_value(Experiment *experiment, Candidates candidates) {
    Candidates first_values = {0};
    const Syntax *last_piece = NULL;
    FOR_EACH (Candidate *candidate, candidates) {
        if (experiment->symptom == SYMPTOM_UNINITIALISED &&
            equal(candidate->edit->kind, "uninitialised-variable") &&
            candidate->piece != last_piece) {
            LIST_ADD(first_values, candidate);
            last_piece = candidate->piece;
        }
    }
    return first_to_silence_memcheck(experiment, first_values);
}

/* A driver makes many calls, and any of them may be the wrong one. */
static bool answers_by_its_result(const AssignmentSpec *assignment, size_t function) {
    for (size_t i = assignment->function_count; i < assignment->call_count; i++) {
        if (assignment->calls[i].function == function) {
            return false;
        }
    }
    const CallSpec *call = &assignment->calls[function];
    return call->property == NULL && call->answer_count == 1 && call->answers[0] == &call->result;
}

static bool is_return(const Syntax *node) {
    return node->kind == SYNTAX_RETURN;
}

typedef enum { STOP_ELSEWHERE, STOP_THERE } Stopping;

/* A variant below 0 is the student's own code too. It gives up, with the note of that return, at a
 * return of the function that the probe called: at the one with `note`, or at any other. */
static VariantResult run_stopping(Experiment *experiment, Stopping where, int note,
                                  CaseList cases) {
    int variant = -(2 * note + (where == STOP_THERE));
    return experiment_run(experiment, (uint32_t)variant, cases, CHECKER_NATIVE);
}

/* Where no edit repairs a function, the return at which its failing calls end shows which way
 * through it needs more thought. It must have several returns, and answer by its result alone. */
static LastReturn find_last_return(Experiment *experiment) {
    const Outcome *outcome = experiment->outcome;
    const AssignmentSpec *assignment = experiment->evaluation.input->assignment;
    size_t index = experiment->evaluation.function;
    const Syntax *function = parsed_function(experiment->built, assignment->calls[index].symbol);
    if (outcome->verdict != VERDICT_WRONG || outcome->ending != ENDING_FINISHED ||
        outcome->shown == NO_CASE || function == NULL ||
        nodes_of_kind(function, SYNTAX_RETURN).count < 2 ||
        !answers_by_its_result(assignment, index)) {
        return (LastReturn){0};
    }
    CaseList wrong = {0};
    CaseList right = {0};
    for (size_t i = 0; i < outcome->answers.count; i++) {
        if (answers_ending(&outcome->answers, i) != CALL_RETURNED) {
            return (LastReturn){0};
        }
        CaseList *cases = outcome->is_wrong[i] ? &wrong : &right;
        LIST_ADD(*cases, i);
    }

    experiment_begin(experiment);
    CaseList shown = cases_spread(experiment, outcome->shown, 0);
    /* No return has this note, so the call stops at whichever it reaches. */
    int note = run_stopping(experiment, STOP_ELSEWHERE, NOTE_OF_NO_LOOP, shown).note;
    Nodes returns = nodes_of_note(experiment->built, note, is_return);
    if (returns.count != 1 || !node_contains(function, returns.items[0])) {
        return (LastReturn){0};
    }
    LastReturn last = {.statement = returns.items[0]};
    last.ends_every_failure = run_stopping(experiment, STOP_ELSEWHERE, note, wrong).has_finished;
    last.is_right_elsewhere =
        right.count > 0 && run_stopping(experiment, STOP_THERE, note, right).note == note;
    return last;
}

static void search_round(HintSearch *search, HintRound round, Candidates all) {
    HintBuild *built = &search->built;
    built->sanitized = (VariantLibrary){0};
    built->native = library_build(built, worth_trying(search, all, search->open), CHECKER_NATIVE);
    for (size_t f = 0; f < search->function_count && built->native.folder != NULL; f++) {
        if (!set_has(search->open, f)) {
            continue;
        }
        Experiment *experiment = &search->experiments[f];
        Candidates own =
            sorted_by_preference(worth_trying(search, built->native.candidates, FUNCTION_BIT(f)));
        experiment_begin(experiment);
        Findings found = find_repairs(experiment, own);
        const Outcome *outcome = experiment->outcome;
        if (round == ROUND_FIRST && outcome->verdict == VERDICT_TIMEOUT &&
            outcome->shown != NO_CASE) {
            /* Of several loops whose heads are on the line, the first is the outermost. */
            Nodes loops = nodes_of_note(built, experiment->endless_note, is_loop);
            search->findings[f].endless_loop = loops.count > 0 ? loops.items[0] : NULL;
        }
        if (round == ROUND_FIRST && found.repairs.count == 0) {
            search->findings[f].first_value = find_first_value(experiment, own);
            search->findings[f].last_return = find_last_return(experiment);
        }
        conclude(search, f, found);
    }
}

/* A full stack whose last calls repeat. Where it ran out varies, so their order is not used. */
static void find_cycle(const HintSearch *search, size_t function) {
    const Outcome *outcome = search->experiments[function].outcome;
    const DebugInfo *debug = &search->analysis->debug;
    const uint32_t *frames = outcome->error.at.offsets;
    if (outcome->error.kind != ERROR_STACK_FULL || outcome->checker != CHECKER_NATIVE) {
        return;
    }
    Strings cycle = {0};
    Place place = {0};
    for (size_t i = TRACE_DEPTH; i-- > 1;) {
        const CFunction *caller = debug_function_at(debug, frames[i]);
        Place call = debug_place(debug, frames[i]);
        if (caller == NULL || call.file == NULL) {
            break;
        }
        if (strings_contain(&cycle, caller->name)) {
            if (place.file != NULL && equal(cycle.items[0], caller->name)) {
                strings_sort(&cycle);
                search->findings[function].cycle = cycle;
                search->findings[function].cycle_call = place;
            }
            return;
        }
        strings_add(&cycle, caller->name);
        bool is_own =
            strings_contain(&search->analysis->functions[function].own_code, caller->name);
        if (is_own && (place.file == NULL || call.line < place.line)) {
            place = call;
        }
    }
}

/* The stub's own return, left above the student's code. One above nothing but another return, which
 * is the stub's left below, does no harm. */
static const Syntax *find_early_return(HintSearch *search, size_t function) {
    const char *name = search->input->assignment->calls[function].symbol;
    const Syntax *definition = parsed_function(&search->built, name);
    const Syntax *body = definition != NULL ? part_of(definition, PART_BODY) : NULL;
    for (size_t i = 0; body != NULL && i < body->children.count; i++) {
        const Syntax *statement = body->children.items[i];
        if (statement->kind == SYNTAX_RETURN) {
            bool is_sure = is_early_return(statement) && !has_directive(body) &&
                           (i == 0 || !is_kind(next_statement(statement), SYNTAX_RETURN));
            return is_sure ? statement : NULL;
        }
    }
    return NULL;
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
    for (size_t f = 0; f < count; f++) {
        const Outcome *outcome = set_has(input->selected, f) ? &outcomes[f] : &unselected;
        search.experiments[f] = experiment_for(&search.built, input, f, outcome);
        /* With a failing function in its calls, an edit could only make up for that one's mistake.
         * And every run would be slow for a function that is, or that fails only a closer look. */
        if (set_has(wanted, f) && verdict_is_failed_run(outcomes[f].verdict) &&
            outcomes[f].unreplaced == 0 && outcomes[f].ending != ENDING_TOO_SLOW &&
            !outcomes[f].fails_closer_look) {
            search.open |= FUNCTION_BIT(f);
        }
    }

    Suspects suspects = find_suspects(&search);
    Candidates rounds[ROUND_COUNT];
    candidates_for(suspects, rounds);
    for (HintRound round = 0; round < ROUND_COUNT && suspects.count > 0 && search.open != 0;
         round++) {
        search_round(&search, round, rounds[round]);
    }

    for (size_t f = 0; f < count; f++) {
        if (set_has(wanted, f)) {
            find_cycle(&search, f);
            search.findings[f].early_return = find_early_return(&search, f);
        }
    }
    return search.findings;
}
