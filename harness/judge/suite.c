/* The body of every test. It runs only trusted code: the student's function runs in a probe, and
 * what comes back is held to the tables here. */
#include "judge/suite.h"

#include "judge/failure_text.h"
#include "judge/handover.h"
#include "judge/independence.h"

#include <criterion/hooks.h>
#include <criterion/stats.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_ROWS_CITED = 3 };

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
    cr_expect_eq(outcome->failed, 0, "%s", failure_count_text(input, function, outcome));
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
