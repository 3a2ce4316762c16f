/* One repair, one charge. If one edit makes several functions pass under all three checkers, it is
 * one bug, and one of them pays: the one that holds the edit, or else the first with points.
 *
 * This reaches where stand-ins cannot: a struct or a layout of the student's own, and their
 * helpers, macros and tables. Each function is decided by a search of its own, which asks for the
 * other verdicts that it needs. So what is selected changes no verdict. */
#include "diagnose/hint/internal.h"

enum { NO_FUNCTION = -1, MOST_REPAIRS_TRIED = 24 };

/* A function's failure, put down to another. */
typedef struct {
    int payer;
    Outcome outcome;   /* with the repair */
    Findings findings; /* the repair, for the payer's hint */
} Excuse;

static const Excuse NO_EXCUSE = {.payer = NO_FUNCTION};

typedef struct {
    Judgement *judgement;
    const JudgeInput *input;
    size_t function_count;
    HintBuild built;
    Map constants;     /* the libraries with an edited constant */
    Outcome *outcomes; /* as the suite gives them */
    FunctionSet judged;
    Excuse *excuses;
    FunctionSet searched;
} Charges;

/* It is judged now if it was not selected. */
static const Outcome *outcome_of(Charges *charges, size_t function) {
    if (!set_has(charges->judged, function)) {
        charges->outcomes[function] =
            judge_function(charges->input, charges->judgement->log, function);
        charges->judged |= FUNCTION_BIT(function);
    }
    return &charges->outcomes[function];
}

/* The names of all the student's functions that run when this one is tested. */
static Strings code_reached(const Charges *charges, size_t function, FunctionSet stand_ins) {
    FunctionSet reached = functions_reached(charges->input, function) & ~stand_ins;
    Strings names = {0};
    for (size_t f = 0; f < charges->function_count; f++) {
        Strings own_code = charges->judgement->analysis->functions[f].own_code;
        for (size_t i = 0; (f == function || set_has(reached, f)) && i < own_code.count; i++) {
            strings_add_once(&names, own_code.items[i]);
        }
    }
    return names;
}

/* ---- Who pays ---- */

static bool fails_at_a_cost(Charges *charges, size_t function) {
    const Outcome *outcome = outcome_of(charges, function);
    Points points = function_points(charges->input, function, outcome);
    return verdict_is_failed_run(outcome->verdict) && points.score < points.max_score;
}

/* By what is known without another run. The parts of one main do not pay for each other. */
static bool could_pay(Charges *charges, size_t payer, size_t function) {
    const JudgeInput *input = charges->input;
    const CallSpec *calls = input->assignment->calls;
    bool is_unwritten =
        input->functions[payer].is_stub && !input->assignment->functions[payer].is_given;
    return !equal(calls[payer].symbol, calls[function].symbol) && !is_unwritten &&
           !set_has(input->rubric.skipped, payer) && input->rubric.points[payer] > 0 &&
           (!set_has(charges->judged, payer) || fails_at_a_cost(charges, payer));
}

/* The graded function in whose body the edit is, or NO_FUNCTION. */
static int holder_of(const Charges *charges, const Candidate *edit) {
    const Syntax *function = enclosing(edit->piece, SYNTAX_FUNCTION);
    if (function == NULL || edit->users.count > 1 || edit->place.file != function->code->file ||
        edit->place.line < node_line(function)) {
        return NO_FUNCTION;
    }
    return spec_function_index(charges->input->assignment, function->name->text);
}

/* The failing functions that run the edit, and would pay for it before `function` does. */
static FunctionSet payers_for(Charges *charges, size_t function, Candidate *edit) {
    int holder = holder_of(charges, edit);
    bool has_points = fails_at_a_cost(charges, function);
    bool is_as_handed_out = holder != NO_FUNCTION && charges->input->functions[holder].is_stub;
    if (is_as_handed_out || (holder == (int)function && has_points)) {
        return 0;
    }
    FunctionSet payers = 0;
    for (size_t f = 0; f < charges->function_count; f++) {
        bool comes_first = f < function || (int)f == holder || !has_points;
        if (comes_first && could_pay(charges, f, function) &&
            changes_any((Patch){&edit, 1}, code_reached(charges, f, 0)) &&
            fails_at_a_cost(charges, f) && can_be_searched(outcome_of(charges, f))) {
            payers |= FUNCTION_BIT(f);
        }
    }
    return payers;
}

