/* Independence, the memory verdicts and the points, with a made-up probe in place of student code.
 */
#include "judge/judge.h"
#include "tests/support.h"
#include "tests/support/fake_probe.h"

static Outcome judged(const JudgeInput *input, size_t function) {
    return judge_function(input, outcome_log_create(), function);
}

static bool has_stand_in(const ProbeRequest *request, size_t helper) {
    return set_has(request->stand_ins, helper);
}

static ProbeResult right_if(const ProbeRequest *request, bool is_right) {
    return is_right ? all_right(request) : wrong_from(request, 5);
}

static ProbeResult only_first_has_a_bug(const ProbeRequest *request) {
    return right_if(request, request->function != FIRST && has_stand_in(request, FIRST));
}

Test(independence, a_caller_passes_with_a_stand_in_for_its_wrong_helper) {
    JudgeInput *input = made_up_input(only_first_has_a_bug);
    input->functions[SECOND].calls = FUNCTION_BIT(FIRST);
    input->functions[THIRD].calls = FUNCTION_BIT(FIRST) | FUNCTION_BIT(SECOND);

    Outcome third = judged(input, THIRD); /* before its helpers have been judged */
    cr_expect_eq(third.verdict, VERDICT_PASS);
    cr_expect_eq(third.stand_ins, FUNCTION_BIT(FIRST), "second is right, and needs no stand-in");
    Outcome first = judged(input, FIRST);
    cr_expect_eq(first.verdict, VERDICT_WRONG);
    cr_expect_eq(first.failed, CASE_TOTAL - 5);
    cr_expect_eq(first.shown, 5);
}

Test(independence, a_stand_in_that_holds_the_function_under_test_is_not_used) {
    JudgeInput *input = made_up_input(only_first_has_a_bug);
    input->functions[SECOND].calls = FUNCTION_BIT(FIRST);
    ((FunctionSpec *)input->assignment->functions)[FIRST].in_stand_in = FUNCTION_BIT(SECOND);
    Outcome second = judged(input, SECOND);
    cr_expect_eq(second.verdict, VERDICT_WRONG);
    cr_expect_eq(second.unreplaced, FUNCTION_BIT(FIRST));
}

/* third relies on the student's own first, which breaks its contract, and needs a right second. */
static ProbeResult third_keeps_a_private_convention(const ProbeRequest *request) {
    return right_if(request,
                    request->function == THIRD && request->stand_ins == FUNCTION_BIT(SECOND));
}

Test(independence, a_private_convention_survives_beside_a_broken_helper) {
    JudgeInput *input = made_up_input(third_keeps_a_private_convention);
    input->functions[THIRD].calls = FUNCTION_BIT(FIRST) | FUNCTION_BIT(SECOND);
    Outcome third = judged(input, THIRD);
    cr_expect_eq(third.verdict, VERDICT_PASS);
    cr_expect_eq(third.stand_ins, FUNCTION_BIT(SECOND));
}

static ProbeResult right_with_any_stand_in(const ProbeRequest *request) {
    return right_if(request, request->stand_ins != 0);
}

Test(independence, two_functions_that_only_call_each_other_do_not_both_pass) {
    JudgeInput *input = made_up_input(right_with_any_stand_in);
    input->functions[FIRST].calls = FUNCTION_BIT(SECOND);
    input->functions[SECOND].calls = FUNCTION_BIT(FIRST);
    cr_expect_eq(judged(input, FIRST).verdict, VERDICT_WRONG);
    cr_expect_eq(judged(input, SECOND).verdict, VERDICT_PASS);
}

static ProbeResult only_third_has_a_bug(const ProbeRequest *request) {
    return right_if(request, request->function != THIRD && has_stand_in(request, THIRD));
}

/* As with a list, whose push, pop and free can only be tested together. */
Test(independence, drivers_that_call_each_others_functions_charge_one_bug_once) {
    JudgeInput *input = made_up_input(only_third_has_a_bug);
    AssignmentSpec *assignment = (AssignmentSpec *)input->assignment;
    for (size_t i = 0; i < FUNCTION_TOTAL; i++) {
        assignment->calls[assignment->call_count++] =
            (CallSpec){.function = i, .driver_calls = set_of_first(FUNCTION_TOTAL)};
    }
    for (size_t i = FIRST; i <= SECOND; i++) {
        cr_expect_eq(judged(input, i).verdict, VERDICT_PASS);
        cr_expect_eq(judged(input, i).stand_ins, FUNCTION_BIT(THIRD));
    }
    cr_expect_eq(judged(input, THIRD).verdict, VERDICT_WRONG);

    assignment->functions[THIRD].has_no_stand_in = true;
    cr_expect(set_has(judged(input, FIRST).unreplaced, THIRD));
}

static OutcomeLog shared_log;

/* While this test runs the function, another has found it too slow. */
static ProbeResult right_but_too_late(const ProbeRequest *request) {
    Outcome other = outcome_without_running(VERDICT_TIMEOUT);
    outcome_log_add(shared_log, request->function, LOGGED_FINAL, &other);
    return all_right(request);
}

Test(independence, two_tests_that_judge_one_function_agree_on_the_first_outcome) {
    shared_log = outcome_log_create();
    Outcome outcome = judge_function(made_up_input(right_but_too_late), shared_log, FIRST);
    cr_expect_eq(outcome.verdict, VERDICT_TIMEOUT);
}

/* What each checker finds in the next test. */
static struct {
    int first_wrong;
    RuntimeErrorKind errors[CHECKER_COUNT];
    int error_cases[CHECKER_COUNT];
} planted;

static ProbeResult with_planted_faults(const ProbeRequest *request) {
    Checker checker = request->checker;
    if (planted.errors[checker] != ERROR_NONE) {
        return error_at(request, planted.error_cases[checker], planted.errors[checker]);
    }
    return wrong_from(request, planted.first_wrong);
}

