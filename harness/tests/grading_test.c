/* The main job, from end to end. */
#include "lab/lab.h"
#include "tests/samples.h"

Test(grading, stubs_compile_cleanly_and_are_not_started) {
    must("mkdir \"$T/in\" && for lab in rules base3 board; do "
         "cp -r \"$B/kit/labs/$lab/stubs\" \"$T/in/$lab\"; done && for cc in gcc clang; do "
         "$cc -std=c11 -Wall -Wextra -Wconversion -Werror -fsyntax-only \"$T\"/in/*/*.c || exit; "
         "done");
    json_t *result = grade("", "");
    assert_verdicts(result, "*=not_started", "the stubs");
    cr_assert(score_in(result) == 0 &&
              json_number_value(json_object_get(result, "max_score")) >= 300);
    assert_lacks(must("cat \"$T\"/in/*/*.c"), "SOLUTION");
}

Test(grading, the_reference_earns_everything_under_all_three_checkers) {
    json_t *result = parse_json(
        must("make grade SUBMISSION=reference MIN=100 FORMAT=json ONLY=\"$(ls cases | xargs)\""));
    assert_has(json_string_value(json_object_get(result, "next")), "Nothing in ");
    assert_verdicts(result, "*=pass", "the reference");
    cr_assert_geq(score_in(result), 300);
    const json_t *checked = json_object_get(function_in(result, "ttt_row_full"), "checked");
    for (Checker checker = 0; checker < CHECKER_COUNT; checker++) {
        cr_expect_eq(json_integer_value(json_object_get(checked, checker_name(checker))),
                     6L * 19683);
    }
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
    hand_in("base3",
            edited(reference_with("base3", ""), "get_move", "pieces++", "pieces ^= 6 & cell"));
    const char *report = must("cp -rL \"$B/tttgrade\" \"$B/kit\" \"$T\" && echo junk "
                              ">\"$T/kit/labs/base3/stand-ins/get_move.so\" && "
                              "\"$T/tttgrade\" --submission \"$T/in\" --min 0 base3/get_turn");
    assert_has(report, "The stand-ins cannot be loaded");
    assert_has(report, "Total: 0/10");
    cr_assert_eq(shell("rm \"$T\"/kit/labs/*/stand-ins/*.so && \"$T/tttgrade\" --doctor").status,
                 3);
}
