/* The Criterion suite that grades, as `make suite` runs it. */
#include "tests/samples.h"

static Ran run_suite(const char *arguments) {
    return shell("\"$B/tttgrade\" --submission \"$T/in\" --suite base3 -- %s", arguments);
}

Test(suite, a_failure_cites_the_row_the_call_and_both_values) {
    hand_in("base3", edited(reference_with("base3", ""), "winner", "line < LINES", "line < 7"));
    Ran ran = shell("make suite SUBMISSION=\"$T/in\" ONLY=base3/winner ARGS=\"--xml=$T/out.xml\"");
    cr_assert_neq(ran.status, 0);
    assert_has(ran.err, "winner(10386) on OOX.X.X.. returned ' ', expected '2'");
    assert_has(ran.err, "Tested: 1 | Passing: 0 | Failing: 1");
    assert_has(
        must("xmllint --xpath 'string(//testcase[@name=\"winner\"]/failure)' \"$T/out.xml\""),
        "winner fails 133 of 5,478 cases");

    char file[64];
    char line[16];
    const char *row = strstr(ran.err, "cases/base3/");
    cr_assert(row != NULL && sscanf(row, "%63[^:]:%15[0-9]", file, line) == 2, "%s", ran.err);
    const char *cited = must("head -n %s %s | tail -n 1", line, file);
    cr_expect(strstr(cited, "10386") != NULL || starts_with(cited, "112_020_200"), "%s", cited);
}

Test(suite, a_report_can_go_to_a_descriptor_of_the_users) {
    hand_in("base3", reference_with("base3", ""));
    Ran ran = run_suite("--filter base3/winner --tap=/dev/fd/9 9>\"$T/out.tap\"");
    cr_expect_eq(ran.status, 0, "%s", ran.err);
    assert_has(must("cat \"$T/out.tap\""), "ok - base3::winner");
}

/* next needs the verdict on b3fromus, whose own test is filtered out. */
Test(suite, a_test_stands_alone_under_a_filter) {
    hand_in("base3", edited(reference_with("base3", ""), "b3fromus", "us % 3", "us % 2"));
    Ran ran = run_suite("--filter base3/next --jobs 1 --tap=-");
    cr_expect_eq(ran.status, 0, "%s", ran.err);
    assert_has(format("%s%s", ran.out, ran.err), "\nok - base3::next  (");
    assert_has(run_suite("--list").out, "base3: 8 tests");
}
