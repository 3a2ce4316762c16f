/* Grades the programs in tests/data/hints/, which have a mistake in most functions. A line that
 * ends in "// hint: FUNCTION KIND" must be that function's hint. No other function may fail. */
#include "tests/samples.h"

#include <string.h>

static const char FOLDER[] = "harness/tests/data/hints";
static const char MARK[] = "// hint: ";

static void expect_hint(const json_t *result, const char *function, const char *kind, int line) {
    const json_t *hint = json_object_get(function_in(result, function), "hint");
    const char *message = message_in(result, function);
    cr_expect_not_null(hint, "no hint in:\n%s", message);
    if (hint != NULL) {
        cr_expect_str_eq(json_string_value(json_object_get(hint, "kind")), kind, "%s", message);
        cr_expect_eq(json_integer_value(json_object_get(hint, "line")), line, "%s", message);
        assert_has(message, json_string_value(json_object_get(hint, "text")));
    }
}

static json_t *grade_sample(const char *assignment, const char *name) {
    const char *source = read_or_fault(format("%s/%s.c", FOLDER, name)).bytes;
    hand_in(assignment, source);
    json_t *result = grade("", "");

    Text failing = {0};
    int line = 1;
    for (const char *at = source; *at != '\0'; at++) {
        line += *at == '\n';
        if (!starts_with(at, MARK)) {
            continue;
        }
        const char *rest = at + strlen(MARK);
        Strings words = strings_split(copy_of(rest, strcspn(rest, "\n")), " ");
        for (size_t i = 0; i + 1 < words.count; i += 2) {
            expect_hint(result, words.items[i], words.items[i + 1], line);
            text_add(&failing, "%s=wrong|crash|memory|timeout|not_started ", words.items[i]);
        }
    }
    cr_assert_gt(failing.size, 0);
    assert_verdicts(result, failing.bytes, name);
    return result;
}

Test(hints, operators_and_statements) {
    grade_sample("base3", "base3-1");
}

Test(hints, variables_and_a_shared_helper) {
    json_t *result = grade_sample("base3", "base3-2");
    assert_has(message_in(result, "boardtob3"), "in your helper place");
    cr_assert(json_equal(result, grade("", "")), "a second run gives another result");
}

Test(hints, tables_and_strings) {
    grade_sample("base3", "base3-3");
}

Test(hints, structs_and_properties) {
    grade_sample("board", "board-1");
}

Test(hints, a_leak_and_a_loop_that_no_edit_ends) {
    grade_sample("board", "board-2");
}

Test(hints, the_variables_of_one_function_do_not_hide_those_of_another) {
    hand_in("base3", "char get_move(char b3[10]) {\n"
                     "    int a, b, c, d, e, f, g, h, i;\n"
                     "    if (b3[0] == '1') a = b = c = d = e = f = g = h = i = b3[0];\n"
                     "    return a + b + c + d + e + f + g + h + i;\n"
                     "}\n"
                     "char get_turn(char b3[10]) {\n"
                     "    int marks;\n"
                     "    marks += b3[0];\n"
                     "    return marks > 5 ? '1' : '2';\n"
                     "}\n");
    json_t *result = grade("", "base3/get_move base3/get_turn");
    expect_hint(result, "get_turn", "uninitialised-variable", 7);
}

static const json_t *hint_after_crashing_slowly(int microseconds) {
    hand_in("base3", format("#include <stdlib.h>\n#include <unistd.h>\n"
                            "#define CELL(i) (b3[i] ? b3[i] : (usleep(%d), abort(), 0))\n"
                            "char get_move(char b3[10]) {\n"
                            "    int marks = 0;\n"
                            "    for (int i = 0; i <= 9; i++) {\n"
                            "        marks += CELL(i) != '0';\n"
                            "    }\n"
                            "    return marks;\n"
                            "}\n",
                            microseconds));
    return json_object_get(function_in(grade("", "base3/get_move"), "get_move"), "hint");
}

Test(hints, the_search_gives_up_where_each_trial_takes_long_to_crash) {
    cr_assert_not_null(hint_after_crashing_slowly(0));
    cr_assert_null(hint_after_crashing_slowly(200000));
}
