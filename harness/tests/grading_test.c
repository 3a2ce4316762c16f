/* The main job, from end to end. */
#include "tests/samples.h"

#include <criterion/parameterized.h>

static void assert_reference_earns_all(const char *make_settings) {
    json_t *result =
        parse_json(must("make grade SUBMISSION=reference MIN=100 FORMAT=json %s", make_settings));
    assert_verdicts(result, "*=pass", make_settings);
    cr_assert_geq(score_in(result), 300);
    const json_t *checked = json_object_get(function_in(result, "ttt_row_full"), "checked");
    for (const char *const *pass = (const char *const[]){"native", "sanitizers", "valgrind", NULL};
         *pass; pass++) {
        cr_assert_eq(json_integer_value(json_object_get(checked, *pass)), 6L * 19683);
    }
}

/* The demo has most kinds of failure, so it takes the harness down most paths. */
static void assert_demo_verdicts(const char *make_settings) {
    assert_verdicts(
        parse_json(must("make grade SUBMISSION=harness/tests/demo FORMAT=json %s", make_settings)),
        "b3tous=memory b3fromus=memory boardtob3=compile_error boardfromb3=missing get_turn=wrong "
        "winner=wrong",
        make_settings);
}

Test(builds, with_clang) {
    assert_reference_earns_all("CC=clang BUILD=build/clang");
    assert_demo_verdicts("CC=clang BUILD=build/clang");
}

Test(builds, with_gcc_and_the_harness_under_the_sanitizers) {
    const char *settings =
        "CC=gcc BUILD=build/sanitized CFLAGS=-Og HARNESS_SANITIZE='-fsanitize=address,undefined "
        "-fno-sanitize-recover=all'";
    assert_reference_earns_all(settings);
    assert_demo_verdicts(settings);
    assert_has(must("nm build/sanitized/tttgrade build/sanitized/kit/judge"), "__asan_report_load");
}

Test(grading, stubs_compile_cleanly_and_are_not_started) {
    must("cp -r \"$B/kit/stubs\" \"$T/in\" && for cc in gcc clang; do "
         "$cc -std=c11 -Wall -Wextra -Wconversion -Werror -fsyntax-only \"$T\"/in/*/*.c || exit; "
         "done");
    json_t *result = grade("", "");
    assert_verdicts(result, "*=not_started", "the stubs");
    cr_assert(score_in(result) == 0 &&
              json_number_value(json_object_get(result, "max_score")) >= 300);
    assert_lacks(must("cat \"$T\"/in/*/*.c"), "SOLUTION");
}

/* The short cut for untouched stubs is sound only if each stub fails when it is run. */
Test(grading, each_stub_fails_when_it_is_run) {
    must("cp -r \"$B/kit/stubs\" \"$T/in\" && cd \"$T/in\" && "
         "sed -i 's/^    (void)b3;/    b3[0]++;/' base3/base3.c && sed -i '0,/return "
         ".?.;/s//return 0;/' board/board.c && "
         "sed -i 's/<= .8./< 57 - row * 0 + (row > 5)/' rules/rules.c");
    json_t *result = grade("", "");
    cr_assert_eq(score_in(result), 0);
    cr_assert_str_eq(verdict_in(result, "next"), "not_started");
    cr_assert_str_eq(verdict_in(result, "ttt_free"), "not_started");
    cr_assert_str_eq(verdict_in(result, "gameUndecided"), "not_started");
    cr_assert_null(function_in(result, "status"));
}

typedef struct {
    char assignment[8], function[24], from[40], to[48];
} Breaking;