/* ---- Trying a repair ---- */

/* Grades the function with the repair: with no stand-ins, or else with those that it had. */
static bool passes_with(Charges *charges, size_t function, Patch repair, Outcome *outcome) {
    const Outcome *before = outcome_of(charges, function);
    Experiment experiment = experiment_for(&charges->built, charges->input, function, before);
    experiment_begin(&experiment);
    Evaluation evaluation = evaluation_with(&experiment, repair);
    evaluation.stand_ins = 0;
    *outcome = evaluate_in_full(&evaluation);
    if (outcome->verdict != VERDICT_PASS && before->stand_ins != 0) {
        evaluation.stand_ins = before->stand_ins;
        *outcome = evaluate_in_full(&evaluation);
    }
    outcome->mistake_is_accepted = before->mistake_is_accepted;
    outcome->mistake = before->mistake_is_accepted ? before->mistake : NO_MISTAKE;
    return outcome->verdict == VERDICT_PASS && !outcome->lacks_answer &&
           !outcome->lacks_stand_ins && !outcome->is_unavailable[CHECKER_SANITIZERS] &&
           !outcome->is_unavailable[CHECKER_MEMCHECK];
}

/* A constant may reach a function through a type or another macro. */
static bool breaks_a_function(Charges *charges, Patch repair) {
    bool may_reach_all = repair.items[0]->edit == &CONSTANT_EDIT;
    for (size_t f = 0; f < charges->function_count; f++) {
        if (set_has(charges->input->rubric.skipped, f) ||
            !(may_reach_all || changes_any(repair, code_reached(charges, f, 0))) ||
            !outcome_of(charges, f)->has_right_answers) {
            continue;
        }
        Outcome passing = *outcome_of(charges, f);
        passing.verdict = VERDICT_PASS;
        Experiment experiment = experiment_for(&charges->built, charges->input, f, &passing);
        if (!is_repaired_by(&experiment, repair)) {
            return true;
        }
    }
    return false;
}

/* The holder, if the repair makes it pass. Otherwise the first that it makes pass, or NO_FUNCTION.
 */
static int payer_for(Charges *charges, size_t function, Patch repair) {
    FunctionSet payers = payers_for(charges, function, repair.items[0]);
    int holder = holder_of(charges, repair.items[0]);
    Outcome repaired;
    if (holder != NO_FUNCTION && set_has(payers, (size_t)holder) &&
        passes_with(charges, (size_t)holder, repair, &repaired)) {
        return holder;
    }
    for (size_t f = 0; f < charges->function_count; f++) {
        if (set_has(payers, f) && (int)f != holder && passes_with(charges, f, repair, &repaired)) {
            return (int)f;
        }
    }
    return NO_FUNCTION;
}

static Excuse excuse_by(Charges *charges, size_t function, Patch repair, Candidates unproven) {
    if (repair.count > 1 || charges->built.sanitized.folder == NULL) {
        return NO_EXCUSE;
    }
    Excuse excuse = {.payer = payer_for(charges, function, repair)};
    if (excuse.payer == NO_FUNCTION || !passes_with(charges, function, repair, &excuse.outcome) ||
        breaks_a_function(charges, repair)) {
        return NO_EXCUSE;
    }
    excuse.findings = choose_repair((Patches){&repair, 1}, unproven);
    return excuse;
}

/* ---- The search ---- */

