/* The body of every test of the suite, such as base3::winner. It runs only trusted code: the
 * student's function runs in a probe, and what comes back is held to the tables here.
 *
 * The messages of its assertions state facts in one line. explain/ explains them. */
#include "judge/internal.h"

#include <criterion/criterion.h>
#include <criterion/hooks.h>
#include <criterion/stats.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS_CITED = 3 };

static const char *case_text(const JudgeInput *input, size_t function, size_t index) {
    const TableRow *row = case_row(input->cases, function, index);
    const char *board = row_text(input->cases, row->board);
    CaseView view;
    case_view(input->cases, function, index, &view);
    view = case_with_rows(view);
    return format("%s/%s:%u: %s%s%s", input->tables_folder, row_text(input->cases, row->file),
                  row->line, call_shown_with_input(&view), board ? " on " : "", board ? board : "");
}

/* The row and the call of the case shown, or the function's name if there is none. */
static const char *shown_case_text(const JudgeInput *input, size_t function,
                                   const Outcome *outcome) {
    if (outcome->shown == NO_CASE) {
        return input->assignment->functions[function].name;
    }
    return case_text(input, function, outcome->shown);
}

static const char *both_values(const CaseView *view, const Observed *observed) {
    Strings parts = {0};
    for (size_t i = 0; i < view->call->answer_count; i++) {
        const ValueSpec *answer = view->call->answers[i];
        if (answer == &INPUT_USED) {
            if (!case_accepts(view, i, observed->answers[i])) {
                strings_add(&parts, "read too far");
            }
            continue;
        }
        Value actual = place_with_rows(view->call, shown_part(answer, observed->answers, i));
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
    view = case_with_rows(view);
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

/* "cases/base3/boards.csv:1204: winner(10386) returned ' ', expected '2'" */
static const char *wrong_answer_text(const JudgeInput *input, size_t function,
                                     const Outcome *outcome, size_t index) {
    char *text = format("%s", wrong_call_text(input, function, outcome, index));
    /* Criterion's XML holds the message in a CDATA section, which a student's "]]>" would end. */
    for (char *end = strstr(text, "]]>"); end != NULL; end = strstr(end, "]]>")) {
        end[2] = '?';
    }
    return text;
}

/* "failed: goes outside an array (checker: sanitizers)" */
static const char *ending_text(const Outcome *outcome) {
    const char *words = runtime_error_summary((RuntimeErrorKind)outcome->error.kind);
    if (outcome->verdict == VERDICT_TIMEOUT) {
        words = "ran out of time";
    } else if (outcome->ending == ENDING_EXITED) {
        words = runtime_error_summary(ERROR_EXIT);
    }
    return format("failed: %s (checker: %s)", words, checker_name(outcome->checker));
}

/* Each answer must be the one in its row of the table. */
static void expect_right_answers(const JudgeInput *input, size_t function, const Outcome *outcome) {
    size_t cited = 0;
    for (size_t row = 0; row < outcome->answers.count && cited < MOST_ROWS_CITED; row++) {
        bool answer_is_right = !outcome->is_wrong[row];
        cr_expect(answer_is_right, "%s", wrong_answer_text(input, function, outcome, row));
        cited += !answer_is_right;
    }
    cr_expect_not(outcome->read_input, "%s reads standard input",
                  shown_case_text(input, function, outcome));
    cr_expect_eq(outcome->failed, 0, "%s fails %s of %s cases. %s",
                 input->assignment->functions[function].name, with_commas(outcome->failed),
                 with_commas(case_count(input, function)), printable_line(outcome->reason));
}

/* Each call must return, and the sanitizers and Memcheck must have nothing to say. */
static void expect_silent_checkers(const JudgeInput *input, size_t function,
                                   const Outcome *outcome) {
    cr_expect_eq(outcome->ending, ENDING_FINISHED, "%s %s",
                 shown_case_text(input, function, outcome), ending_text(outcome));
    for (Checker checker = 0; checker < CHECKER_COUNT; checker++) {
        if (outcome->is_unavailable[checker]) {
            cr_log_warn("%s could not run, so this is no full check", checker_name(checker));
        }
    }
}

void test_function(const AssignmentSpec *assignment, size_t function) {
    const char *function_name = assignment->functions[function].name;
    OutcomeLog log;
    const JudgeInput *input = handover_receive(assignment, &log);
    if (input == NULL || !set_has(input->selected, function)) {
        cr_skip_test("not part of this grading");
    }

    Outcome outcome = judge_function(input, log, function);

    Verdict not_runnable = input->functions[function].not_runnable;
    cr_assert_eq(not_runnable, VERDICT_PASS, "%s cannot be run: %s", function_name,
                 verdict_name(not_runnable));
    expect_right_answers(input, function, &outcome);
    expect_silent_checkers(input, function, &outcome);
    cr_expect_neq(outcome.verdict, VERDICT_RESTRICTION, "%s breaks a restriction", function_name);
}

/* Criterion exits with 0 when it has run no test at all, so the grader checks its counts. */
ReportHook(POST_ALL)(struct criterion_global_stats *stats) {
    const char *path = getenv(SUITE_COUNTS_VARIABLE);
    FILE *counts = path != NULL ? fopen(path, "w") : NULL;
    if (counts != NULL) {
        fprintf(counts, "%zu passed, %zu failed", stats->tests_passed,
                stats->tests_failed - stats->tests_crashed);
        fclose(counts);
    }
}

/* For a build of the harness under the sanitizers, which would report Criterion's own blocks. */
const char *__asan_default_options(void) {
    return "detect_leaks=0";
}
