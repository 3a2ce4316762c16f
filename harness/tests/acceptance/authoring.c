/* Setting an assignment, from the instructor's folders to a grade. */
#include "tests/acceptance/project.h"

#include <string.h>

/* Copies in the labs of tests/data/labs/GROUP, in place of the shipped ones. */
static void use_labs(const char *group) {
    copy_built_project();
    keep_only("none");
    must_in_copy("cp -r harness/tests/data/labs/%s/cases harness/tests/data/labs/%s/reference .",
                 group, group);
}

Test(authoring, the_cases_follow_the_reference, .init = copy_built_project) {
    keep_only("base3");
    must_in_copy("cp -r reference/base3 before && cp cases/base3/boards.csv before");
    edit_copy("reference/base3/base3.c", "? '2' : '1'", "? '1' : '2'");
    edit_copy("reference/base3/base3.c", "\"---+---+---\\n\"", "\"-----------\\n\"");

    Ran refused = shell_in_copy("make cases");
    cr_assert_neq(refused.status, 0);
    assert_has(refused.err, "cases/base3/examples.csv:");
    assert_has(refused.err, "The tables of base3 stay as they were.");
    must_in_copy("cmp before/boards.csv cases/base3/boards.csv");

    const char *summary = must_in_copy("rm cases/base3/examples.csv && make cases");
    assert_has(summary, "base3/boardfromb3: answers changed on 19,683 boards");
    assert_lacks(summary, "b3tous");
    must_in_copy("cmp before/boards.csv build/replaced-cases/base3/boards.csv");
    assert_verdicts(grade_in_copy("before/base3.c", "base3"), "boardfromb3=wrong get_turn=wrong",
                    "the old reference");
}

/* Each CASE, and a part of what `make cases` says about it. The lab is labs/recording. */
static const char *const FAULTY_CASES[][2] = {
    {"CASE(sum((int[]){1, 2}, 3));", "calls.c:5: the argument values of sum has room for 8 bytes"},
    {"CASE(sum((int[]){1, 2}, 1000000));", "calls.c:5: the argument values of sum is larger than"},
    {"char out[8]; CASE(copy(out, \"a\"));", "calls.c:5: the argument out of copy has room for 8"},
    {"char s[16] = \"a\"; CASE(copy(s, s));",
     "calls.c:5: the arguments out and text of copy share"},
    {"char s[99]; CASE(copy(s, \"sixteen letters!\"));", "calls.c:5: copy left no NUL in the 16"},
    {"CASE(sum((int[]){-1}, 1));", "calls.c:5: the reference's sum changes values"},
    {"CASE(misbehave(1));", "segmentation fault"},
    {"CASE(misbehave(2));",
     "calls.c:5: in this call the reference made a memory error (stack-buffer"
     "-overflow).\nreference/lab/lab.c:34: it was here."},
    {"CASE(misbehave(3));", "calls.c:5: in this call the reference did not finish within the limit "
                            "of 2 seconds.\nreference/lab/lab.c:35"},
    {"CASE(misbehave(4));", "the reference called exit.\nreference/lab/lab.c:36"},
    {"CASE(misbehave(5));", "signed integer overflow"},
    {"misbehave(1);", "calls.c:5: in this call the reference crashed"},
    {"CASE(misbehave(6)); CASE(misbehave(6));", "calls.c:5"},
    {"CASE(roll());", "reference/lab/lab.c:46: roll reaches rand"},
    {"CASE(greet());", "calls.c:5: greet returns nothing and writes no buffer"},
    {"char s[] = \"a\"; CASE(shout(s));", "reference/lab/lab.h:6: the parameter text of shout"},
    {"CASE(abs(misbehave(0)));", "calls.c:5: a case is one call of a function of lab.h"},
    {"REPEAT(5, misbehave(0));", "calls.c:5: REPEAT is for a function with a PROPERTY"},
    {"CASE(misbehave(0)); ALSO_ACCEPT(1L << 40);",
     "calls.c:5: misbehave returns int, which cannot"},
    {"ON_BOARD(\"xo\");", "calls.c:5: this board has 2 cells, but a 3x3 board has 9"},
    {"CASE(renamed(1));", "cases/lab/calls.c:5:"},
    {"int gone(void); CASE(gone());", "calls.c:5: neither the reference nor a DRIVER"},
    {"return;", "reference/lab/lab.h:1: sum has no case in cases/lab/calls.c"},
};

static void write_calls(const char *statements) {
    write_source("cases/lab/calls.c", format("#include \"cases.h\"\n"
                                             "#include \"lab.h\"\n"
                                             "#include <stdlib.h>\n"
                                             "void make_cases(void) {\n"
                                             "    %s\n"
                                             "    CASE(sum((int[]){1, 2}, 2));\n"
                                             "}\n",
                                             statements));
}