/* The edits at one place for which another function might pay. */
static Candidates shared_candidates(Charges *charges, const Experiment *experiment) {
    size_t function = experiment->evaluation.function;
    Strings code = code_reached(charges, function, experiment->evaluation.stand_ins);
    Suspects suspects = {0};
    add_suspects(&suspects, experiment, code);
    Candidates reached = candidates_in(candidates_for(suspects), code);
    Candidates all = worth_trying(experiment, reached);
    Candidates shared = {0};
    FOR_EACH (Candidate *edit, all) {
        if (!edit->needs_company && !equal(edit->edit->kind, CONSTANT_EDIT.kind) &&
            payers_for(charges, function, edit) != 0) {
            edit->key = NULL; /* so that it is tried with no other */
            edit->slip = edit->rank;
            LIST_ADD(shared, edit);
        }
    }
    return shared;
}

static Excuse search_with(Charges *charges, size_t function, const Outcome *outcome) {
    HintBuild *built = &charges->built;
    if (!can_be_searched(outcome)) {
        return NO_EXCUSE;
    }
    Experiment experiment = experiment_for(built, charges->input, function, outcome);
    Candidates shared = shared_candidates(charges, &experiment);
    built->native =
        shared.count > 0 ? library_build(built, shared, CHECKER_NATIVE) : (VariantLibrary){0};
    if (built->native.folder == NULL) {
        return NO_EXCUSE;
    }
    experiment_begin(&experiment);
    Confirmed found = find_repairs(&experiment, built->native.candidates, 1);
    /* Of the edits on one line that repair this function, only some may repair the payer. */
    Patches repairs = found.repairs;
    for (size_t i = 0; i < found.unproven.count && repairs.count < MOST_REPAIRS_TRIED; i++) {
        Patch repair = {0};
        LIST_ADD(repair, found.unproven.items[i]);
        LIST_ADD(repairs, repair);
    }
    sanitize(built, repairs);
    Excuse excuse = NO_EXCUSE;
    for (size_t i = 0; i < repairs.count && excuse.payer == NO_FUNCTION; i++) {
        excuse = excuse_by(charges, function, repairs.items[i], found.unproven);
    }
    return excuse;
}

static Excuse search_constants(Charges *charges, size_t function) {
    HintBuild *built = &charges->built;
    const Outcome *outcome = outcome_of(charges, function);
    Candidates edits = constant_edits(built, code_reached(charges, function, 0));
    Excuse excuse = NO_EXCUSE;
    for (size_t i = 0; i < edits.count && excuse.payer == NO_FUNCTION; i++) {
        Candidate *edit = edits.items[i];
        if (payers_for(charges, function, edit) == 0) {
            continue;
        }
        Patch repair = {&edits.items[i], 1};
        built->native = constant_library(built->build, edit, CHECKER_NATIVE, &charges->constants);
        Experiment experiment = experiment_for(built, charges->input, function, outcome);
        experiment.evaluation.stand_ins = 0;
        Evaluation evaluation = evaluation_with(&experiment, repair);
        if (built->native.folder != NULL && evaluate_answers(&evaluation).has_right_answers) {
            built->sanitized =
                constant_library(built->build, edit, CHECKER_SANITIZERS, &charges->constants);
            excuse = excuse_by(charges, function, repair, (Candidates){0});
        }
    }
    return excuse;
}

static Excuse find_excuse(Charges *charges, size_t function) {
    const Outcome *outcome = outcome_of(charges, function);
    bool has_payer = false;
    for (size_t f = 0; f < charges->function_count; f++) {
        has_payer |= could_pay(charges, f, function);
    }
    if (!has_payer || !can_be_searched(outcome)) {
        return NO_EXCUSE;
    }
    Excuse excuse = search_with(charges, function, outcome);
    if (excuse.payer == NO_FUNCTION &&
        outcome->stand_ins != 0) { /* which may have replaced the bug */
        Outcome own = evaluate_with_mistakes(charges->input, function, 0);
        check_memory_once(charges->input, function, &own);
        excuse = search_with(charges, function, &own);
    }
    return excuse.payer != NO_FUNCTION ? excuse : search_constants(charges, function);
}

static const Excuse *excuse_of(Charges *charges, size_t function) {
    if (!set_has(charges->searched, function)) {
        charges->excuses[function] = find_excuse(charges, function);
        charges->searched |= FUNCTION_BIT(function);
    }
    return &charges->excuses[function];
}

/* Each of several functions may hold an edit that repairs them all. Then their excuses go round in
 * a circle, and the first of them pays. */
