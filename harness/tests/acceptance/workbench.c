/* `make debug`, `make check` and `make run`, on the mistakes that they are there to explain. */
#include "workbench/workbench.h"
#include "table/table.h"
#include "tests/acceptance/project.h"

#define GRADER "cd \"$T\" && \"$B/tttgrade\" --submission in "

static void hand_in_base3(const char *code) {
    hand_in("base3", reference_with("base3", code));
}

static void hand_in_tests(const char *tests) {
    put("in/test.c", format("#include \"base3.h\"\n#include <criterion/criterion.h>\n%s", tests));
}

Test(workbench, debug_shows_each_line_with_what_it_changed) {
    hand_in_base3("static int taken(char cell) {\n"
                  "    return cell != '0';\n"
                  "}\n"
                  "char get_move(char b3[10]) {\n"
                  "    int pieces = 0;\n"
                  "    for (int i = 1; i < 9; i++) {\n"
                  "        pieces += taken(b3[i]);\n"
                  "    }\n"
                  "    return pieces;\n"
                  "}\n");
    Ran ran = shell(GRADER "--board 210000000 base3/get_move");
    cr_assert_eq(ran.status, 1);
    assert_has(flat(ran.out),
               "6 | int pieces = 0; pieces = 0 7 | for (int i = 1; i < 9; i++) { true (i = 1)");
    assert_has(flat(ran.out), "taken(cell = '1') 3 | return cell != '0'; | taken returns 1");
    assert_has(flat(ran.out), "8 | pieces += taken(b3[i]); pieces = 1");
    assert_has(ran.out, "more times round the loop at line 7");
    assert_has(ran.out, "get_move returns 1");
}

Test(workbench, debug_ends_the_path_of_an_endless_loop) {
    hand_in_base3("char get_move(char b3[10]) {\n"
                  "    int i = 0;\n"
                  "    while (b3[i] != '0') {\n"
                  "        i = 1 - i;\n"
                  "    }\n"
                  "    return i;\n"
                  "}\n");
    const char *shown = shell(GRADER "--board 210000000 base3/get_move").out;
    assert_has(shown, "never returns");
    assert_has(shown, "the path stops here");
    cr_assert_lt(strings_split(shown, "\n").count, 60);
}

Test(workbench, debug_shows_a_static_counter_after_an_earlier_call) {
    hand_in_base3("char get_move(char b3[10]) {\n"
                  "    static int pieces = 0;\n"
                  "    for (int i = 0; i < 9; i++) pieces += b3[i] != '0';\n"
                  "    return pieces;\n"
                  "}\n");
    Ran ran = shell(GRADER "--board 210000000 base3/get_move");
    cr_assert_eq(ran.status, 1, "%s", ran.out);
    assert_has(flat(ran.out), "depends on earlier calls");
    assert_has(ran.out, " earlier call");
    assert_lacks(ran.out, "Right on this board");
}

Test(workbench, debug_replays_the_random_game_that_failed) {
    hand_in("board", edited(reference_with("board", ""), "ttt_random_game", "if (ttt_win_for",
                            "if (move > 4 && ttt_win_for"));
    Ran ran = shell(GRADER "--case calls.csv:19 board/ttt_random_game");
    cr_assert_eq(ran.status, 1, "%s", ran.out);
    assert_has(flat(ran.out), "so x won with move 5");
    assert_has(ran.out, "ttt_random_game returns 'o'");
}

static const char *path_of_get_move(const char *code) {
    hand_in_base3(code);
    const char *shown = shell(GRADER "--board 210000000 base3/get_move").out;
    assert_has(shown, "The path");
    return flat(strstr(shown, "The path"));
}

