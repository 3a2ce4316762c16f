/* Finds what can be observed of a failing function for which there is no repair: the parameters
 * that it ignores, what it prints, and another way to call it in which all its answers are right.
 */
#include "diagnose/hint/internal.h"

#include <string.h>
#include <sys/param.h>

enum {
    FEWEST_CASES = 3,     /* that could be right in another way by chance */
    FEWEST_WITNESSES = 8, /* pairs of cases that show that a parameter matters */
    MOST_CASES_COMPARED = 200000,
    MOST_EXCHANGES = 28,
    MOST_FULL_RUNS = 4,
    SCREENED_CASES = 32,
    MOST_PRINTOUTS = 12,
};

/* ---- Parameters that it ignores ---- */

/* A stub's `(void)row;` reads nothing, and neither does `row = 0` or `sizeof row`. */
static bool is_read(const Syntax *use) {
    const Syntax *parent = with_parentheses(use)->parent;
    bool is_hushed =
        is_kind(parent, SYNTAX_CAST) && is_kind(parent->parent, SYNTAX_EXPRESSION_STATEMENT);
    bool is_stored = is_operator(parent, SYNTAX_ASSIGNMENT, "=") && use->part == PART_LEFT;
    return !is_hushed && !is_stored && !is_kind(parent, SYNTAX_SIZEOF);
}

/* The parser does not look into macros. */
static bool is_in_a_macro(const Build *build, const char *name) {
    FOR_EACH (const SourceFile *file, build->files.files) {
        if (outline_macro_mentions(&file->outline, name)) {
            return true;
        }
    }
    return false;
}

/* The names that the student gave them. */
static Strings unread_parameters(const Build *build, const CallSpec *call) {
    Strings unread = {0};
    const Syntax *function = parsed_function(&(HintBuild){.build = build}, call->name);
    if (function == NULL || function->name->parameters.count != passed_count(call)) {
        return unread;
    }
    for (size_t i = 0; i < passed_count(call); i++) {
        const Name *name = function->name->parameters.items[i];
        bool is_output = is_written(&call->parameters[i]);
        if (!is_output && !any_node(uses_of(part_of(function, PART_BODY), name), is_read) &&
            !is_in_a_macro(build, name->text)) {
            strings_add(&unread, name->text);
        }
    }
    return unread;
}

static uint64_t hash_of_other_arguments(const CaseView *view, size_t parameter) {
    uint64_t hash = HASH_START;
    for (size_t i = 0; i < view->call->parameter_count; i++) {
        Value argument = i == parameter ? (Value){0} : view->arguments[i];
        hash = hash_bytes(hash, &argument.size, sizeof argument.size);
        hash = hash_bytes(hash, argument.bytes, argument.size);
    }
    return hash;
}

/* Whether cases that differ only in that parameter always get one answer, though they should not.
 */
static bool makes_no_difference(const JudgeInput *input, size_t function, const Outcome *outcome,
                                size_t parameter) {
    const Answers *answers = &outcome->answers;
    Map groups = {0};
    LIST(size_t) firsts = {0}; /* of each group */
    size_t witnesses = 0;
    for (size_t i = 0; i < answers->count; i++) {
        CaseView view;
        case_view(input->cases, function, i, &view);
        if (view.call->driver_source != NULL) {
            continue;
        }
        uint64_t key = hash_of_other_arguments(&view, parameter);
        size_t group = map_add_bytes(&groups, &key, sizeof key);
        if (group == firsts.count) {
            LIST_ADD(firsts, i);
        }
        size_t first = firsts.items[group];
        if (!values_are_identical(answers_record(answers, i), answers_record(answers, first))) {
            return false;
        }
        witnesses += outcome->is_wrong[i] != outcome->is_wrong[first];
    }
    return witnesses >= FEWEST_WITNESSES;
}

/* It finds one that is overwritten before it is read, or passed to a helper that ignores it. */
static Strings idle_parameters(const JudgeInput *input, size_t function, const Outcome *outcome) {
    const CallSpec *call = &input->assignment->calls[function];
    Strings idle = {0};
    for (size_t i = 0; i < passed_count(call) && outcome->answers.count <= MOST_CASES_COMPARED;
         i++) {
        MemoryMark *mark = memory_mark();
        bool is_idle = makes_no_difference(input, function, outcome, i);
        memory_release(mark);
        if (is_idle) {
            strings_add(&idle, call->parameters[i].name);
        }
    }
    return idle;
}

/* ---- Other ways to call it ---- */

typedef struct {
    Evaluation graded;
    const AssignmentCases *screen; /* the case shown, and a few more */
    size_t full_runs_left;         /* a call that hangs takes them all */
} Trials;

static bool answers_are_right(Trials *trials, const Evaluation *evaluation) {
    MemoryMark *mark = memory_mark();
    Outcome outcome = evaluate_answers(evaluation);
    memory_release(mark);
    if (outcome.verdict == VERDICT_TIMEOUT) {
        trials->full_runs_left = 0;
    }
    return outcome.has_right_answers;
}

