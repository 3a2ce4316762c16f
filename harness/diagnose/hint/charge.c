/* One repair, one charge. If one edit makes several functions pass under all three checkers, it is
 * one bug, and one of them pays: the one that holds the edit, or else the first with points.
 *
 * This reaches where stand-ins cannot: a struct or a layout of the student's own, and their
 * helpers, macros and tables. Each function is decided by a search of its own, so what is selected
 * changes no verdict. */
#include "diagnose/hint/internal.h"

#include <unistd.h>

typedef struct {
    const Analysis *analysis;
    const JudgeInput *input;
    size_t function_count;
    HintBuild built;
    Outcome *outcomes; /* as the suite gave them */
    FunctionSet judged;
    OutcomeLog log;
} Charges;

/* A function's failure, put down to another. */
typedef struct {
    bool exists;
    size_t payer;
    Outcome outcome; /* with the repair */
} Excuse;

/* It is judged now if it was not selected. */
static const Outcome *outcome_of(Charges *charges, size_t function) {
    if (!set_has(charges->judged, function)) {
        charges->outcomes[function] = judge_function(charges->input, charges->log, function);
        charges->judged |= FUNCTION_BIT(function);
    }
    return &charges->outcomes[function];
}

static const char *symbol_of(const Charges *charges, size_t function) {
    return charges->input->assignment->calls[function].symbol;
}

/* The names of all the student's functions that run when this one is tested. */
static Strings code_reached(const Charges *charges, size_t function) {
    FunctionSet reached = functions_reached(charges->input, function) | FUNCTION_BIT(function);
    Strings names = {0};
    for (size_t f = 0; f < charges->function_count; f++) {
        for (size_t i = 0;
             set_has(reached, f) && i < charges->analysis->functions[f].own_code.count; i++) {
            strings_add_once(&names, charges->analysis->functions[f].own_code.items[i]);
        }
    }
    return names;
}

/* Whether it may fail, and pay for `function`. The parts of one main do not pay for each other. */
static bool could_pay(const Charges *charges, size_t payer, size_t function) {
    const JudgeInput *input = charges->input;
    const FunctionInput *analysed = &input->functions[payer];
    bool is_known = set_has(charges->judged, payer);
    return payer != function && !set_has(input->rubric.skipped, payer) &&
           input->rubric.points[payer] > 0 && analysed->not_runnable == VERDICT_PASS &&
           (!analysed->is_stub || input->assignment->functions[payer].is_given) &&
           !equal(symbol_of(charges, payer), symbol_of(charges, function)) &&
           (!is_known || verdict_is_failed_run(charges->outcomes[payer].verdict));
}

/* The graded function in whose body the edit is, or -1. A macro has its place outside them all. */
static int holder_of(const Charges *charges, const Candidate *edit) {
    const Syntax *function = enclosing(edit->piece, SYNTAX_FUNCTION);
    if (function == NULL || edit->users.count > 1 || edit->place.file != function->code->file ||
        edit->place.line < node_line(function)) {
        return -1;
    }
    return spec_function_index(charges->input->assignment, function->name->text);
}

/* The edits, outside its own body, of code that a function which could pay runs too. */
static Candidates shared_candidates(Charges *charges, const Experiment *experiment) {
    size_t function = experiment->evaluation.function;
    Strings others = {0};
    for (size_t f = 0; f < charges->function_count; f++) {
        if (could_pay(charges, f, function)) {
            strings_add_all(&others, code_reached(charges, f));
        }
    }
    Strings own = code_reached(charges, function);
    Suspects suspects = {0};
    add_suspects(&suspects, experiment, others.count > 0 ? own : (Strings){0});
    Candidates all = worth_trying(experiment, candidates_for(suspects), own);
    Candidates shared = {0};
    FOR_EACH (Candidate *candidate, all) {
        if (holder_of(charges, candidate) != (int)function && !candidate->needs_company &&
            changes_any((Patch){&candidate, 1}, others)) {
            candidate->key = NULL; /* one edit, at one place */
            candidate->weight =
                candidate->weight == WEIGHT_DERIVED ? WEIGHT_USUAL : candidate->weight;
            LIST_ADD(shared, candidate);
        }
    }
    return shared;
}

/* Grades the function with the repair: with the stand-ins that it had, or else with none. */
static bool passes_with(Charges *charges, size_t function, Patch repair, Outcome *outcome) {
    Experiment experiment =
        experiment_for(&charges->built, charges->input, function, outcome_of(charges, function));
    experiment_begin(&experiment);
    sanitize(&charges->built, (Patches){&repair, 1});
    Evaluation evaluation = evaluation_with(&experiment, repair);
    *outcome = evaluate_in_full(&evaluation);
    if (outcome->verdict != VERDICT_PASS && evaluation.stand_ins != 0) {
        evaluation.stand_ins = 0;
        *outcome = evaluate_in_full(&evaluation);
    }
    outcome->mistake = evaluation.mistake != NULL ? experiment.outcome->mistake : NO_MISTAKE;
    outcome->mistake_is_accepted = evaluation.mistake != NULL;
    return outcome->verdict == VERDICT_PASS && !outcome->lacks_answer &&
           !outcome->lacks_stand_ins && !outcome->is_unavailable[CHECKER_SANITIZERS] &&
           !outcome->is_unavailable[CHECKER_MEMCHECK];
}

