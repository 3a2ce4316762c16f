/* make cases sees all that the reference does, so that no part of the job goes unchecked. */
#include "tests/acceptance/project.h"

static void start_without_labs(void) {
    copy_built_project();
    keep_only("none");
}

TestSuite(recording, .init = start_without_labs);

Test(recording, a_reference_that_prints_must_say_whether_that_counts) {
    write_lab(
        "loud", "int twice(int n);\n",
        "#include <stdio.h>\n" SOLVED("int twice(int n)", "printf(\"%d\\n\", n); return 2 * n;"),
        "CASE(twice(4));");
    assert_refused_in_copy("make cases", "calls.c:3: twice prints.");

    write_source("cases/loud/assignment.ini", "[twice]\nprints = no\n");
    must_in_copy("make cases");
    assert_verdicts(grade_edited("loud", "printf", "(void)"), "", "silent, with prints = no");
    edit_copy("cases/loud/assignment.ini", "no", "yes");
    must_in_copy("make cases");
    assert_verdicts(grade_in_copy("in", "loud"), "twice=wrong", "silent, with prints = yes");
}

Test(recording, files_and_input_that_no_case_supplies_are_refused) {
    write_lab("file", "int first(void);\n",
              "#include <stdio.h>\n" SOLVED("int first(void)",
                                            "return fopen(\"n.txt\", \"r\") ? 1 : -1;"),
              "CASE(first());");
    write_source("reference/file/n.txt", "1\n");
    write_lab("input", "int next(void);\n",
              "#include <stdio.h>\n" SOLVED("int next(void)", "return getchar();"),
              "CASE(next());");
    Ran ran = shell_in_copy("make cases");
    cr_assert_neq(ran.status, 0);
    assert_has(ran.err, "first opens the file \"n.txt\", which no case supplies");
    assert_has(ran.err, "next reads standard input, which no case supplies");
    cr_assert_str_empty(must_in_copy("find cases -name '*.csv' -o -name rubric.ini"));
}

Test(recording, a_variable_of_the_header_must_be_read_back) {
    write_lab("tally", "extern int calls;\nint twice(int n);\n",
              "int calls;\n" SOLVED("int twice(int n)", "calls++; return 2 * n;"),
              "CASE(twice(4));");
    assert_refused_in_copy("make cases", "twice changes calls, and no case sees that");

    write_source("cases/tally/drivers.c", "#include \"tally.h\"\n"
                                          "#include <limits.h>\n"
                                          "DRIVER(twice) int calls_after(int n) {\n"
                                          "    calls = CHAR_MAX;\n"
                                          "    twice(n);\n"
                                          "    return calls;\n"
                                          "}\n");
    edit_copy("cases/tally/calls.c", "CASE", "int calls_after(int); CASE(calls_after(0)); CASE");
    must_in_copy("make cases stubs");
    assert_verdicts(grade_edited("tally", "calls++;", ""), "twice=wrong", "it does not count");
    assert_has(get("source/student_stubs/tally/test.c"), "#include <limits.h>");
}

Test(recording, a_pointer_into_an_argument_is_answered_by_its_place) {
    write_lab("find",
              "struct pair { int key, value; };\n"
              "const int *find(const int a[], int count, int wanted);\n"
              "int *value_of(struct pair *pair);\n",
              SOLVED("const int *find(const int a[], int count, int wanted)",
                     "int i = 0; while (i < count && a[i] != wanted) i++; return a + i;")
                  SOLVED("int *value_of(struct pair *pair)", "return &pair->value;"),
              "CASE(find((int[]){7, 8, 9, 9}, 4, 9)); CASE(find((int[]){7}, 1, 9)); "
              "CASE(value_of(&(struct pair){5, 5}));");
    write_source("cases/find/assignment.ini",
                 "[find]\na = in [count]\nreturn = borrowed\n[value_of]\nreturn = borrowed\n");
    must_in_copy("make cases stubs");
    assert_has(get("source/cases/find/calls.csv"), "&a[2]");
    assert_has(get("source/cases/find/calls.csv"), "&a[1]"); /* one past the end */

    json_t *result =
        grade_edited("find", "return a + i;", "static int copy; copy = wanted; return &copy;");
    assert_verdicts(result, "find=wrong", "a copy");
    assert_has(message_in(result, "find"), "must point into the argument itself");
    assert_verdicts(grade_edited("find", "&pair->value", "&pair->key"), "value_of=wrong",
                    "an equal value in another place");
}

Test(recording, lines_that_no_case_reaches_are_listed) {
    write_lab("sign", "int sign(int n);\n",
              SOLVED("int sign(int n)", "if (n < 0) {\n return -1;\n }\n return n > 0;"),
              "sign(-1); CASE(sign(0)); CASE(sign(3));");
    assert_has(must_in_copy("make cases"), "no case reaches line 5");
    edit_copy("cases/sign/calls.c", "sign(-1)", "CASE(sign(-1))");
    assert_lacks(must_in_copy("make cases"), "reaches");
}

Test(recording, a_function_without_markers_must_be_declared_as_given) {
    write_lab("two", "int twice(int n);\nint thrice(int n);\n",
              SOLVED("int twice(int n)", "return 2 * n;") "int thrice(int n) { return 3 * n; }\n",
              "CASE(twice(4)); CASE(thrice(4));");
    assert_refused_in_copy("make cases", "two.c:7: thrice has no solution markers");
    cr_assert_not(exists(scratch("source/cases/two/rubric.ini")));

    write_source("cases/two/assignment.ini", "[assignment]\ngiven = thrice\n");
    must_in_copy("make cases");
    assert_has(get("source/cases/two/rubric.ini"), "[deductions]\nthrice = 5\n");
}