ParameterizedTestParameters(grading, breaking_one_function_fails_only_it) {
    static Breaking breakings[] = {
        {"rules", "winningSequence", "&&", "||"},
        {"rules", "undecidedSequence", "return false", "return true"},
        {"rules", "someColumnWon", "column < 3", "column < 2"},
        {"rules", "downDiagonalWon", "2, 2)", "2, 1)"},
        {"rules", "upDiagonalWon", "0, 2)", "0, 1)"},
        {"rules", "someColumnUndecided", "column = 0", "column = 1"},
        {"rules", "downDiagonalUndecided", "2, 2)", "1, 1)"},
        {"rules", "gameUndecided", "upDiagonalUndecided(board)", "false"},
        {"base3", "b3tous", "cell = 0", "cell = 1"},
        {"base3", "b3fromus", "us % 3", "us % 2"},
        {"base3", "boardtob3", "case 'O'", "case '0'"},
        {"base3", "boardfromb3", "'O', 'X'", "'X', 'O'"},
        {"base3", "get_move", "cell < CELLS", "cell < 8"},
        {"base3", "get_turn", "== 0", "== 1"},
        {"base3", "winner", "line = 0", "line = 1"},
        {"base3", "next", "!= '0'", "== '1'"},
        {"board", "ttt_new", "{' ', ' ', ' '}}}", "{' ', ' ', 'x'}}}"},
        {"board", "ttt_free", "free(board)", "(void)rand()"},
        {"board", "ttt_display", "cells[2])", "cells[1])"},
        {"board", "ttt_set", "= mark", "= 'x'"},
        {"board", "ttt_occupied", "!= ' '", "== 'x'"},
        {"board", "ttt_row_full", "[row][2]", "[row][1]"},
        {"board", "ttt_column_full", "[2][column]", "[1][column]"},
        {"board", "ttt_diagonal_full", "down || up", "down"},
        {"board", "ttt_win_for", "line < 3", "line < 2"},
        {"board", "ttt_random_move", "count > 0", "count > 1"},
        {"board", "ttt_random_game", "move < 9", "move < 8"},
        {"board", "ttt_x_win_rate", "(double)wins", "wins"},
    };
    return cr_make_param_array(Breaking, breakings, COUNT_OF(breakings));
}

ParameterizedTest(Breaking *b, grading, breaking_one_function_fails_only_it) {
    hand_in(b->assignment, edited(reference_with(b->assignment, ""), b->function, b->from, b->to));
    assert_verdicts(grade("", ""), format("%s=wrong", b->function), b->function);
}

Test(grading, without_a_tool_it_is_no_full_check) {
    hand_in("base3", reference_with("base3", ""));
    put("bin/valgrind", "#!/bin/sh\nexit 1\n");
    must("chmod +x \"$T/bin/valgrind\"");
    static const char *const WAYS[] = {"TTTGRADE_WITHOUT=valgrind", "TTTGRADE_WITHOUT=sanitizers",
                                       "PATH=\"$T/bin:$PATH\""};
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        Ran ran = shell("%s \"$B/tttgrade\" --submission \"$T/in\" --save \"json:$T/json\" --save "
                        "\"gradescope:$T/scope\" base3/winner",
                        WAYS[i]);
        cr_assert_eq(ran.status, 3, "%s", ran.out);
        assert_has(ran.out, "Total: 15/15 (NOT A FULL CHECK)");
        assert_has(get("json"), "\"complete\": false");
        assert_lacks(get("scope"), "score");
    }
}

Test(grading, without_stand_ins_it_uses_the_students_helpers_and_says_so) {
    hand_in("base3", edited(reference_with("base3", ""), "get_move", "pieces++", "pieces = 1"));
    const char *report = must("cp -rL \"$B/tttgrade\" \"$B/kit\" \"$T\" && echo junk "
                              ">\"$T/kit/stand-ins/base3/get_move.so\" && "
                              "\"$T/tttgrade\" --submission \"$T/in\" --min 0 base3/get_turn");
    assert_has(report, "The stand-ins cannot be loaded");
    assert_has(report, "Total: 0/10");
    cr_assert_eq(shell("rm \"$T\"/kit/stand-ins/*/*.so && \"$T/tttgrade\" --doctor").status, 3);
}