static bool breaks_a_function(Charges *charges, Patch repair) {
    for (size_t f = 0; f < charges->function_count; f++) {
        if (set_has(charges->input->rubric.skipped, f) ||
            !changes_any(repair, code_reached(charges, f)) ||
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

static bool pays_for(Charges *charges, size_t payer, size_t function, Patch repair) {
    if (!could_pay(charges, payer, function) ||
        !changes_any(repair, code_reached(charges, payer))) {
        return false;
    }
    const Outcome *before = outcome_of(charges, payer);
    Points points = function_points(charges->input, payer, before);
    Outcome repaired;
    return verdict_is_failed_run(before->verdict) && points.score < points.max_score &&
           !is_too_slow_to_search(before) && passes_with(charges, payer, repair, &repaired);
}

/* The holder, if it fails and the repair makes it pass. Otherwise the first such function. */
static Excuse excuse_by(Charges *charges, size_t function, Patch repair) {
    int holder = holder_of(charges, repair.items[0]);
    Excuse excuse = {.payer = (size_t)holder};
    if (holder < 0 || !pays_for(charges, excuse.payer, function, repair)) {
        excuse.payer = 0;
        while (excuse.payer < function && !pays_for(charges, excuse.payer, function, repair)) {
            excuse.payer++;
        }
    }
    excuse.exists = excuse.payer != function &&
                    passes_with(charges, function, repair, &excuse.outcome) &&
                    !breaks_a_function(charges, repair);
    excuse.outcome.right_once_fixed = repair.items[0]->place;
    return excuse;
}

static Excuse search_with(Charges *charges, size_t function, const Outcome *outcome) {
    Experiment experiment = experiment_for(&charges->built, charges->input, function, outcome);
    if (!verdict_is_failed_run(outcome->verdict) || is_too_slow_to_search(outcome)) {
        return (Excuse){0};
    }
    experiment_begin(&experiment);
    Confirmed found = find_repairs(&experiment, charges->built.native.candidates, 1);
    Excuse excuse = {0};
    for (size_t i = 0; i < found.repairs.count && !excuse.exists; i++) {
        excuse = excuse_by(charges, function, found.repairs.items[i]);
    }
    return excuse;
}

static Excuse find_excuse(Charges *charges, size_t function) {
    const Outcome *outcome = outcome_of(charges, function);
    Experiment experiment = experiment_for(&charges->built, charges->input, function, outcome);
    Candidates shared = shared_candidates(charges, &experiment);
    if (shared.count == 0 || is_too_slow_to_search(outcome)) {
        return (Excuse){0};
    }
    charges->built.native = library_build(&charges->built, shared, CHECKER_NATIVE);
    if (charges->built.native.folder == NULL) {
        return (Excuse){0};
    }
    Excuse excuse = search_with(charges, function, outcome);
    if (!excuse.exists && outcome->stand_ins != 0) { /* which may have replaced the faulty code */
        Outcome own = evaluate_with_mistakes(charges->input, function, 0);
        check_memory_once(charges->input, function, &own);
        excuse = search_with(charges, function, &own);
    }
    /* Either of two functions may hold an edit that repairs both. Then the earlier pays. */
    if (excuse.exists && excuse.payer > function && find_excuse(charges, excuse.payer).exists) {
        return (Excuse){0};
    }
    return excuse;
}

void charge_each_repair_once(Judgement *judgement) {
    const JudgeInput *input = judgement->input;
    size_t count = input->assignment->function_count;
    Charges charges = {judgement->analysis,
                       input,
                       count,
                       .built.build = judgement->analysis->build,
                       .outcomes = allocate(count * sizeof(Outcome)),
                       .judged = input->selected,
                       .log = outcome_log_create()};
    for (size_t f = 0; f < count; f++) {
        charges.outcomes[f] = judgement->outcomes[f];
    }
    for (size_t f = 0; f < count; f++) {
        if (!set_has(input->selected, f) || !verdict_is_failed_run(charges.outcomes[f].verdict)) {
            continue;
        }
        Excuse excuse = find_excuse(&charges, f);
        if (excuse.exists) {
            award_credit(&excuse.outcome, &input->functions[f], &input->rubric);
            judgement->outcomes[f] = excuse.outcome;
        }
    }
    close(charges.log.descriptor);
}
