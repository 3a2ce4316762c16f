/* The assignments in docs/examples/ and the one that make new writes, set as the manual says. */
#include "tests/acceptance/project.h"

TestSuite(examples, .init = copy_built_project);

/* Without the three shipped labs, there is less to build. */
static void add_example(const char *name) {
    keep_only("none");
    must_in_copy("cp -r docs/examples/%s/reference docs/examples/%s/cases .", name, name);
    must_in_copy("make cases stubs ONLY=%s", name);
}

static json_t *grade_solution(const char *name, const char *file) {
    return parse_json(
        must_in_copy("make grade ONLY=%s FORMAT=json SUBMISSION=docs/examples/%s/solutions/%s",
                     name, name, file));
}

static void assert_solutions_get(const char *name, const char *faulty_verdicts) {
    json_t *right = grade_solution(name, "right.c");
    assert_verdicts(right, "", "right.c");
    cr_assert_eq(score_in(right), 100);
    assert_verdicts(grade_solution(name, "faulty.c"), faulty_verdicts, "faulty.c");
}

/* The rest of a student's path: unpack, grade the stubs, write the functions, test, and grade. */
static void assert_handout_works(const char *name, const char *solution) {
    unpack_handout(name);
    assert_has(must(IN_HANDOUT "make grade"), "Total: 0/100");
    must(IN_HANDOUT "cp \"$T/source/%s\" student_stubs/%s/%s.c && make check", solution, name,
         name);
    assert_has(must(IN_HANDOUT "make -C student_stubs/%s MIN=100", name), "Total: 100/100");
}

/* A value that only hidden.c has. */
static const char HIDDEN_VALUE[] = "-407";

static void assert_a_class_is_not_shown_the_hidden_value(void) {
    static const char CLASS[] = "make class SUBMISSIONS=../in OUT=../out";
    must_in_copy("install -D docs/examples/lists/solutions/faulty.c ../in/ann/a.c && %s", CLASS);
    assert_has(get("out/feedback/ann.txt"), "fails a hidden case");
    assert_lacks(get("out/feedback/ann.txt"), HIDDEN_VALUE);
    assert_has(get("out/index.html"), HIDDEN_VALUE);
    assert_has(get("out/index.html"), "\"is_hidden_case\":true");
    must_in_copy("%s SHOW_HIDDEN=1", CLASS);
    assert_has(get("out/feedback/ann.txt"), HIDDEN_VALUE);
}

Test(examples, lists_with_its_hidden_cases) {
    add_example("lists");
    assert_solutions_get("lists", "text_length=restriction text_copy=memory array_largest=wrong "
                                  "array_sort=wrong list_free=memory");
    assert_has(message_in(grade_solution("lists", "faulty.c"), "array_largest"), HIDDEN_VALUE);
    cr_assert(exists(scratch("source/student_stubs/lists/sheet.txt")));

    edit_copy("docs/examples/lists/solutions/faulty.c", "int largest = 0;",
              "int printf(const char *, ...);\n"
              "printf(\"%d\\n\", values[0]);\n"
              "int largest = 0;");
    assert_a_class_is_not_shown_the_hidden_value();
    must_in_copy("cp cases/lists/hidden.csv 'cases/lists/Copy of hidden.csv' && "
                 "make gradescope ONLY=lists && rm 'cases/lists/Copy of hidden.csv'");
    cr_assert_str_eq(
        must_in_copy("unzip -q build/gradescope.zip -d ../zip && cd ../zip && grep -rlIF -e %s .",
                     HIDDEN_VALUE),
        "./grader/tttgrade/cases/lists/hidden.csv\n");
    must("mkdir -p \"$T/autograder/submission\" && cd \"$T/autograder\" && "
         "unzip -q ../source/build/gradescope.zip -d source && cp source/run_autograder . && "
         "cp ../source/docs/examples/lists/solutions/faulty.c submission");
    lend_objects("autograder/source/grader");
    must("cd \"$T/autograder\" && source/setup.sh && ./run_autograder");
    const char *results = get("autograder/results/results.json");
    assert_has(results, "hidden");
    assert_lacks(results, HIDDEN_VALUE);
    assert_lacks(results, "make ");
    cr_assert_eq(score_in(parse_json(results)), score_in(grade_solution("lists", "faulty.c")));

    must("cd \"$T/autograder\" && rm source/grader/tttgrade/cases/lists/hidden.csv && "
         "./run_autograder");
    assert_has(get("autograder/results/results.json"), "hidden.csv is missing");

    assert_handout_works("lists", "docs/examples/lists/solutions/right.c");
    cr_assert_str_empty(shell(IN_HANDOUT "grep -rlIF -e %s .", HIDDEN_VALUE).out);
}