static void plant(Checker checker, RuntimeErrorKind kind, int n) {
    planted.errors[checker] = kind;
    planted.error_cases[checker] = n;
}

static Outcome judged_with_planted_faults(bool has_right_answers) {
    planted.first_wrong = has_right_answers ? CASE_TOTAL : 10;
    return judged(made_up_input(with_planted_faults), FIRST);
}

Test(memory_verdicts, a_pass_has_been_through_all_three_checkers) {
    Outcome outcome = judged_with_planted_faults(true);
    cr_expect(outcome.verdict == VERDICT_PASS && outcome.credit == 1);
    for (Checker checker = 0; checker < CHECKER_COUNT; checker++) {
        cr_expect_eq(outcome.checked[checker], CASE_TOTAL);
    }
}

Test(memory_verdicts, right_answers_with_an_overrun_earn_the_memory_credit) {
    plant(CHECKER_SANITIZERS, ERROR_OUT_OF_BOUNDS, 7);
    Outcome outcome = judged_with_planted_faults(true);
    cr_expect(outcome.verdict == VERDICT_MEMORY && outcome.credit == 0.5);
    cr_expect_eq(outcome.shown, 7);
}

Test(memory_verdicts, a_stub_that_only_leaks_earns_nothing) {
    plant(CHECKER_MEMCHECK, ERROR_LEAK, 0);
    planted.first_wrong = CASE_TOTAL;
    JudgeInput *input = made_up_input(with_planted_faults);
    input->functions[FIRST].is_stub = true;
    Outcome outcome = judged(input, FIRST);
    cr_expect(outcome.verdict == VERDICT_NOT_STARTED && outcome.credit == 0);
}

Test(memory_verdicts, right_answers_from_an_uninitialised_value_earn_nothing) {
    plant(CHECKER_MEMCHECK, ERROR_UNINITIALISED, 0);
    Outcome outcome = judged_with_planted_faults(true);
    cr_expect(outcome.verdict == VERDICT_MEMORY && outcome.credit == 0);
}

Test(memory_verdicts, an_error_is_reported_in_place_of_the_wrong_answers_that_it_may_cause) {
    plant(CHECKER_MEMCHECK, ERROR_LEAK, 3);
    Outcome outcome = judged_with_planted_faults(false);
    cr_expect(outcome.verdict == VERDICT_MEMORY && outcome.credit == 0);
}

Test(memory_verdicts, an_overrun_is_reported_and_not_the_junk_that_it_read) {
    plant(CHECKER_SANITIZERS, ERROR_OUT_OF_BOUNDS, 4);
    plant(CHECKER_MEMCHECK, ERROR_UNINITIALISED, 4);
    cr_expect_eq(judged_with_planted_faults(true).error.kind, ERROR_OUT_OF_BOUNDS);
    plant(CHECKER_MEMCHECK, ERROR_UNINITIALISED, 3);
    cr_expect_eq(judged_with_planted_faults(true).error.kind, ERROR_UNINITIALISED);
}

Test(memory_verdicts, a_null_pointer_is_a_crash_under_every_checker) {
    for (Checker checker = 0; checker < CHECKER_COUNT; checker++) {
        plant(checker, ERROR_NULL, 2);
    }
    Outcome outcome = judged_with_planted_faults(true);
    cr_expect(outcome.verdict == VERDICT_CRASH && outcome.shown == 2 && outcome.failed == 1);
}

static ProbeResult without_valgrind(const ProbeRequest *request) {
    if (request->checker == CHECKER_MEMCHECK) {
        return (ProbeResult){.ending = ENDING_UNAVAILABLE};
    }
    return all_right(request);
}

Test(memory_verdicts, a_checker_that_cannot_run_is_not_the_students_fault) {
    Outcome outcome = judged(made_up_input(without_valgrind), FIRST);
    cr_expect(outcome.verdict == VERDICT_PASS && outcome.is_unavailable[CHECKER_MEMCHECK]);
}

Test(points, two_faults_take_the_lower_credit) {
    JudgeInput *input = made_up_input(all_right);
    FunctionInput restricted = {.breaks_restriction = true};
    Outcome outcome = {.verdict = VERDICT_PASS, .has_right_answers = true};
    award_credit(&outcome, &restricted, &input->rubric);
    cr_expect(outcome.verdict == VERDICT_RESTRICTION && outcome.credit == 0.25);

    outcome.verdict = VERDICT_MEMORY;
    input->rubric.memory_credit = 0.1;
    award_credit(&outcome, &restricted, &input->rubric);
    cr_expect(outcome.verdict == VERDICT_MEMORY && outcome.credit == 0.1);
}

Test(points, a_broken_given_function_is_deducted_but_never_below_zero) {
    JudgeInput *input = made_up_input(all_right);
    input->assignment->functions[THIRD].is_given = true;
    input->rubric.points[THIRD] = 4;
    Outcome outcomes[] = {{VERDICT_PASS, .credit = 1},
                          {VERDICT_MEMORY, .credit = 1.0 / 3},
                          {VERDICT_WRONG, .credit = 0}};
    Points total = assignment_points(input, outcomes);
    cr_expect(total.score == 9.33 && total.max_score == 20, "%g of %g", total.score,
              total.max_score);

    input->functions[THIRD].is_blameless = true;
    cr_expect_eq(assignment_points(input, outcomes).score, 13.33);

    input->functions[THIRD].is_blameless = false;
    input->selected = FUNCTION_BIT(SECOND) | FUNCTION_BIT(THIRD);
    total = assignment_points(input, outcomes);
    cr_expect(total.score == 0 && total.max_score == 10);
}
