/* The student's form of a lab: its stand-ins answer from the public tables, and it hides the rest.
 */
#include "tests/acceptance/project.h"

#include <unistd.h>

TestSuite(students_form, .init = copy_built_project);

/* Installs the copy in $T/prefix. Returns what goes before a command to run it as another user. */
static const char *install_for_others(void) {
    must_in_copy("make install PREFIX=\"$T/prefix\" && chmod 700 . && chmod 755 \"$T\"");
    if (geteuid() == 0) {
        return "setpriv --reuid=65534 --regid=65534 --clear-groups env "
               "PATH=\"$T/prefix/bin:$PATH\"";
    }
    must("chmod 0 \"$T/prefix/lib/tttgrade/kit/labs\" \"$T/prefix/lib/tttgrade/kit/cases\"");
    return "env PATH=\"$T/prefix/bin:$PATH\"";
}

static json_t *grade_as(const char *user) {
    return parse_json(must("cd \"$T\" && %s tttgrade --min 0 --format json --submission in", user));
}

static void assert_both_forms_give(const char *user, const char *lab, const char *source,
                                   const char *verdicts) {
    must("rm -rf \"$T/in\"");
    hand_in(lab, source);
    json_t *public = grade_as(user);
    assert_verdicts(public, verdicts, source);
    cr_assert_eq(score_in(public), score_in(grade("", "")), "%s", verdicts);
}

Test(students_form, charges_one_bug_once_where_the_tables_have_the_answers) {
    const char *user = install_for_others();
    const char *rules = edited(reference_with("rules", ""), "winningSequence", "&&", "||");
    assert_both_forms_give(user, "rules", rules, "winningSequence=wrong");
    assert_both_forms_give(user, "rules",
                           edited(rules, "downDiagonalWon", "0, 0, 1, 1, 2, 2", "2, 2, 1, 1, 0, 0"),
                           "winningSequence=wrong");

    const char *base3 = edited(reference_with("base3", ""), "b3fromus", "us % 3", "us % 2");
    assert_both_forms_give(user, "base3", base3, "b3fromus=wrong");
    /* The stand-in overruns a buffer that is too short, as the reference would. */
    assert_both_forms_give(user, "base3", edited(base3, "winner", "b3[10]", "b3[9]"),
                           "b3fromus=wrong winner=memory");

    /* No table answers for a function that is checked by property. */
    must("rm -r \"$T/in\"");
    hand_in("board", edited(reference_with("board", ""), "ttt_random_move", "rand() % count",
                            "count * 7 % 3 % count"));
    assert_has(message_in(grade_as(user), "ttt_random_game"),
               "ttt_random_game: may be right once ttt_random_move is fixed");
}

Test(students_form, says_when_it_has_no_answer_and_shows_nothing_hidden) {
    keep_only("none");
    must_in_copy("cp -r docs/examples/lists/reference docs/examples/lists/cases . && make cases && "
                 "install -D -m 644 docs/examples/lists/solutions/faulty.c ../in/lists.c");
    const char *user = install_for_others();
    json_t *result = grade_as(user);
    cr_assert(json_is_true(json_object_get(result, "complete")));
    cr_assert_str_eq(verdict_in(result, "array_largest"), "pass",
                     "only a hidden case shows its bug");
    assert_has(message_in(result, "list_sum"),
               "your own list_push and list_free, and may be right");
    cr_assert_str_empty(shell("%s grep -rlF -e -407 \"$T/prefix\"/lib/tttgrade/kit/*/", user).out);

    put("in/test.c", "#include \"lists.h\"\n#include <criterion/criterion.h>\n"
                     "Test(t, listed) { cr_assert(text_length(\"a\") == 2); }\n"
                     "Test(t, unlisted) { cr_assert(text_length(\"mine\") == 5); }\n");
    Ran ran = shell("cd \"$T\" && %s tttgrade --submission in --check lists", user);
    assert_has(ran.err, "cannot tell whether a correct solution passes t::unlisted:");
    assert_has(ran.err, "t::listed");

    ran = shell("cd \"$T\" && %s tttcourse --submissions in --out out", user);
    cr_assert_eq(ran.status, 2);
    assert_has(ran.err, "only the student's form");
}

