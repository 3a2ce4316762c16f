/* Feedback is a function from an outcome and its evidence to words, so these need no compiler. */
#include "explain/explain.h"
#include "judge/judge.h"
#include "tests/support.h"
#include "tests/support/fake_probe.h"

static const char SOURCE[] = "int first(int n) {\n"
                             "    int doubled;\n"
                             "    return doubled + n;\n"
                             "}\n";

static Place line(int number) {
    static SourceFile file = {.name = "made_up.c"};
    file.outline = outline_of(SOURCE, strlen(SOURCE));
    return (Place){&file, number};
}

/* The judgement of `first`, with no evidence yet. */
static Judgement *judged_by(FakeProbe *probe) {
    static Build build;
    static Analysis analysis = {.build = &build};
    static Outcome outcomes[FUNCTION_TOTAL];
    static FailureEvidence evidence[FUNCTION_TOTAL];
    static Judgement judgement;
    judgement =
        (Judgement){&analysis, made_up_input(probe), outcomes, evidence, .graded = outcomes};
    build.assignment = judgement.input->assignment;
    analysis.functions[FIRST].place = line(1);
    outcomes[FIRST] = judge_function(judgement.input, outcome_log_create(), FIRST);
    evidence[FIRST].error = outcomes[FIRST].error;
    return &judgement;
}

static const char *message_of(const Judgement *judgement) {
    FunctionResult result = explain_function(judgement, FIRST, NULL);
    return function_message(&result);
}

static ProbeResult wrong_from_ten(const ProbeRequest *request) {
    return wrong_from(request, 10);
}

Test(feedback, a_wrong_answer_shows_the_call_both_values_and_what_it_printed) {
    Judgement *judgement = judged_by(wrong_from_ten);
    text_add(&judgement->evidence[FIRST].printed, "n is 10\033[2J\n");
    judgement->outcomes[FIRST].stand_ins = FUNCTION_BIT(SECOND);
    cr_expect_str_eq(message_of(judgement), "first: wrong on 10 of 20 calls (made_up.c:1)\n"
                                            "\n"
                                            "first(10)\n"
                                            "expected  20\n"
                                            "returned  -1\n"
                                            "\n"
                                            "Each time that it fails, it returns -1.\n"
                                            "\n"
                                            "It printed:\n"
                                            "  > n is 10\\x1b[2J\n"
                                            "\n"
                                            "It also fails with a correct second.");
    cr_expect_str_eq(explain_function(judgement, FIRST, NULL).case_place, "calls.csv:11");
}

static ProbeResult uses_an_unset_value(const ProbeRequest *request) {
    if (request->checker == CHECKER_MEMCHECK) {
        return error_at(request, 0, ERROR_UNINITIALISED);
    }
    return all_right(request);
}

Test(feedback, an_uninitialised_value_is_traced_to_its_function) {
    Judgement *judgement = judged_by(uses_an_unset_value);
    FailureEvidence *evidence = &judgement->evidence[FIRST];
    evidence->origin = (Site){line(2), .function = "first"};
    const char *message = message_of(judgement);
    assert_has(message, "first: uses an uninitialised value (made_up.c:2)");
    assert_has(message, "The value comes from a local variable of first,");
    assert_has(message, "   2 | int doubled;");
    assert_lacks(message, "Every answer was right");
}

static ProbeResult overruns(const ProbeRequest *request) {
    if (request->checker == CHECKER_SANITIZERS) {
        return error_at(request, 3, ERROR_OUT_OF_BOUNDS);
    }
    return all_right(request);
}

Test(feedback, an_overrun_names_the_array_and_the_side) {
    Judgement *judgement = judged_by(overruns);
    FailureEvidence *evidence = &judgement->evidence[FIRST];
    evidence->site = (Site){line(3), .function = "first"};
    evidence->error = (RuntimeError){ERROR_OUT_OF_BOUNDS, .size = 12, .offset = 12, .name = "sums"};
    assert_has(message_of(judgement), "It reads past the end of sums, which is 12 bytes long.");
    assert_has(message_of(judgement), "Every answer was right");
    evidence->error.offset = -4;
    assert_has(message_of(judgement), "It reads before the start of sums.");
}

static ProbeResult crashes_on_a_bad_free(const ProbeRequest *request) {
    return error_at(request, 0, request->checker == CHECKER_NATIVE ? ERROR_SIGNAL : ERROR_BAD_FREE);
}

Test(feedback, a_crash_is_not_called_a_wrong_answer) {
    const char *message = message_of(judged_by(crashes_on_a_bad_free));
    assert_has(message, "It frees something twice");
    assert_lacks(message, "Some answers are wrong");
}

Test(feedback, a_leak_does_not_blame_the_function_that_allocated) {
    Judgement *judgement = judged_by(uses_an_unset_value);
    judgement->outcomes[FIRST].error.kind = ERROR_LEAK;
    judgement->evidence[FIRST].error.kind = ERROR_LEAK;
    judgement->evidence[FIRST].site = (Site){line(3), .function = "second"};
    assert_has(message_of(judgement), "The block was allocated in second:");
    assert_has(message_of(judgement), "(made_up.c:1)");
}

Test(feedback, a_hidden_failure_shows_nothing_of_its_case) {
    Judgement *judgement = judged_by(all_right);
    static Outcome with_hidden[FUNCTION_TOTAL] = {{VERDICT_CRASH, .failed = 1, .shown = 3}};
    judgement->graded = with_hidden;
    FunctionResult result = explain_function(judgement, FIRST, NULL);
    cr_expect(result.verdict == VERDICT_WRONG && result.score == 0 && result.failed == 0);
    cr_expect(result.call == NULL && result.case_place == NULL);
    cr_expect_str_eq(result.summary, "fails a hidden case");
}