Test(workbench, debug_says_whether_each_condition_was_true) {
    const char *path = path_of_get_move("#define FREE '0'\n"
                                        "static int at(char *b3, int i) { return b3[i]; }\n"
                                        "char get_move(char b3[10]) {\n"
                                        "    int n = 0;\n"
                                        "    if (at(b3, 0) != FREE) n += 10;\n"
                                        "    if (b3[2] != FREE) n += 20;\n"
                                        "    if (n == 0) {\n"
                                        "        n = 1;\n"
                                        "    } else if (n == 1) {\n"
                                        "        n = 2;\n"
                                        "    }\n"
                                        "    for (int i = 0; i < 1; i++) {\n"
                                        "        while (n < 50) {\n"
                                        "            n++;\n"
                                        "            break;\n"
                                        "        }\n"
                                        "    }\n"
                                        "    for (;;) {\n"
                                        "        n++;\n"
                                        "        break;\n"
                                        "    }\n"
                                        "    return (n);\n"
                                        "}\n");
    assert_has(path, "n += 10; true (n = 10)");
    assert_has(path, "n += 20; false 8 | if (n == 0) { false 10 | } else if (n == 1) { false");
    assert_has(path, "i++) { true (i = 0) 14 | while (n < 50) { true");
    assert_has(path, "i++) { false 19 | for (;;) {");
    assert_has(path, "get_move returns 12");
}

Test(workbench, debug_shows_no_unset_variable_as_data) {
    const char *path = path_of_get_move("static void look(char *text) {\n"
                                        "    text[0] = text[0];\n"
                                        "}\n"
                                        "char get_move(char b3[10]) {\n"
                                        "    static int calls = 5;\n"
                                        "    double total;\n"
                                        "    for (int i = 0; i < 2; i++) {\n"
                                        "        char text[3];\n"
                                        "        look(text);\n"
                                        "        text[1] = 'a' + i;\n"
                                        "        total += 1;\n"
                                        "    }\n"
                                        "    calls++;\n"
                                        "    char *block = __builtin_malloc(2);\n"
                                        "    block[1] = 0;\n"
                                        "    look(block);\n"
                                        "    return total;\n"
                                        "}\n");
    const char *second_round = strstr(path, "(i = 1)");
    cr_assert_not_null(second_round, "%s", path);
    assert_has(second_round, "look(text = \"?\?\?\")");
    assert_has(second_round, "total has no first value");
    assert_has(second_round, "look(text = \"?\")");
    assert_lacks(path, "total = ");
    assert_lacks(path, "calls has no");
}

#define COLUMNS_ONLY                                                                               \
    "char winner(unsigned short us) {\n"                                                           \
    "    char b3[10];\n"                                                                           \
    "    b3fromus(b3, us);\n"                                                                      \
    "    return b3[0] != '0' && b3[0] == b3[3] && b3[0] == b3[6] ? b3[0] : ' ';\n"                 \
    "}\n"

Test(workbench, debug_steps_over_a_helper_that_passes) {
    hand_in_base3(COLUMNS_ONLY);
    const char *command = GRADER "%s --board '' base3/winner";
    assert_has(flat(shell(command, "").out), "b3fromus(b3 = \"?\?\?\?\?\?\?\?\?\?\", us = ");
    assert_lacks(shell(command, "").out, "% 3");
    assert_has(shell(command, "--verbose").out, "% 3");
    assert_has(shell(GRADER "--board 000000000 base3/winner").out, "It fails on another case");
}

Test(workbench, debug_has_the_stand_ins_of_the_report) {
    hand_in_base3(
        "void b3fromus(char b3[10], unsigned short us) { *(char *)0 = 1; }\n" COLUMNS_ONLY);
    const char *shown = flat(shell(GRADER "--board '' base3/winner").out);
    assert_has(shown, "Wrong on this board. As in grading, it was run with a correct b3fromus");
    assert_has(shown, "winner returns ' '");
    assert_has(shell(GRADER "--board '' base3/next").out, "Fix b3fromus first");
}