/* The reference writes *value even where that is no answer, and this caller counts on it not to. */
Test(students_form, gives_no_credit_that_depends_on_what_the_tables_leave_out) {
    keep_only("none");
    write_lab("digits", "int read_digit(char c, int *value);\nint digit_or_less(char c);\n",
              SOLVED("int read_digit(char c, int *value)", "*value = c - '0'; return c <= '9';")
                  SOLVED("int digit_or_less(char c)",
                         "int value; return read_digit(c, &value) ? value : -1;"),
              "int v; for (char c = '8'; c < 'A'; c++) { CASE(read_digit(c, &v)); "
              "CASE(digit_or_less(c)); }");
    write_source("cases/digits/assignment.ini", "[read_digit]\nvalue = out when return\n");
    must_in_copy("make cases");
    assert_verdicts(grade_edited("digits", "return c <= '9';", "return 0;"), "read_digit=wrong",
                    "right caller");
    must_in_copy("cp -r in ../right");
    edit_copy("in/digits.c", "int value; return read_digit(c, &value) ? value : -1;",
              "int value = -1; read_digit(c, &value); return value;");
    assert_verdicts(grade_in_copy("in", "digits"), "*=wrong", "the instructor's form");

    must_in_copy("cp -r in ..");
    const char *user = install_for_others();
    cr_assert_eq(score_in(grade_as(user)), 0);
    must("cp \"$T/right/digits.c\" \"$T/in\"");
    cr_assert_eq(score_in(grade_as(user)), 50);
}

/* A table has zeros past `count`, where the reference has other marks. */
Test(students_form, gives_no_credit_that_depends_on_unused_room_in_a_struct) {
    keep_only("none");
    write_lab("marks",
              "struct sheet { int count; int marks[2]; };\nstruct sheet one(int mark);\n"
              "int total(int mark);\n",
              SOLVED("struct sheet one(int mark)", "return (struct sheet){1, {mark, 7}};")
                  SOLVED("int total(int mark)", "struct sheet s = one(mark); return s.marks[0];"),
              "CASE(one(4)); CASE(total(4));");
    write_source("cases/marks/assignment.ini", "[struct sheet]\nmarks = up to count\n");
    must_in_copy("make cases && cp -r reference/marks ../in");
    edit_copy("../in/marks.c", "{mark, 7}", "{0, 7}");
    const char *user = install_for_others();
    assert_verdicts(grade_as(user), "one=wrong", "a right caller");
    edit_copy("../in/marks.c", "s.marks[0]", "s.marks[0] + s.marks[1]");
    assert_verdicts(grade_as(user), "*=wrong", "a caller that adds them all");
}

Test(students_form, stands_in_for_functions_with_input_and_files) {
    keep_only("none");
    write_lab("notes", "#include <stdio.h>\nint ask(void);\nint keep(int number);\n",
              SOLVED("int ask(void)", "int n = 0; printf(\"? \"); scanf(\"%d\", &n); return n;")
                  SOLVED("int keep(int number)",
                         "FILE *f = fopen(\"log\", \"a\"); fprintf(f, \"%d\", number); "
                         "int size = ftell(f); fclose(f); return size;")
                      SOLVED("int main(void)",
                             "for (int n; (n = ask()) != 0;) printf(\"%d\\n\", keep(n)); "
                             "printf(\"%d\\n\", getchar()); return 0;"),
              "ON_INPUT(\"4\\n\"); CASE(ask()); ON_INPUT(\"25\\n\"); CASE(ask()); "
              "ON_INPUT(\"0!\\n\"); CASE(ask()); ON_INPUT(\"\"); CASE(ask()); CASE(keep(4)); "
              "ON_INPUT(\"4\\n25\\n0!\\n\"); RUN(); ON_INPUT(\"4\\n\"); RUN(); "
              "PART(\"unlisted\"); ON_INPUT(\"42\\n\"); RUN(); "
              "ON_FILE(\"log\", \"4\"); CASE(keep(25));");
    write_source("cases/notes/assignment.ini",
                 "[ask]\nprints = yes\n[every function]\nprompts = free\n");
    must_in_copy("make cases && cp -r reference/notes in");
    edit_copy("in/notes.c", "return n;", "return 0;");
    edit_copy("in/notes.c", "\"a\"", "\"w\"");
    must_in_copy("cp -r in ..");
    const char *user = install_for_others();
    json_t *result = grade_as(user);
    assert_verdicts(result, "ask=wrong keep=wrong unlisted=wrong", "a right main");
    assert_has(message_in(result, "unlisted"), "may be right");

    edit_copy("in/notes.c", "printf(\"%d\\n\", getchar());", "getchar(); puts(\"-1\");");
    must_in_copy("cp -r in ..");
    assert_verdicts(grade_as(user), "*=wrong", "a wrong main");
}

