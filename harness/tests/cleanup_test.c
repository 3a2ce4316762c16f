/* However a grading ends, it leaves no process and no file, and the user's folders as they were. */
#include "run/run.h"
#include "tests/samples.h"

/* Shell functions for the tests below.
 * `left` lists what remains of a grading whose TMPDIR and working folder are $T/tmp.
 * `await COMMAND` repeats the command until it succeeds, for up to a minute. */
static const char FUNCTIONS[] =
    "left() { ls -l /proc/[0-9]*/cwd 2>/dev/null | grep -F \"$T/tmp\"; ls -A \"$T/tmp\"; }\n"
    "is_clean() { [ -z \"$(left)\" ]; }\n"
    "is_compiled() { [ -n \"$(find \"$1\" -name 'student*.so' 2>/dev/null)\" ]; }\n"
    "await() { for i in $(seq 1200); do \"$@\" && return; sleep 0.05; done; return 1; }\n";

/* A submission in $T/in and cases in $T/cases with which a grading takes two minutes, asleep. */
static void prepare_endless_grading(void) {
    hand_in("base3", reference_with("base3", "#include <unistd.h>\n"
                                             "char get_move(char b3[10]) { return pause(); }"));
    must("mkdir \"$T/tmp\" \"$T/cases\" && cp -r cases/base3 \"$T/cases\"");
    char *rubric = get("cases/base3/rubric.ini");
    *strstr(rubric, "[limits]") = '\0';
    put("cases/base3/rubric.ini",
        format("%s[limits]\nseconds_per_call = 60\nseconds_per_function = 60\n", rubric));
}

static const char ENDLESS[] =
    "\"$B/tttgrade\" --submission \"$T/in\" --cases \"$T/cases\" base3/get_move";

static void assert_nothing_is_left_after(const char *signal, int status) {
    prepare_endless_grading();
    put("result", "earlier\n");
    Ran ran = shell("%s"
                    "cd \"$T/tmp\"\n"
                    "TMPDIR=$PWD %s --output ../result &\n"
                    "grader=$!\n"
                    "cd /\n"
                    "await is_compiled \"$T/tmp\" && sleep 0.5\n"
                    "kill -%s $grader\n"
                    "wait $grader\n"
                    "status=$?\n"
                    "[ $status = 137 ] && await is_clean\n"
                    "left\n"
                    "exit $status",
                    FUNCTIONS, ENDLESS, signal);
    cr_assert_eq(ran.status, status, "%d: %s", ran.status, ran.err);
    cr_assert_str_empty(ran.out, "this was left:\n%s", ran.out);
    cr_assert_str_eq(get("result"), "earlier\n");
}

Test(cleanup, ctrl_c_leaves_nothing_and_is_the_graders_fault) {
    assert_nothing_is_left_after("INT", 3);
}

Test(cleanup, sigterm_leaves_nothing_and_is_the_graders_fault) {
    assert_nothing_is_left_after("TERM", 3);
}

Test(cleanup, sigkill_leaves_nothing) {
    assert_nothing_is_left_after("KILL", 137);
}

Test(cleanup, killing_make_ends_the_watch_that_it_started) {
    must("mkdir \"$T/tmp\"");
    put("Makefile",
        "watch:\n"
        "\t@exec \"$$B/tttgrade\" --watch --submission \"$$B/kit/labs/base3/stubs\" base3\n");
    Ran ran = shell("%s"
                    "cd \"$T/tmp\"\n"
                    "TMPDIR=$PWD make -f ../Makefile >../log &\n"
                    "make=$!\n"
                    "cd /\n"
                    "await grep -q base3 \"$T/log\" || echo the watch never reported\n"
                    "kill -KILL $make\n"
                    "await is_clean\n"
                    "left",
                    FUNCTIONS);
    cr_assert_str_empty(ran.out, "%s%s", ran.out, ran.err);
}

Test(cleanup, a_child_that_the_shell_hands_over_is_not_waited_for) {
    put("script", "exec \"$B/tttgrade\" --submission student_stubs base3/get_move > >(cat)\n");
    Ran ran = shell("timeout -s KILL 60 bash \"$T/script\"");
    cr_assert_eq(ran.status, 1, "%d: %s", ran.status, ran.err);
}

/* A copy of the grader in $T/bin, so that hiding its files touches nothing of the checkout's. */
static void prepare_grading_without_landlock(void) {
    if (!guard_is_on(GUARD_USER)) {
        cr_skip_test("only root changes groups and modes");
    }
    prepare_endless_grading();
    must("mkdir \"$T/bin\" && cp -a \"$B/tttgrade\" \"$B/kit\" \"$T/bin\"");
    must("ln -sfn ../../cases \"$T/bin/kit/cases\"");
    must("chgrp 4321 \"$T/cases\" && chmod 2775 \"$T/cases\"");
}

Test(cleanup, without_landlock_modes_come_back_after_a_grade_and_after_a_fault) {
    prepare_grading_without_landlock();
    const char *before[] = {"", "TMPDIR=/nowhere", "PATH=/nowhere"};
    for (size_t i = 0; i < COUNT_OF(before); i++) {
        Ran ran = shell("TTTGRADE_WITHOUT=landlock %s \"$T/bin/tttgrade\" "
                        "--submission student_stubs base3/get_move",
                        before[i]);
        cr_assert_str_eq(must("stat -c '%%g %%a' \"$T/cases\""), "4321 2775\n", "%s", before[i]);
        if (i == 0) {
            assert_has(ran.err, "there is no Landlock here");
        }
    }
}

Test(cleanup, without_landlock_the_last_of_two_gradings_puts_modes_back) {
    prepare_grading_without_landlock();
    const char *modes = must("%s"
                             "mode() { stat -c '%%g %%a' \"$T/cases\"; }\n"
                             "is_restored() { [ \"$(mode)\" != '65100 705' ]; }\n"
                             "export TTTGRADE_WITHOUT=landlock,valgrind,sanitizers B=$T/bin\n"
                             "mkdir \"$T/tmp2\"\n"
                             "TMPDIR=$T/tmp %s & first=$!\n"
                             "await is_compiled \"$T/tmp\"\n"
                             "TMPDIR=$T/tmp2 %s & second=$!\n"
                             "await is_compiled \"$T/tmp2\"\n"
                             "mode\n"
                             "kill -TERM $first; wait $first\n"
                             "mode\n"
                             "kill -KILL $second; await is_restored\n"
                             "mode",
                             FUNCTIONS, ENDLESS, ENDLESS);
    cr_assert_str_eq(modes, "65100 705\n65100 705\n4321 2775\n");
}