/* Each goes wrong on one call in hundreds, and never on the first. */
Test(workbench, debug_fails_as_the_report_did_however_late) {
    static const char *const LATE[][4] = {
        {"ttt_random_move", "int count = 0;", "if (rand() % 3000 == 0) return; int count = 0;",
         "it took none"},
        {"ttt_random_game", "ttt_free(board);", "if (rand() % 500 != 0) ttt_free(board);",
         "leaks memory"},
    };
    for (size_t i = 0; i < COUNT_OF(LATE); i++) {
        hand_in("board", edited(reference_with("board", ""), LATE[i][0], LATE[i][1], LATE[i][2]));
        const char *graded = shell(GRADER "board/%s", LATE[i][0]).out;
        assert_has(flat(graded), LATE[i][3]);
        const char *command = strstr(graded, "--submission");
        Ran ran = shell(GRADER "%.*s", (int)strcspn(command, "\n"), command);
        assert_has(flat(ran.out), LATE[i][3]);
        assert_has(ran.out, " earlier calls:");
        assert_has(flat(ran.out), i == 0 ? "int count = 0; true" : "ttt_free(board); false");
    }
}

Test(workbench, debug_does_not_call_an_unfair_move_right) {
    hand_in("board", edited(reference_with("board", ""), "ttt_random_move", "rand() % count", "0"));
    const char *shown = flat(shell(GRADER "--board xo....... board/ttt_random_move").out);
    assert_has(shown, "only many calls can show. The free cells are not equally likely.");
}

Test(workbench, check_says_each_thing_once) {
    hand_in_base3("");
    hand_in_tests("#include <criterion/parameterized.h>\n"
                  "ParameterizedTestParameters(get_move, rows) {\n"
                  "    static int rows[] = {1, 0, 2, 0};\n"
                  "    return cr_make_param_array(int, rows, 4);\n"
                  "}\n"
                  "ParameterizedTest(int *n, get_move, rows) {\n"
                  "    cr_assert(get_move(\"000000000\") == *n);\n"
                  "}\n"
                  "Test(get_move, other) { cr_assert(get_move(\"000000000\") == 4); }\n"
                  "Test(b3fromus, small) { char b3[3]; b3fromus(b3, 0); }\n");
    copy_built_project(); /* the sandbox leaves out a parameterized test */
    must_in_copy("cp ../in/* student_stubs/base3");
    const char *said = flat(shell_in_copy("make check ONLY=base3").err);
    const char *first = strstr(said, "the test itself expects");
    cr_assert_not_null(first, "%s", said);
    assert_lacks(first + 1, "the test itself expects");
    assert_has(first, "The same goes for get_move::rows.");
    assert_has(said, "Fix the test itself: this happens with a correct solution too. It writes");
    assert_lacks(said, "the test itself is wrong");
}

Test(workbench, run_finds_a_leak_and_names_the_stubs) {
    hand_in_base3("#include <stdlib.h>\n"
                  "char get_move(char b3[10]) { return malloc(40) != NULL; }\n");
    assert_has(flat(shell(GRADER "--run -- 15309").err), "the program leaks memory in/base3.c:3");
    hand_in_base3("");
    const char *said = shell(GRADER "--run -- 15309").err;
    assert_lacks(said, "leaks");
    assert_lacks(said, "stub,");
    assert_has(flat(shell("make run ONLY=base3 ARGS=15309").err), "and winner are still stubs");
}

Test(workbench, a_long_line_is_whole_and_a_hang_shows_progress) {
    hand_in_base3("#include <unistd.h>\n"
                  "char get_move(char b3[10]) {\n"
                  "    return (b3[0] != '0') + (b3[1] != '0') + (b3[2] != '0') + (b3[3] != '0') + "
                  "*(char *)0;\n"
                  "}\n"
                  "char get_turn(char b3[10]) { usleep(5000); return '1'; }\n");
    const char *on_terminal = "cd \"$T\" && script -qc 'stty cols %d; \"$B/tttgrade\" "
                              "--submission in base3/%s' /dev/null";
    assert_has(must(on_terminal, 80, "get_move"), "|     '0') + *(char *)0;");
    assert_has(must(on_terminal, 120, "get_move"), "+ (b3[3] != '0') + *(char *)0;");
    assert_has(must(on_terminal, 80, "get_turn"), "Still grading, ");

    /* A report that is kept is the same whatever the terminal. */
    const char *kept[] = {"--save json:kept", "--save text:kept", "--output kept", "--format json"};
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        const char *shown = must(on_terminal, 120, format("get_move %s", kept[i]));
        const char *report = strstr(kept[i], "kept") ? must("cat \"$T/kept\"") : shown;
        assert_has(report, "|     '0') + *(char *)0;");
    }
}

