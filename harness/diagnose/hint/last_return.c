#include "diagnose/hint/last_return.h"

#include "run/run.h"

typedef enum { RIGHT_CASES, WRONG_CASES } Which;

static CaseList cases_that_are(const Outcome *outcome, Which which) {
    CaseList cases = {0};
    for (size_t i = 0; i < outcome->answers.count; i++) {
        if (outcome->is_wrong[i] == (which == WRONG_CASES)) {
            LIST_ADD(cases, i);
        }
    }
    return cases;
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

static bool every_call_returned(const Answers *answers) {
    for (size_t i = 0; i < answers->count; i++) {
        if (answers_ending(answers, i) != CALL_RETURNED) {
            return false;
        }
    }
    return true;
}

static size_t count_returns(const Syntax *function) {
    Nodes nodes = nodes_in(function);
    size_t count = 0;
    for (size_t i = 0; i < nodes.count; i++) {
        count += nodes.items[i]->kind == SYNTAX_RETURN;
    }
    return count;
}

static VariantResult run(Target *target, int variant, CaseList cases) {
    return experiment_run(&target->experiment, (uint32_t)variant, cases, CHECKER_NATIVE);
}

LastReturn find_last_return(Target *target, Libraries *libraries) {
    const Outcome *outcome = target->outcome;
    const Evaluation *evaluation = &target->experiment.evaluation;
    const AssignmentSpec *assignment = evaluation->input->assignment;
    const Syntax *function =
        parsed_function(&libraries->parsed, assignment->functions[evaluation->function].name);
    if (outcome->verdict != VERDICT_WRONG || outcome->ending != ENDING_FINISHED ||
        outcome->shown == NO_CASE || function == NULL || count_returns(function) < 2 ||
        !answers_by_its_result(assignment, evaluation->function) ||
        !every_call_returned(&outcome->answers)) {
        return (LastReturn){0};
    }

    target_begin(target, libraries);
    target_allow_full_run(target);
    CaseList shown = cases_spread(&target->experiment, outcome->shown, 0);
    int note = run(target, variant_stopping_anywhere(), shown).note;
    const Syntax *statement = library_return(&libraries->parsed, &libraries->native, note);
    if (statement == NULL || !node_contains(function, statement)) {
        return (LastReturn){0};
    }

    CaseList wrong = cases_that_are(outcome, WRONG_CASES);
    CaseList right = cases_that_are(outcome, RIGHT_CASES);
    return (LastReturn){
        .statement = statement,
        .ends_every_failure = run(target, variant_stopping_except_at(note), wrong).has_finished,
        .is_right_elsewhere =
            right.count > 0 && run(target, variant_stopping_at(note), right).note == note};
}
