/* Holds the answers that a function gave to the rows of the tables, or to its property. */
#include "judge/internal.h"

#include <stdio.h>
#include <string.h>

/* The call as checks.c sees it. Each value is an aligned copy, at which `observed` now points. */
static CheckedCall for_checks(const CaseView *view, const char *board, Observed *observed) {
    const CallSpec *spec = view->call;
    void **argument = allocate(2 * spec->parameter_count * sizeof *argument);
    void **after = argument + spec->parameter_count;
    CheckedCall call = {board, argument, .after = after};
    for (size_t i = 0; i < spec->parameter_count; i++) {
        argument[i] = (void *)view->arguments[i].bytes;
    }
    for (size_t i = 0; i < spec->answer_count; i++) {
        const ValueSpec *answer = spec->answers[i];
        Value *value = &observed->answers[i];
        size_t size = answer->passing ? declared_buffer_size(spec, answer, view->arguments) : 0;
        void *copy = value_copy(*value, size);
        value->bytes = copy;
        if (answer == &PRINTED_TEXT) {
            call.printed = copy;
            call.printed_size = value->size;
        } else if (answer == &spec->result) {
            call.result = copy;
        } else if (is_parameter(spec, answer)) {
            after[answer - spec->parameters] = copy;
        }
    }
    return call;
}

/* Returns false if the answer is not of the kind that the mistake gives. */
static bool restate_answer(const KnownMistake *mistake, const CaseView *view, Observed *observed) {
    CheckedCall call = for_checks(view, NULL, observed);
    int64_t before = 0;
    const TypeSpec *type = view->call->result.type;
    bool returns_integer = call.result != NULL && is_integer_value(&view->call->result);
    if (returns_integer) {
        before = *(int64_t *)call.result;
    }
    bool fits = mistake->restate_answer(&call);
    if (returns_integer && *(int64_t *)call.result != before) { /* it wrote only the low bytes */
        *(int64_t *)call.result = integer_as(type, integer_at(type, call.result));
    }
    return fits;
}

static bool result_is_accepted(const CaseView *view, Value result) {
    for (size_t i = view->call->answer_count; i < view->answer_count; i++) {
        if (values_are_identical(case_expected(view, i), result)) {
            return true;
        }
    }
    return false;
}

static bool answers_match_row(const CaseView *view, const Observed *observed) {
    const CallSpec *call = view->call;
    for (size_t i = 0; i < call->answer_count; i++) {
        Value actual = observed->answers[i];
        bool is_right = case_accepts(view, i, actual);
        if (!is_right && !(i == 0 && result_is_accepted(view, actual))) {
            return false;
        }
    }
    return true;
}

static bool call_is_right(const CaseView *view, const KnownMistake *mistake, Observed *observed) {
    if (observed->ending != CALL_RETURNED || observed->changed_parameter >= 0) {
        return false;
    }
    if (view->call->property != NULL) {
        return true; /* check_properties decides */
    }
    if (mistake == NULL || mistake->restate_answer == NULL || view->call->driver_source != NULL) {
        return answers_match_row(view, observed);
    }
    MemoryMark *mark = memory_mark();
    bool is_right = restate_answer(mistake, view, observed) && answers_match_row(view, observed);
    memory_release(mark);
    return is_right;
}

/* Gives one property all the calls of its kind. Returns what is wrong with them together. */
static const char *check_property(const AssignmentCases *cases, const CallSpec *spec,
                                  const KnownMistake *mistake, const Answers *answers,
                                  const char **reasons) {
    CheckedCall *calls = allocate(answers->count * sizeof *calls);
    size_t *indexes = allocate(answers->count * sizeof *indexes);
    size_t count = 0;
    for (size_t i = 0; i < answers->count; i++) {
        CaseView view;
        case_view(cases, spec->function, i, &view);
        if (view.call != spec) {
            continue;
        }
        Observed observed;
        answers_read(answers, i, &view, &observed);
        if (mistake && mistake->restate_answer && spec->driver_source == NULL &&
            !restate_answer(mistake, &view, &observed)) {
            reasons[i] = "";
        }
        const char *board = row_text(cases, case_row(cases, spec->function, i)->board);
        calls[count] = for_checks(&view, board, &observed);
        indexes[count++] = i;
    }
    if (count == 0) {
        return NULL;
    }

    const char **own_reasons = allocate(count * sizeof *own_reasons);
    const char *together = spec->property(calls, count, own_reasons);
    for (size_t i = 0; i < count; i++) {
        if (own_reasons[i] != NULL) {
            reasons[indexes[i]] = own_reasons[i];
        }
    }
    return together;
}