static bool is_pardoned(Charges *charges, size_t function) {
    int payer = excuse_of(charges, function)->payer;
    int next = payer;
    for (size_t step = 0; step < charges->function_count && next > (int)function; step++) {
        next = excuse_of(charges, (size_t)next)->payer;
    }
    return payer != NO_FUNCTION && next != (int)function;
}

/* ---- The verdicts ---- */

static Place place_repaired(const Excuse *excuse) {
    return excuse->findings.repair.items[0]->place;
}

static void pardon(Charges *charges, size_t function, Outcome outcome, FunctionSet payer) {
    outcome.paid_by = payer;
    award_credit(&outcome, &charges->input->functions[function], &charges->input->rubric);
    charges->judgement->outcomes[function] = outcome;
}

/* The payer's hint is this repair, which also clears the other functions that it was run with. */
static void tell_payer(Charges *charges, size_t function, const Excuse *excuse) {
    size_t payer = (size_t)excuse->payer;
    if (!set_has(charges->input->selected, payer) || is_pardoned(charges, payer)) {
        return;
    }
    Outcome *outcome = &charges->judgement->outcomes[payer];
    outcome->unreplaced = 0;
    outcome->may_be_right = false;
    outcome->may_be_layout = false;
    Findings *findings = &charges->judgement->evidence[payer].findings;
    if (charges->input->rubric.has_no_hints) {
        return;
    }
    if (findings->repair.count == 0) {
        *findings = excuse->findings;
    }
    if (is_same_place(findings->repair.items[0]->place, place_repaired(excuse))) {
        findings->shared_with |= FUNCTION_BIT(function);
    }
}

/* The failing functions that the report speaks of: those selected, and those that they ran with. */
static FunctionSet functions_to_settle(Charges *charges) {
    const JudgeInput *input = charges->input;
    FunctionSet functions = 0;
    for (size_t f = 0; f < charges->function_count; f++) {
        const Outcome *outcome = &charges->outcomes[f];
        if (set_has(input->selected, f) && verdict_is_failed_run(outcome->verdict) &&
            (!input->assignment->functions[f].is_given || fails_at_a_cost(charges, f))) {
            functions |= FUNCTION_BIT(f) | outcome->unreplaced;
        }
    }
    return functions & ~input->rubric.skipped;
}

/* Where hidden cases are concealed, the grading with them has decided who is pardoned. The line
 * comes only from a search without them. */
static void settle(Charges *charges, size_t function) {
    const Judgement *judgement = charges->judgement;
    bool is_selected = set_has(charges->input->selected, function);
    bool is_decided = is_selected && judgement->graded != judgement->outcomes;
    FunctionSet decided_payer = is_decided ? judgement->graded[function].paid_by : 0;
    if (is_decided && decided_payer == 0) {
        return;
    }
    if (is_pardoned(charges, function)) {
        Excuse *excuse = &charges->excuses[function];
        excuse->outcome.right_once_fixed = place_repaired(excuse);
        tell_payer(charges, function, excuse);
        if (is_selected) {
            pardon(charges, function, excuse->outcome, FUNCTION_BIT(excuse->payer));
        }
    } else if (is_decided) {
        pardon(charges, function, outcome_without_running(VERDICT_PASS), decided_payer);
    }
}

void charge_each_repair_once(Judgement *judgement) {
    const JudgeInput *input = judgement->input;
    size_t count = input->assignment->function_count;
    Charges charges = {judgement,
                       input,
                       count,
                       .built.build = judgement->analysis->build,
                       .outcomes = allocate(count * sizeof(Outcome)),
                       .judged = input->selected,
                       .excuses = allocate(count * sizeof(Excuse))};
    for (size_t f = 0; f < count; f++) {
        charges.outcomes[f] = judgement->outcomes[f];
    }
    judgement->evidence = allocate(count * sizeof *judgement->evidence);
    FunctionSet unsettled = functions_to_settle(&charges);
    for (size_t f = 0; f < count; f++) {
        if (set_has(unsettled, f)) {
            settle(&charges, f);
        }
    }
}