Test(workbench, check_does_not_blame_a_test_for_the_sandbox) {
    hand_in_base3("");
    hand_in_tests("Test(files, open) { cr_assert(tmpfile() != NULL); }\n");
    Ran ran = shell(GRADER "--check");
    assert_has(ran.err, "Failing: 1");
    assert_lacks(ran.err, "the test itself");
}

Test(workbench, debug_does_not_let_the_code_write_a_file) {
    hand_in_base3(format("#include <fcntl.h>\n"
                         "char get_move(char b3[10]) {\n"
                         "    int file = creat(\"%s\", 0600);\n"
                         "    return file >= 0;\n"
                         "}\n",
                         scratch("written")));
    assert_has(shell(GRADER "--board 210000000 base3/get_move").out, "get_move returns 0");
    cr_assert_not(exists(scratch("written")));
}

/* A test for the first, a middle and the last case of each function. */
static const char *tests_from_cases(const AssignmentSpec *assignment) {
    const char *folder = format("cases/%s", assignment->name);
    const AssignmentCases *cases = tables_load(assignment, folder, TABLES_VISIBLE);
    Text tests = {0};
    text_add(&tests, "#include \"%s.h\"\n#include <criterion/criterion.h>\n", assignment->name);
    for (size_t function = 0; function < assignment->function_count; function++) {
        for (size_t part = 0; part <= 2; part++) {
            CaseView view;
            case_view(cases, function, (cases->functions[function].count - 1) * part / 2, &view);
            const char *test = criterion_test(assignment, &view, format("part_%zu", part));
            text_add(&tests, "%s", test ? test : "");
        }
    }
    return tests.bytes;
}

Test(workbench, pasted_tests_pass_on_the_reference_and_blame_the_stubs) {
    for (size_t i = 0; i < spec_count(); i++) {
        const char *name = spec_at(i)->name;
        must("cp -r reference/%s \"$T/right-%s\"; cp -r student_stubs/%s \"$T/stub-%s\"", name,
             name, name, name);
        put(format("right-%s/test.c", name), tests_from_cases(spec_at(i)));
        put(format("stub-%s/test.c", name), tests_from_cases(spec_at(i)));
        Ran right = shell("\"$B/tttgrade\" --submission \"$T/right-%s\" --check", name);
        cr_expect_eq(right.status, 0, "%s:\n%s", name, right.err);
        Ran stub = shell("\"$B/tttgrade\" --submission \"$T/stub-%s\" --check", name);
        cr_expect(stub.status == 1 && !strstr(stub.err, "the test itself"), "%s:\n%s", name,
                  stub.err);
    }
}

Test(workbench, check_says_whether_the_test_or_the_code_is_wrong) {
    hand_in_base3("char get_turn(char b3[10]) { return '1'; }\n"
                  "int helper(void) { return 3; }\n"
                  "int main(void) { return 0; }\n");
    hand_in_tests("Test(winner, mistaken) { cr_assert(winner(10386) == '1'); }\n"
                  "Test(get_turn, sound) { cr_assert(get_turn(\"000000000\") == '2'); }\n"
                  "Test(get_turn, as_wrong) { cr_assert(get_turn(\"000000000\") == '1'); }\n"
                  "int helper(void);\n"
                  "Test(helper, unknown) { cr_assert(helper() == 4); }\n");
    Ran ran = shell(GRADER "--check");
    cr_assert_eq(ran.status, 1);
    assert_has(ran.err, "[----] in/test.c:3: Assertion");
    assert_has(flat(ran.err),
               "winner::mistaken the test itself expects the wrong thing in/test.c:3");
    assert_has(flat(ran.err), "A correct solution passes get_turn::sound, so");
    assert_has(flat(ran.err), "in/test.c:5 Check both the test and your code");
    assert_lacks(flat(ran.err), "helper::unknown the test itself");
    assert_has(shell(GRADER "--check base3/winner").err, "Tested: 1 ");
    assert_has(shell(GRADER "--check base3/next").err, "No test was run");
}