Test(authoring, a_faulty_case_is_refused_with_its_line) {
    use_labs("recording");
    must_in_copy("make recorder");
    for (size_t i = 0; i < COUNT_OF(FAULTY_CASES); i++) {
        write_calls(FAULTY_CASES[i][0]);
        Ran ran = shell_in_copy("build/record-cases build/kit/labs/lab lab new");
        cr_assert_eq(ran.status, 2, "%s\n%s", FAULTY_CASES[i][0], ran.err);
        assert_has(ran.err, FAULTY_CASES[i][1]);
    }

    /* Only grading the reference shows that this answer depends on a call that is no case. */
    write_calls("misbehave(6); CASE(misbehave(6));");
    assert_refused_in_copy("make cases", "An answer depends on an earlier call");
    cr_assert_not(exists(scratch("source/cases/lab/calls.csv")));
}

/* A small sound lab, and then one file that is written over it. */
typedef struct {
    const char *name;
    const char *path;
    const char *text;
    const char *problem; /* a part of it */
} BrokenLab;

static const BrokenLab BROKEN_LABS[] = {
    {"bad-settings", "cases/bad-settings/assignment.ini", "[twise]\nreturn = sign\n",
     "cases/bad-settings/assignment.ini:1: bad-settings.h has no function twise"},
    {"syntax", "reference/syntax/syntax.h", "int twice(int number);\nint other[;\n",
     "reference/syntax/syntax.h:2:"},
    {"renamed", "reference/renamed/renamed.h", "int twice_of(int number);\n",
     "reference/renamed/renamed.h:1: twice_of is declared here, but renamed.c does not define it"},
    {"driver", "cases/driver/drivers.c", "\nDRIVER(twise) int two(void) { return 2; }\n",
     "cases/driver/drivers.c:2: driver.h has no function twise (did you mean twice?)"},
    {"crash", "cases/crash/checks.c", "void make_checks(void) { *(volatile int *)8 = 1; }\n",
     "cases/crash/checks.c: make_checks crashes"},
    {"link", "cases/link/checks.c", "#include \"link.h\"\nvoid make_checks(void) { twice(1); }\n",
     "undefined symbol: twice"},
    {"stale", "cases/stale/checks.c",
     "#include \"checks.h\"\nvoid make_checks(void) { PROPERTY(thrice, NULL); }\n",
     "cases/stale/checks.c:2: stale.h has no function thrice"},
    {"sound", "cases/moved/calls.c", "", "cases/moved: there is no folder reference/moved"},
};

Test(authoring, a_broken_assignment_stops_no_other, .init = copy_built_project) {
    keep_only("none");
    for (const BrokenLab *lab = BROKEN_LABS; lab < BROKEN_LABS + COUNT_OF(BROKEN_LABS); lab++) {
        write_sound_lab(lab->name);
        write_source(lab->path, lab->text);
    }
    Ran ran = shell_in_copy("make cases");
    cr_assert_neq(ran.status, 0);
    for (size_t i = 0; i < COUNT_OF(BROKEN_LABS); i++) {
        assert_has(ran.err, BROKEN_LABS[i].problem);
    }
    assert_refused_in_copy("build/tttgrade --submission reference/renamed renamed", "twice_of");

    assert_has(get("source/cases/sound/rubric.ini"), "twice = 100");
    cr_assert_eq(score_in(grade_in_copy("reference/sound", "sound")), 100);

    keep_only("stale");
    must_in_copy("make grader");
    cr_assert_str_empty(must_in_copy("find build/kit -name '*sound*'"));
}

Test(authoring, too_few_or_too_many_functions_cite_the_reference, .init = copy_built_project) {
    keep_only("none");
    write_sound_lab("few");
    write_source("reference/few/few.h", "#pragma once\n");
    write_sound_lab("many");
    Text header = {0};
    for (int i = 1; i <= 65; i++) {
        text_add(&header, "int step%d(void);\n", i);
    }
    write_source("reference/many/many.h", text_string(&header));

    Ran ran = shell_in_copy("make cases");
    cr_assert_neq(ran.status, 0);
    assert_has(ran.err, "reference/few/few.h:1: this header declares no function");
    assert_has(ran.err, "reference/many/many.h:65: step65 is past the limit of 64 functions");
}

