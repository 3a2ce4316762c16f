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

/* Puts the right solution, with one edit, among the stubs. */
static void write_solution(const char *name, const char *from, const char *to) {
    const char *file = format("student_stubs/%s/%s.c", name, name);
    must_in_copy("cp docs/examples/%s/solutions/right.c %s", name, file);
    edit_copy(file, from, to);
}

static void assert_main_is_told_of_once(void) {
    write_solution("tictactoe", "moves++;", "moves++");
    json_t *result = grade_in_copy("student_stubs", "tictactoe/main");
    assert_verdicts(result, "wins=compile_error draws=compile_error quitting=compile_error", "");
    assert_has(message_in(result, "wins"), "A semicolon is missing");
    assert_lacks(message_in(result, "draws"), "semicolon");
    assert_has(json_string_value(json_object_get(result, "next")), "Make main compile");
    const char *lines = must_in_copy("build/tttgrade --min 0 --format gcc tictactoe/main");
    cr_assert_eq(strings_split(lines, "\n").count, 1, "%s", lines);
}

Test(examples, tictactoe_charges_each_bug_once) {
    add_example("tictactoe");
    turn_hints_off("tictactoe");
    assert_solutions_get("tictactoe", "ask_move=wrong draws=wrong");
    assert_main_is_told_of_once();

    unpack_handout("tictactoe");
    json_t *public = parse_json(must(IN_HANDOUT "make grade FORMAT=json SUBMISSION=\"$T/source/"
                                                "docs/examples/tictactoe/solutions/faulty.c\""));
    assert_verdicts(public, "ask_move=wrong draws=wrong", "in a handout");

    write_solution("tictactoe", "for (int i = 0;", "puts(\"\\033[2J\\377\"); for (int i = 0;");
    const char *shown = must_in_copy("make debug ONLY=tictactoe/quitting");
    assert_has(shown, "$ ./tictactoe\n1 2 3\n4 5 6\n7 8 9\n"
                      "expected  X gives up.\n"
                      "printed   \\x1b[2J\\xff           line 18 printed this\n");
    assert_has(shown, "player = 'O') returns false\n");
}

/* An edit of the right solution, what it fails, and what is said of that. */
static const char *const FAULTS_OF_SIFT[][4] = {
    {"\"w\"", "\"a\"", "main", "$ cat old.txt\nexpected  fig\nfound     plum\n"},
    {"argv[3], \"w\"", "\"<b>\\033\", \"w\"", "main", "none.\nIt makes one called \"<b>\\x1b\""},
    {"FILE *from =", "open_or_exit(argv[3], \"w\"); FILE *from =", "errors",
     "It empties the file old.txt"},
    {"fprintf(stderr, \"Give", "printf(\"Give", "errors", "an error goes to stderr"},
};

static const char *field_of(const json_t *result, const char *function, const char *field) {
    return json_string_value(json_object_get(function_in(result, function), field));
}

Test(examples, sift_has_its_files_and_statuses_explained) {
    add_example("sift");
    json_t *faulty = grade_solution("sift", "faulty.c");
    assert_has(message_in(faulty, "errors"), "line 10, in your helper");
    assert_lacks(message_in(faulty, "errors"), "argc"); /* an edit there would break main */
    turn_hints_off("sift");
    assert_solutions_get("sift", "main=wrong errors=wrong");
    for (size_t i = 0; i < COUNT_OF(FAULTS_OF_SIFT); i++) {
        const char *const *fault = FAULTS_OF_SIFT[i];
        write_solution("sift", fault[0], fault[1]);
        json_t *result = grade_in_copy("student_stubs", format("sift/%s", fault[2]));
        assert_has(message_in(result, fault[2]), fault[3]);
    }
    write_solution("sift", "return 2;", "return 3;");
    json_t *result = grade_in_copy("student_stubs", "sift/errors");
    cr_assert_str_eq(field_of(result, "errors", "expected"), "the status 2");
    cr_assert_str_eq(field_of(result, "errors", "returned"), "the status 3");

    Ran sealed =
        shell_in_copy("make run ONLY=sift SUBMISSION=reference ARGS='fog week.txt fog.txt'");
    assert_has(format("%s%s", sealed.out, sealed.err), "1 of 7 lines kept");
    assert_lacks(sealed.err, "leaks");

    const char *path = must_in_copy("make debug ONLY=sift/main");
    assert_has(path, "argv = {\"./sift\", \"Sun\", \"week.txt\", \"out.txt\"}");
    assert_has(path, "from = (a file)\n");
    assert_has(path, "(line = \"Thursday: fog\\n\")\n");
}

#define HIDDEN_WORDS "-e thunderstorm -e forecast.txt -e warnings.txt -e drizzle"

Test(examples, sift_keeps_its_hidden_run_from_students) {
    keep_only("none");
    must_in_copy("cp -r docs/examples/sift/reference docs/examples/sift/cases .");
    edit_copy("cases/sift/hidden.c", "char text",
              "RUN(\"Wednesday\"); char text"); /* in week.txt */
    must_in_copy("echo hail > cases/sift/files/warnings.txt && make cases ONLY=sift");
    assert_refused_in_copy("make handout", "warnings.txt would be handed out");
    must_in_copy("rm cases/sift/files/warnings.txt && make cases stubs ONLY=sift");
    turn_hints_off("sift");

    write_solution("sift", "char line[256];", "char line[99]; fputs(argv[1], stderr);");
    const char *results = must_in_copy("build/tttgrade --min 0 --format gradescope sift/main | "
                                       "tee ../results.json");
    assert_has(results, "fails a hidden case");
    unpack_handout("sift");
    cr_assert_str_empty(
        shell("cd \"$T\" && grep -rlIF " HIDDEN_WORDS " results.json 'my course'").out);

    must(IN_HANDOUT
         "cp \"$T/source/docs/examples/sift/solutions/right.c\" student_stubs/sift/sift.c");
    assert_has(must(IN_HANDOUT "make grade"), "Total: 100/100");
    const char *run = IN_HANDOUT "make run ONLY=sift ARGS='fog week.txt fog.txt'";
    const char *copy = "cp -rn tttgrade/cases/sift/files/. .";
    assert_has(shell("%s", run).err, copy);
    must(IN_HANDOUT "%s && %s", copy, run);
    cr_assert_str_eq(get("my course/handout/fog.txt"), "Thursday: fog\n");
}

Test(examples, make_new_writes_a_working_program) {
    keep_only("none");
    must_in_copy("make new NAME=mid KIND=program && "
                 "echo 'tolerance = 1e-3' >> cases/mid/assignment.ini && make cases");
    turn_hints_off("mid");
    const char *message = message_in(grade_edited("mid", "median);", "median + 10);"), "main");
    assert_has(message, "$ ./mid\n"
                        "Three numbers: 1 1 1            <- typed\n"
                        "expected  1 is the median\n"
                        "printed   11 is the median      line 25 printed this\n");
    assert_lacks(message, "where '1' should be");
}

Test(examples, make_new_writes_a_working_lab_and_overwrites_nothing) {
    keep_only("none");
    must_in_copy("make new NAME=lab3 && make new NAME=lab4 && make cases stubs ONLY=lab4");
    assert_refused_in_copy("make run ONLY=lab3", "lab3 has no stubs yet");
    must_in_copy("make cases stubs ONLY=lab3");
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