Test(students_form, a_handout_builds_only_its_labs_where_the_grader_is_installed) {
    keep_only("none");
    write_sound_lab("first");
    must_in_copy("make cases install PREFIX=\"$T/prefix\" && make new NAME=later && make cases && "
                 "make handout ONLY=later");
    unpack_as_handout("$T/source/build/handout.tar.gz");
    assert_has(must(IN_HANDOUT "PATH=\"$T/prefix/bin:$PATH\" make grade"), "Total: 0/100");
    cr_assert_not(exists(scratch("my course/handout/build/objects")));
}

Test(students_form, compiled_stand_ins_are_packed_only_on_request) {
    keep_only("board");
    assert_refused_in_copy("make handout STAND_INS=yes", "STAND_INS takes tables or compiled");
    unpack_handout("board STAND_INS=compiled");
    hand_in("board",
            edited(reference_with("board", ""), "ttt_random_move", "count > 0", "count > 1"));
    assert_verdicts(parse_json(must(IN_HANDOUT "make grade FORMAT=json SUBMISSION=\"$T/in\"")),
                    "ttt_random_move=wrong", "a helper that no table answers for");
}

/* Grades the lab in $T/source/in, in both forms. Returns the result of the instructor's. */
static json_t *grade_grids(const char *user, const char *verdicts) {
    must_in_copy("rm -rf ../in && cp -r in ..");
    assert_verdicts(grade_as(user), verdicts, "the student's form");
    json_t *result = grade_in_copy("in", "grids");
    assert_verdicts(result, verdicts, "the instructor's form");
    return result;
}

/* Runs the tests that $T/debug offers on the code in that folder of $T. */
static const char *run_pasted_tests(const char *folder) {
    must(
        "cd \"$T\" && printf '#include \"grids.h\"\\n#include <criterion/criterion.h>\\n' >test.c "
        "&& sed -n '/^#include </p; /^Test(/,/^}/p' debug >>test.c && "
        "$(cat \"$B/kit/compiler.flags\") -Werror -Iin test.c %s/grids.c -lcriterion -lm -o pasted",
        folder);
    return shell("\"$T/pasted\"").err;
}

Test(students_form, has_matrices_and_answers_in_any_order) {
    keep_only("none");
    must_in_copy("cp -r harness/tests/data/labs/grids/* . && make cases");
    const char *table = get("source/cases/grids/calls.csv");
    assert_has(table, " m=in [rows][columns]int32 out=out [columns][rows]int32 ");
    assert_has(table, "cells=out [rows*columns*2]int32 ");
    assert_has(table, " out=out [4]int32 up to return ");
    const char *user = install_for_others();

    must_in_copy("cp -r reference/grids in");
    edit_copy("in/grids.c", "d = 1; d <= number; d++", "d = number; d > 0; d--");
    edit_copy("in/grids.c", "strcpy(all[i]", "strcpy(all[n - 1 - i]");
    edit_copy("in/grids.c", "all[i].share = strlen(names[i]) / 10.0",
              "all[n - 1 - i].share = strlen(names[i]) * 0.1");
    assert_verdicts(grade_in_copy("in", "grids"), "", "other orders");
    must_in_copy("cp -r in ../right");

    edit_copy("in/grids.c", "* 0.1", "* 0.2");
    edit_copy("in/grids.c", "= m[i / columns][i % columns]", "= m[i / columns][i % columns] % 6");
    edit_copy("in/grids.c", "&m[n - 1][n - 1]", "&m[1][2]");
    edit_copy("in/grids.c", "i < rows * columns * SIDE", "i <= rows * columns * SIDE");
    edit_copy("in/grids.c", "out[count++] = d", "out[count++] = d == 3 ? 2 : d");
    json_t *result =
        grade_grids(user, "transpose=wrong last=wrong count_up=memory divisors=wrong parts=wrong");
    assert_has(message_in(result, "transpose"), "transpose(2, 3, {{1, 2, 3}, {4, 5, 6}}, out)");
    assert_has(message_in(result, "transpose"), "out[2][1]: 0, which should be 6");
    assert_has(message_in(result, "last"), "expected  &m[2][2]\nreturned  &m[1][2]");
    assert_has(message_in(result, "divisors"), "is missing is 3. One\nthat is extra is 2.");
    assert_lacks(message_in(result, "divisors"), "first difference");

    /* The tests to paste pass the right code, whatever its order, and fail the wrong code. */
    must_in_copy("for one in transpose:13 last:16 divisors:19 parts:21; do make debug "
                 "SUBMISSION=in ONLY=grids/${one%%:*} CASE=calls.csv:${one#*:}; done >../debug");
    assert_lacks(get("debug"), "m = {{1}, {2}");
    assert_has(run_pasted_tests("right"), "Tested: 4 | Passing: 4");
    assert_has(run_pasted_tests("in"), "Tested: 4 | Passing: 0");
}