typedef struct {
    const char **each;    /* for each case: what is wrong with it, or NULL. NULL with no property */
    const char *together; /* what is wrong with the calls together, or NULL */
    bool needs_closer_look;
} Reasons;

/* A property needs every call, so it is not asked about a run that stopped. */
static Reasons check_properties(const AssignmentCases *cases, size_t function,
                                const KnownMistake *mistake, const Outcome *outcome) {
    const AssignmentSpec *assignment = cases->assignment;
    Reasons reasons = {0};
    for (size_t i = 0; i < assignment->call_count && outcome->ending == ENDING_FINISHED; i++) {
        const CallSpec *spec = &assignment->calls[i];
        if (spec->function != function || spec->property == NULL) {
            continue;
        }
        if (reasons.each == NULL) {
            reasons.each = allocate(outcome->answers.count * sizeof *reasons.each);
        }
        const char *together =
            check_property(cases, spec, mistake, &outcome->answers, reasons.each);
        if (together == LOOK_CLOSER) {
            reasons.needs_closer_look = true;
        } else if (reasons.together == NULL) {
            reasons.together = together;
        }
    }
    return reasons;
}

/* How much there is to take in: the pieces on its board, or else the bytes of its arguments.
 * A hidden case counts as larger than any other, since the student can run those. */
static size_t size_of_case(const AssignmentCases *cases, size_t function, size_t index,
                           const CaseView *view) {
    const FunctionCases *own = &cases->functions[function];
    size_t size = index >= own->count - own->hidden_count ? SIZE_MAX / 2 : 0;
    const char *board = row_text(cases, case_row(cases, function, index)->board);
    if (board != NULL) {
        return size + board_piece_count(board);
    }
    for (size_t i = 0; i < view->call->parameter_count; i++) {
        if (view->call->parameters[i].passing != BY_VALUE) {
            size += view->arguments[i].size;
        }
    }
    return size;
}

void compare_answers(const AssignmentCases *cases, size_t function, const KnownMistake *mistake,
                     Outcome *outcome) {
    const Answers *answers = &outcome->answers;
    Reasons reasons = check_properties(cases, function, mistake, outcome);
    const char *reason = reasons.together;
    outcome->is_wrong = allocate(answers->count * sizeof *outcome->is_wrong);
    outcome->needs_closer_look = reasons.needs_closer_look;
    outcome->failed = 0;
    outcome->shown = NO_CASE;

    size_t smallest = SIZE_MAX;
    for (size_t i = 0; i < answers->count; i++) {
        CaseView view;
        Observed observed;
        case_view(cases, function, i, &view);
        answers_read(answers, i, &view, &observed);
        const char *own_reason = reasons.each != NULL ? reasons.each[i] : NULL;
        if (own_reason == NULL && call_is_right(&view, mistake, &observed)) {
            continue;
        }
        outcome->is_wrong[i] = true;
        outcome->failed++;
        size_t size = size_of_case(cases, function, i, &view);
        if (size < smallest) {
            smallest = size;
            outcome->shown = i;
            reason = own_reason;
        }
    }

    snprintf(outcome->reason, sizeof outcome->reason, "%s", reason != NULL ? reason : "");
    if (reasons.together != NULL && outcome->failed == 0) {
        outcome->failed = answers->count;
    }
}
