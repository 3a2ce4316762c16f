/* Where a failing call goes: the loop that it stays in, the lines that it skips, and its return. */
#include "diagnose/hint/internal.h"

enum { MOST_VARIABLES_TRIED = 8 };

static const Syntax *definition_of(const Experiment *experiment) {
    return parsed_function(experiment->built, experiment_call(experiment)->symbol);
}

/* Even if the function has a second mistake, one candidate for each variable can tell which of
 * them Memcheck means. */
static const Candidate *find_first_value(Experiment *experiment, Candidates candidates) {
    CaseList shown = shown_case_and(experiment, 0);
    const Syntax *last_piece = NULL;
    size_t tried = 0;
    FOR_EACH (Candidate *candidate, candidates) {
        if (!equal(candidate->edit->kind, "uninitialised-variable") ||
            candidate->piece == last_piece || tried == MOST_VARIABLES_TRIED) {
            continue;
        }
        last_piece = candidate->piece;
        tried++;
        if (experiment_is_clean(experiment, (Patch){&candidate, 1}, shown, CHECKER_MEMCHECK)) {
            bool was_clean = experiment_is_clean(experiment, (Patch){0}, shown, CHECKER_MEMCHECK);
            return was_clean ? NULL : candidate;
        }
    }
    return NULL;
}

/* Gives up at each statement that sets a variable which is declared with no value. */
static void watch_stores(Proposer *proposer, const Syntax *node) {
    Nodes stores = is_local(node) ? branches_that_set(node->name) : (Nodes){0};
    Candidate *candidate = stores.count > 0 ? offer_at(proposer, node) : NULL;
    FOR_EACH (const Syntax *store, stores) {
        splice_beside(candidate, SLOT_BEFORE, store, "tttgrade_give_up(TTTGRADE_NO_LOOP);");
    }
}

const Edit WATCHING_EDITS[] = {
    {"watch-stores", watch_stores, .only_for = SYMPTOM_UNINITIALISED},
    {0},
};

static Nodes find_skipped_stores(Experiment *experiment, Candidates candidates,
                                 const Syntax *declarator) {
    FOR_EACH (Candidate *watcher, candidates) {
        if (watcher->edit == WATCHING_EDITS && watcher->piece == declarator) {
            CaseList shown = shown_case_and(experiment, 0);
            bool runs_one = experiment_run(experiment, (Patch){&watcher, 1}, shown).note != 0;
            return runs_one ? (Nodes){0} : branches_that_set(declarator->name);
        }
    }
    return (Nodes){0};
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

/* The return at which the failing call ends shows which way through the function needs more
 * thought. It must have several returns, and answer by its result alone. */
static const Syntax *find_last_return(Experiment *experiment) {
    const Outcome *outcome = experiment->outcome;
    const Syntax *function = definition_of(experiment);
    if (outcome->verdict != VERDICT_WRONG || outcome->ending != ENDING_FINISHED ||
        outcome->shown == NO_CASE || function == NULL ||
        nodes_of_kind(function, SYNTAX_RETURN).count < 2 ||
        !answers_by_its_result(experiment->evaluation.input->assignment,
                               experiment->evaluation.function)) {
        return NULL;
    }
    const Version *stopping = &(Version){.setting = {SWITCH_FOR_RETURNS, 1}};
    Candidate *watcher = &(Candidate){.versions = {&stopping, 1}};
    int note = experiment_run(experiment, (Patch){&watcher, 1}, shown_case_and(experiment, 0)).note;
    Nodes returns = nodes_of_note(experiment->built, note, is_return);
    return returns.count == 1 && node_contains(function, returns.items[0]) ? returns.items[0]
                                                                           : NULL;
}

void find_facts_by_running(Experiment *experiment, Candidates candidates, Findings *findings) {
    const Outcome *outcome = experiment->outcome;
    experiment_begin(experiment);
    if (outcome->verdict == VERDICT_TIMEOUT && outcome->shown != NO_CASE) {
        /* Of several loops whose heads are on the line, the first is the outermost. */
        Nodes loops = nodes_of_note(experiment->built, experiment->endless_note, is_loop);
        findings->endless_loop = loops.count > 0 ? loops.items[0] : NULL;
    }
    if (findings->repair.count > 0) {
        return;
    }
    if (experiment->symptom == SYMPTOM_UNINITIALISED) {
        findings->first_value = find_first_value(experiment, candidates);
    }
    if (findings->first_value != NULL) {
        findings->skipped_stores =
            find_skipped_stores(experiment, candidates, findings->first_value->piece);
    }
    findings->last_return = find_last_return(experiment);
}

/* A full stack whose last calls repeat. Where it ran out varies, so their order is not used. */
static void find_cycle(const Experiment *experiment, const Analysis *analysis, Findings *findings) {
    const Outcome *outcome = experiment->outcome;
    const DebugInfo *debug = &analysis->debug;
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
                findings->cycle = cycle;
                findings->cycle_call = place;
            }
            return;
        }
        strings_add(&cycle, caller->name);
        bool is_own = strings_contain(
            &analysis->functions[experiment->evaluation.function].own_code, caller->name);
        if (is_own && (place.file == NULL || call.line < place.line)) {
            place = call;
        }
    }
}

/* The stub's own return, left above the student's code. One above nothing but another return, which
 * is the stub's left below, does no harm. */
static const Syntax *find_early_return(const Experiment *experiment) {
    const Syntax *definition = definition_of(experiment);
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

void find_facts_by_reading(const Experiment *experiment, const Analysis *analysis,
                           Findings *findings) {
    find_cycle(experiment, analysis, findings);
    findings->early_return = find_early_return(experiment);
}