Test(authoring, values_and_stand_ins_of_every_kind) {
    use_labs("kinds");
    must_in_copy("make -j cases stubs");
    assert_has(get("source/cases/kinds/rubric.ini"), "is_odd = 12.5\n");
    assert_has(get("source/cases/kinds/rubric.ini"), "[deductions]\nequal = 5\n");
    assert_has(get("source/cases/kinds/hidden.csv"), "12345");
    assert_lacks(get("source/cases/kinds/calls.csv"), "12345");
    assert_lacks(get("source/cases/kinds/calls.csv"), "777"); /* a call among the arguments */

    /* A table that nothing writes is no state, and a counter that one function owns moves with it.
     */
    const AssignmentSpec *spec = lab_load("kinds", scratch("source/build/kit/labs/kinds/lab.so"));
    Strings without_stand_in = {0};
    for (size_t i = 0; i < spec->function_count; i++) {
        if (spec->functions[i].has_no_stand_in) {
            strings_add(&without_stand_in, spec->functions[i].name);
        }
    }
    cr_assert_str_eq(strings_joined(&without_stand_in, " "), "bag_new bag_size remember recall");

    /* This student's wrong helper returns an int. The stand-in's bool must fill that whole int. */
    must_in_copy("cp harness/tests/data/labs/kinds/wide_result.c kinds.c");
    json_t *result = grade_in_copy("kinds.c", "kinds/is_odd kinds/count_odd");
    assert_verdicts(result, "is_odd=wrong", "a helper with a wider result");

    assert_verdicts(grade_edited("kinds", "point.x * factor", "point.x + factor"), "scaled=wrong",
                    "a struct by value");
    assert_verdicts(grade_edited("kinds", "i < count", "i <= count"), "count_odd=memory|wrong",
                    "reading past the array");
}

/* The stub's members are the reference's here, so only the markers show that they may change. */
Test(authoring, a_driver_may_not_know_a_students_struct) {
    use_labs("kinds");
    edit_copy("reference/kinds/kinds.c", "struct bag {\n    int size;\n};", "");
    edit_copy("reference/kinds/kinds.h", "struct bag;",
              "struct bag {\n"
              "    // BEGIN SOLUTION, stub: int size;\n"
              "    int size;\n"
              "    // END SOLUTION\n"
              "};");
    must_in_copy("make grader");
    cr_assert_not(exists(scratch("source/build/kit/labs/kinds/problem")));

    edit_copy("cases/kinds/drivers.c", "return size_when_new();",
              "struct bag bag = {0};\n    return bag_size(&bag);");
    must_in_copy("make grader");
    assert_has(get("source/build/kit/labs/kinds/problem"),
               "drivers.c:16: the driver first_size depends on the size or the members of struct");
}

Test(authoring, a_write_behind_the_end_of_an_input_string_is_pointed_out) {
    use_labs("room");
    must_in_copy("make cases");
    json_t *result = grade_edited("names", "return", "name[9] = 'x'; return");
    assert_verdicts(result, "name_length=wrong", "a write behind the NUL");
    assert_has(message_in(result, "name_length"), "a part that is not shown");
    assert_lacks(message_in(result, "name_length"), "before  ");
}

/* The junk in an `out` buffer is almost 0 as a double, and less than every value as an int. */
Test(authoring, junk_that_happens_to_give_right_answers_earns_nothing) {
    use_labs("junk");
    must_in_copy("make cases");
    json_t *result = grade_edited("totals", "*total = 0;", "");
    assert_verdicts(result, "add_up=memory", "a total that is never cleared");
    assert_has(message_in(result, "add_up"), "a parameter that the function is to fill");
    cr_expect_eq(score_in(result), 50);
    result = grade_edited("totals", "*largest = values[0];", "");
    assert_verdicts(result, "find_largest=memory", "a maximum with no first value");
    assert_lacks(message_in(result, "find_largest"), "Run alone");
}

/* The reference allocates each row of its triangle, and these solutions one block for all. */
Test(authoring, a_layout_of_the_students_own_is_not_mixed_with_a_stand_ins) {
    use_labs("layout");
    must_in_copy("make cases && cp harness/tests/data/labs/layout/one_block.c .");
    assert_verdicts(grade_in_copy("one_block.c", "pascal"), "", "a right solution");

    must_in_copy("sed 's/rows.row - 1. : NULL/NULL : NULL/' one_block.c >crash.c && "
                 "sed '/^void triangle_free/,$d' one_block.c >half.c");
    assert_verdicts(grade_in_copy("crash.c", "pascal"), "triangle_new=crash", "a crash");
    assert_has(message_in(grade_in_copy("half.c", "pascal"), "triangle_new"), "may lay out");

    edit_copy("one_block.c", "+ above[column]", "- above[column]");
    json_t *result = grade_in_copy("one_block.c", "pascal");
    assert_verdicts(result, "triangle_new=wrong", "wrong numbers");
    assert_lacks(message_in(result, "triangle_new"), "may be the cause");
    cr_expect_eq(score_in(result), 50);

    edit_copy("one_block.c", "free(rows[0]);", "");
    result = grade_in_copy("one_block.c", "pascal");
    cr_expect_str_eq(verdict_in(result, "triangle_free"), "memory", "a leak of its own counts");
    assert_lacks(message_in(result, "triangle_new"), "frees");
}