Test(workbench, check_explains_a_memory_error_a_leak_and_an_exit) {
    hand_in_base3("#include <stdlib.h>\n"
                  "void b3fromus(char b3[10], unsigned short us) { b3[10] = 0; }\n"
                  "char get_move(char b3[10]) { return malloc(40) != NULL; }\n"
                  "char get_turn(char b3[10]) { exit(0); }\n");
    hand_in_tests("Test(b3fromus, fits) { char b3[10]; b3fromus(b3, 0); }\n"
                  "Test(get_move, frees) { for (int i = 0; i < 3; i++) get_move(\"000000000\"); }\n"
                  "Test(get_turn, returns) { get_turn(\"000000000\"); }\n");
    const char *said = flat(shell(GRADER "--check").err);
    assert_has(said, "b3fromus::fits goes outside an array in/base3.c:3");
    assert_has(said, "get_move::frees leaks memory in/base3.c:4");
    assert_has(said, "get_turn::returns ends the whole program in/base3.c:5");
}

Test(workbench, run_passes_arguments_input_and_status) {
    hand_in_base3("#include <stdio.h>\n"
                  "int main(int argc, char *argv[]) {\n"
                  "    int us;\n"
                  "    scanf(\"%d\", &us);\n"
                  "    printf(\"%s %c\", argv[1], winner(us));\n"
                  "    return 7;\n"
                  "}\n");
    put("input", "10386\n");
    Ran ran = shell(GRADER "--run -- --word <input");
    cr_assert_str_eq(ran.out, "--word 2");
    cr_assert_eq(ran.status, 7);
}

Test(workbench, run_builds_what_earns_full_marks) {
    hand_in_base3("int get_move(char *b3) {\n"
                  "    int pieces = 0;\n"
                  "    for (int i = 0; i < 9; i++) pieces += b3[i] != '0';\n"
                  "    return pieces;\n"
                  "}\n");
    cr_assert_eq(score_in(grade("", "")), 100);
    put("in/base3.c", format("%svoid unused(void) { not finished }\n", get("in/base3.c")));
    assert_has(must("make run ONLY=base3 SUBMISSION=\"$T/in\" ARGS=15309"), "get_move   2");
}

Test(workbench, run_explains_a_crash_and_a_compile_error) {
    hand_in_base3("char get_turn(char b3[10]) {\n"
                  "    char *nothing = 0;\n"
                  "    return *nothing;\n"
                  "}\n");
    Ran crash = shell(GRADER "--run -- 15309");
    cr_assert_eq(crash.status, 1);
    assert_has(crash.out, "get_move   2");
    assert_has(flat(crash.err), "get_turn uses a NULL or bad pointer in/base3.c:4");

    hand_in_base3("char get_turn(char b3[10]) {\n"
                  "    return '2'\n"
                  "}\n");
    Ran broken = shell(GRADER "--run");
    cr_assert(broken.status == 1 && *broken.out == '\0');
    assert_has(broken.err, "semicolon");
}

Test(workbench, gdb_stops_at_the_first_line) {
    hand_in_base3("");
    put("commands", "print argv[1]\nquit\n");
    assert_has(must(GRADER "--gdb --run -- 15309 <commands"), "\"15309\"");
    put("commands", "print us\nquit\n");
    assert_has(must(GRADER "--gdb --board 210000000 base3/winner <commands"), "= 15309");
}