static bool passes(Trials *trials, OtherCall way) {
    JudgeInput input = *trials->graded.input;
    input.cases = trials->screen;
    input.setup.junk = way.is_zeroed ? 0 : input.setup.junk;
    KnownMistake exchange = {.swapped = {way.exchanged[0], way.exchanged[1]}};
    Evaluation evaluation = trials->graded;
    evaluation.input = &input;
    evaluation.mistake = &exchange;
    if (trials->full_runs_left == 0 || !answers_are_right(trials, &evaluation)) {
        return false;
    }
    trials->full_runs_left--;
    input.cases = trials->graded.input->cases;
    return answers_are_right(trials, &evaluation);
}

static bool can_change_places(const ValueSpec *a, const ValueSpec *b) {
    if (is_integer_value(a) || is_integer_value(b)) {
        return is_integer_value(a) && is_integer_value(b);
    }
    return (a->passing == BY_VALUE) == (b->passing == BY_VALUE) && a->type->kind == b->type->kind &&
           a->type->size == b->type->size;
}

/* Zeros also fill the stack, so Memcheck must have shown that no local variable gains by them. */
static bool may_need_zeros(const CallSpec *call, const Outcome *outcome) {
    bool has_output = false;
    for (size_t i = 0; i < passed_count(call); i++) {
        has_output |= call->parameters[i].passing == POINTER_OUT;
    }
    bool is_clean = outcome->verdict == VERDICT_WRONG && outcome->checked[CHECKER_MEMCHECK] > 0;
    return has_output && (is_clean || outcome->error.buffer != 0);
}

/* The simplest first. */
static OtherCall find_other_call(Trials *trials, const CallSpec *call, const Outcome *outcome) {
    LIST(OtherCall) ways = {0};
    LIST_ADD(ways, (OtherCall){0});
    for (size_t b = 1; b < passed_count(call); b++) {
        for (size_t a = 0; a < b && ways.count <= MOST_EXCHANGES; a++) {
            if (can_change_places(&call->parameters[a], &call->parameters[b])) {
                LIST_ADD(ways, (OtherCall){.exchanged = {a, b}});
            }
        }
    }
    size_t count = may_need_zeros(call, outcome) ? 2 * ways.count : ways.count;
    for (size_t i = 1; i < count; i++) {
        OtherCall way = ways.items[i % ways.count];
        way.is_zeroed = i >= ways.count;
        if (passes(trials, way)) {
            return way;
        }
    }
    return (OtherCall){0};
}

static const AssignmentCases *screen_of(const JudgeInput *input, size_t function, size_t shown) {
    size_t all = case_count(input, function);
    Selection spread = {0, all, MIN(all, SCREENED_CASES)};
    size_t indexes[1 + SCREENED_CASES] = {shown};
    for (size_t i = 0; i < spread.taken; i++) {
        indexes[1 + i] = selected_case(spread, i);
    }
    return cases_subset(input->cases, function, indexes, 1 + spread.taken);
}

static void add_printouts(Facts *facts, const Evaluation *evaluation) {
    ProbeRequest request = evaluation_request(evaluation);
    Selection spread = request.selection;
    spread.taken = MIN(spread.count, MOST_PRINTOUTS);
    request.shows_output = true;
    for (size_t i = 0; i < spread.taken; i++) {
        request.selection = select_cases(selected_case(spread, i), 1);
        ProbeResult result = probe_run(&evaluation->input->setup, &request);
        if (result.ending != ENDING_FINISHED) {
            return;
        }
        LIST_ADD(facts->printouts, (Printout){request.selection.first, result.output});
    }
}

Facts find_facts(const Judgement *judgement, size_t function) {
    const JudgeInput *input = judgement->input;
    const Outcome *outcome = &judgement->outcomes[function];
    const CallSpec *call = &input->assignment->calls[function];
    Facts facts = {0};
    bool has_a_cause = outcome->mistake != NO_MISTAKE || outcome->read_input;
    if (has_a_cause || call->is_run || outcome->failed == 0 || outcome->shown == NO_CASE ||
        outcome->verdict == VERDICT_TIMEOUT || outcome->may_be_right) {
        return facts;
    }
    if (outcome->verdict == VERDICT_WRONG) {
        facts.unread = unread_parameters(judgement->analysis->build, call);
    }
    /* Beside a repair of several edits, that one fact may say what they have in common. */
    if (call->property != NULL || judgement->evidence[function].findings.repair.count > 0) {
        return facts;
    }
    if (outcome->verdict == VERDICT_WRONG && facts.unread.count == 0) {
        facts.idle = idle_parameters(input, function, outcome);
    }
    Evaluation graded = evaluation_of(input, function, outcome);
    if (outcome->verdict == VERDICT_WRONG && !call->prints &&
        judgement->evidence[function].printed.size > 0) {
        add_printouts(&facts, &graded);
    }
    if (case_count(input, function) >= FEWEST_CASES) {
        Trials trials = {graded, screen_of(input, function, outcome->shown), MOST_FULL_RUNS};
        facts.right_way = find_other_call(&trials, call, outcome);
    }
    return facts;
}