/* Each passes a handful of short cases: its text in the reference, its own, and its verdict. */
static const char *const WEAK_SOLUTIONS[][3] = {
    {"sorted < count; sorted++", "sorted < count && sorted < 40; sorted++", "array_sort=wrong"},
    {"while (place > 0 &&", "while (place > 0 && sorted - place < 5 &&", "array_sort=wrong"},
    {"; list != NULL; list = list->next", "; list && list->value; list = list->next",
     "list_sum=wrong"},
    {"malloc((size_t)size)", "malloc(16)", "text_copy=memory|crash"},
    {"struct node *reversed = NULL;",
     "int v[8], n = 0;\n"
     "for (struct node *at = list; at; at = at->next) v[n++] = at->value;\n"
     "for (struct node *at = list; at; at = at->next) at->value = v[--n];\n"
     "return list;\n"
     "struct node *reversed = NULL;",
     "list_reverse=memory|crash|wrong"},
};

Test(examples, lists_fails_what_works_only_on_short_inputs) {
    add_example("lists");
    for (size_t i = 0; i < COUNT_OF(WEAK_SOLUTIONS); i++) {
        const char *const *weak = WEAK_SOLUTIONS[i];
        assert_verdicts(grade_edited("lists", weak[0], weak[1]), weak[2], weak[1]);
    }
}

Test(examples, connect4_draws_its_own_board) {
    add_example("connect4");
    assert_solutions_get("connect4", "four_winner=wrong");
    assert_has(message_in(grade_solution("connect4", "faulty.c"), "four_winner"),
               "---+---+---+---+---+---+---");
    assert_verdicts(grade_edited("connect4", "if (last_row < 0", "if (right < 0 || last_row < 0"),
                    "four_from=wrong", "no leftward step");
    assert_handout_works("connect4", "docs/examples/connect4/solutions/right.c");
}

Test(examples, perfect_play_takes_any_best_move) {
    add_example("perfect");
    assert_solutions_get("perfect", "best_move=wrong");
    json_t *best_move = function_in(grade_solution("perfect", "right.c"), "best_move");
    cr_assert_eq(json_integer_value(json_object_get(best_move, "cases")), 4520);
    assert_handout_works("perfect", "docs/examples/perfect/solutions/right.c");
}

Test(examples, make_new_writes_a_working_lab_and_overwrites_nothing) {
    keep_only("none");
    must_in_copy("make new NAME=lab3 && make new NAME=lab4 && make cases stubs ONLY=lab3,lab4");
    assert_has(must_in_copy("make grade ONLY=lab3"), "Total: 0/100");
    assert_has(must_in_copy("make grade ONLY=lab4 SUBMISSION=reference"), "Total: 100/100");
    assert_has(get("source/student_stubs/lab3/test.c"), "Test(is_leap,");
    must_in_copy("cp reference/lab3/lab3.c student_stubs/lab3 && make check ONLY=lab3");
    assert_handout_works("lab4", "reference/lab4/lab4.c");

    assert_refused_in_copy("make new NAME=lab3", "reference/lab3 exists already");
    assert_refused_in_copy("make new NAME=../lab", "starts with a letter");
    assert_refused_in_copy("make new NAME=main", "Choose another name");
    assert_refused_in_copy("make new", "make new NAME=lab3");
}
