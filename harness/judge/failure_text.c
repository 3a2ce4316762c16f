#include "judge/failure_text.h"

#include "lab/lab.h"
#include "run/run.h"

#include <string.h>

static const char *case_text(const JudgeInput *input, size_t function, size_t index) {
    const TableRow *row = case_row(input->cases, function, index);
    const char *board = row_text(input->cases, row->board);
    CaseView view;
    case_view(input->cases, function, index, &view);
    return format("%s/%s:%u: %s%s%s", input->tables_folder, row_text(input->cases, row->file),
                  row->line, call_shown(&view), board ? " on " : "", board ? board : "");
}

const char *shown_case_text(const JudgeInput *input, size_t function, const Outcome *outcome) {
    if (outcome->shown == NO_CASE) {
        return input->assignment->functions[function].name;
    }
    return case_text(input, function, outcome->shown);
}

static const char *both_values(const CaseView *view, const Observed *observed) {
    Strings parts = {0};
    for (size_t i = 0; i < view->call->answer_count; i++) {
        const ValueSpec *answer = view->call->answers[i];
        Value actual = shown_part(answer, observed->answers, i);
        Text part = {0};
        text_add(&part, "%s %s", answer_verb(view->call, answer), value_shown(answer, actual));
        if (view->answer_count > 0) {
            text_add(&part, ", expected %s", expected_shown(view, i));
        }
        strings_add(&parts, part.bytes);
    }
    return strings_in_words(&parts);
}

static const char *wrong_call_text(const JudgeInput *input, size_t function, const Outcome *outcome,
                                   size_t index) {
    CaseView view;
    Observed observed;
    case_view(input->cases, function, index, &view);
    answers_read(&outcome->answers, index, &view, &observed);
    const char *call = case_text(input, function, index);
    if (observed.ending == CALL_FELL_OFF) {
        return format("%s ended without a return value", call);
    }
    if (observed.ending == CALL_RETURNED_ARGUMENT) {
        return format("%s returned its argument, and not a new block", call);
    }
    if (observed.changed_parameter >= 0) {
        const ValueSpec *parameter = &view.call->parameters[observed.changed_parameter];
        return format("%s changed %s to %s, expected %s", call, parameter->name,
                      value_shown(parameter, observed.changed),
                      value_shown(parameter, view.arguments[observed.changed_parameter]));
    }
    return format("%s %s", call, both_values(&view, &observed));
}

const char *wrong_answer_text(const JudgeInput *input, size_t function, const Outcome *outcome,
                              size_t index) {
    char *text = format("%s", wrong_call_text(input, function, outcome, index));
    /* Criterion's XML holds the message in a CDATA section, which a student's "]]>" would end. */
    for (char *end = strstr(text, "]]>"); end != NULL; end = strstr(end, "]]>")) {
        end[2] = '?';
    }
    return text;
}

const char *failure_count_text(const JudgeInput *input, size_t function, const Outcome *outcome) {
    return format("%s fails %s of %s cases. %s", input->assignment->functions[function].name,
                  with_commas(outcome->failed), with_commas(case_count(input, function)),
                  printable_line(outcome->reason));
}

const char *runtime_error_summary(RuntimeErrorKind kind) {
    static const char *const SUMMARIES[] = {
        [ERROR_NONE] = "crashed",
        [ERROR_SIGNAL] = "crashed",
        [ERROR_STACK_FULL] = "crashed: the stack is full",
        [ERROR_NULL] = "uses a NULL or bad pointer",
        [ERROR_WILD_POINTER] = "uses a bad pointer",
        [ERROR_EXIT] = "ends the whole program",
        [ERROR_ABSENT_FUNCTION] = "calls a function that is not there",
        [ERROR_NO_ANSWER] = "calls a stand-in that has no answer",
        [ERROR_OUT_OF_BOUNDS] = "goes outside an array",
        [ERROR_USE_AFTER_FREE] = "uses memory after free",
        [ERROR_USE_AFTER_RETURN] = "uses a variable that is gone",
        [ERROR_BAD_FREE] = "frees what it must not",
        [ERROR_OVERLAP] = "copies an array onto itself",
        [ERROR_UNDEFINED] = "undefined behaviour",
        [ERROR_UNINITIALISED] = "uses an uninitialised value",
        [ERROR_LEAK] = "leaks memory",
    };
    return SUMMARIES[kind];
}

const char *ending_text(const Outcome *outcome) {
    const char *words = runtime_error_summary((RuntimeErrorKind)outcome->error.kind);
    if (outcome->verdict == VERDICT_TIMEOUT) {
        words = "ran out of time";
    } else if (outcome->ending == ENDING_EXITED) {
        words = runtime_error_summary(ERROR_EXIT);
    }
    return format("failed: %s (checker: %s)", words, checker_name(outcome->checker));
}
