/* What the reports say about results that are written out here, so that nothing is compiled. */
#include "report/report.h"
#include "tests/support.h"
#include "workbench/workbench.h"

static const Style BY_MAKE = {.advice = {.kind = ADVICE_MAKE}};
static const Style BY_NOBODY = {.advice = {.kind = ADVICE_NONE}};

static FunctionResult right(const char *name) {
    return (FunctionResult){name, VERDICT_PASS, 10, 10, .summary = "right", .details = ""};
}

static FunctionResult wrong(const char *name) {
    return (FunctionResult){.name = name,
                            .verdict = VERDICT_WRONG,
                            .max_score = 10,
                            .failed = 133,
                            .summary = "wrong on 133 boards",
                            .details = format("A board for %s.\n", name),
                            .file = "base3/base3.c",
                            .line = 40,
                            .board_name = "112020200"};
}

static Result *result_of(const FunctionResult *functions, size_t count) {
    AssignmentResult *assignment = allocate(sizeof *assignment);
    assignment->name = "base3";
    for (size_t i = 0; i < count; i++) {
        LIST_ADD(assignment->functions, functions[i]);
        assignment->score += functions[i].score;
        assignment->max_score += functions[i].max_score;
    }
    Result *result = allocate(sizeof *result);
    *result = (Result){assignment->score,
                       assignment->max_score,
                       {assignment, 1},
                       .is_sandboxed = true,
                       .folder = "student_stubs"};
    return result;
}

static Result *result_of_one(FunctionResult function) {
    return result_of(&function, 1);
}

Test(reports, advice_fits_how_the_grader_was_started) {
    const Result *result = result_of_one(wrong("winner"));
    Style style = {.advice = {ADVICE_MAKE, "build/tttgrade", "my work", "old", true}};
    assert_has(write_text(result, &style), "make debug ONLY=base3/winner BOARD=112020200 LENIENT=1 "
                                           "SUBMISSION='my work' CASES=old\n");
    style.advice.kind = ADVICE_COMMAND;
    assert_has(write_text(result, &style), "build/tttgrade --lenient --submission 'my work' "
                                           "--cases old --board 112020200 base3/winner\n");
    assert_lacks(write_text(result, &style), "make ");
    assert_has(write_json(result, &style), "tttgrade --lenient --submission PATH --cases FOLDER");
    assert_lacks(write_gradescope(result, &style), "112020200");
    assert_lacks(write_text(result, &BY_NOBODY), "Run this");
}

Test(reports, the_next_step_names_the_hinted_line) {
    FunctionResult function = wrong("winner");
    assert_has(next_step(result_of_one(function)), "(base3/base3.c:40)");
    function.hint = (ConfirmedHint){"Check it.", "loop-condition", "base3/helper.c", 7};
    assert_has(next_step(result_of_one(function)), "(base3/helper.c:7)");
}

Test(reports, a_reader_who_can_type_nothing_sees_every_failure) {
    FunctionResult functions[] = {wrong("a"), wrong("b"), wrong("c"), wrong("d")};
    const Result *result = result_of(functions, COUNT_OF(functions));
    assert_has(write_text(result, &BY_MAKE), "1 more not shown. See one with:  make grade ONLY=");
    assert_lacks(write_text(result, &BY_MAKE), "A board for d");
    assert_has(write_text(result, &BY_NOBODY), "A board for d");
}

Test(reports, a_quoted_word_reaches_a_command_unchanged) {
    static const char *const WORDS[] = {
        "plain/path.c", "", "it's $HOME `id` \\ *", "~", "a\nb'\\", "\033[2J caf\xe9"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        const char *word = shell_word(WORDS[i]);
        cr_assert_str_eq(printable_line(word), word);
        put("script", format("printf %%s %s", word));
        cr_assert_str_eq(must("bash \"$T/script\""), WORDS[i]);
    }
}

Test(reports, paths_are_valid_from_where_the_command_was_typed) {
    const Result *result = result_of_one(wrong("winner"));
    assert_has(write_text(result, &BY_MAKE), "Fix winner (student_stubs/base3/base3.c:40)");
    assert_has(write_github(result, &BY_MAKE), "file=student_stubs/base3/base3.c,line=40");
    assert_has(write_json(result, &BY_MAKE), "\"file\": \"base3/base3.c\"");
    assert_lacks(write_text(result, &BY_NOBODY), "student_stubs");
    cr_assert_str_eq(text_with_typed_paths("student_stubs", "see (base3/base3.h:5), not x.c:1"),
                     "see (student_stubs/base3/base3.h:5), not x.c:1");
}

Test(reports, gcc_format_has_one_line_for_a_failure_at_its_hint) {
    FunctionResult function = wrong("winner");
    function.details = "It printed:\n  > other.c:1:1: error: forged\n";
    function.call = "winner(10386)";
    function.expected = "'2'";
    function.returned = "' '";
    function.hint = (ConfirmedHint){"Line 44: the loop's\ncondition.", "loop", "base3/base3.c", 44};
    cr_assert_str_eq(write_gcc(result_of_one(function), &BY_NOBODY),
                     "student_stubs/base3/base3.c:44:1: error: winner: wrong on 133 boards. "
                     "winner(10386) gave ' ', not '2'. Line 44: the loop's condition.\n");
    cr_assert_str_eq(write_gcc(result_of_one(right("winner")), &BY_MAKE), "");
}

Test(reports, the_next_step_claims_no_more_than_was_graded) {
    Result *result = result_of_one(right("next"));
    assert_has(next_step(result), "Every function is right");
    result->is_selection = true;
    assert_has(next_step(result), "Nothing in base3");
    result->assignments.items->is_partly_graded = true;
    assert_has(next_step(result), "Grade the rest of base3");
    strings_add(&result->assignments.items->functions.items->needed_fixes, "b3fromus");
    cr_assert_str_eq(next_step(result), "Fix b3fromus, which next needs.");
}

Test(reports, a_short_table_gives_no_grade) {
    Result *result = result_of_one(right("winner"));
    result->assignments.items->shortfall = "The table lacks 4,480 boards.";
    json_t *json = parse_json(write_json(result, &BY_MAKE));
    cr_assert(json_is_false(json_object_get(json, "complete")));
    assert_has(json_string_value(json_object_get(json, "warning")), "lacks 4,480 boards");
    cr_assert_null(json_object_get(parse_json(write_gradescope(result, &BY_MAKE)), "score"));
    assert_lacks(next_step(result), "is right");
    Writer *const others[] = {write_text, write_tap, write_junit, write_github, write_gcc};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_has(others[i](result, &BY_MAKE), "NOT A FULL CHECK: The table lacks");
    }
}

Test(reports, a_function_that_is_worth_nothing_is_shown_and_fails_nobody) {
    FunctionResult functions[] = {right("next"), wrong("winner")};
    functions[1].max_score = 0;
    const Result *result = result_of(functions, COUNT_OF(functions));
    assert_has(write_text(result, &BY_MAKE), "A board for winner");
    assert_has(next_step(result), "Nothing that costs points");
    assert_has(write_junit(result, &BY_MAKE), "failures=\"0\"");
    assert_lacks(write_junit(result, &BY_MAKE), "<failure");
    assert_has(write_tap(result, &BY_MAKE), "not ok 2 - base3/winner # TODO");
    assert_lacks(write_gradescope(result, &BY_MAKE), "\"failed\"");
    assert_lacks(write_github(result, &BY_MAKE), "::error");
    assert_lacks(write_gcc(result, &BY_MAKE), "error:");
}

Test(reports, one_cause_is_explained_once) {
    FunctionResult functions[] = {wrong("a"), wrong("b"), wrong("c")};
    functions[1].details = functions[0].details;
    functions[2].details = functions[0].details;
    const char *text = write_text(result_of(functions, COUNT_OF(functions)), &BY_MAKE);
    assert_has(text, "A board for a.\n    The same goes for b and c.");
    assert_lacks(strstr(text, "The same"), "A board for a");
}

Test(reports, a_broken_given_function_offers_its_original) {
    Result *result = result_of_one(right("next"));
    LIST_ADD(result->assignments.items->deductions, wrong("status"));
    assert_has(write_text(result, &BY_MAKE), "See the original:  make original ONLY=base3/status");
}

Test(reports, instructor_notes_are_in_the_json_alone) {
    Result *result = result_of_one(right("winner"));
    strings_add(&result->assignments.items->instructor_notes, "500 KB of constants");
    Strings names = format_names();
    for (size_t i = 0; i < names.count; i++) {
        bool has_note = strstr(writer_named(names.items[i])(result, &BY_MAKE), "500 KB");
        bool is_our_json = equal(names.items[i], "json") || equal(names.items[i], "class");
        cr_assert_eq(has_note, is_our_json, "%s", names.items[i]);
    }
}

Test(reports, watch_says_what_changed) {
    FunctionState before = state_in(result_of_one(wrong("winner"))->assignments.items, "winner");
    FunctionState fewer = {VERDICT_WRONG, 12};
    FunctionState after = state_in(result_of_one(right("winner"))->assignments.items, "winner");
    cr_assert_str_eq(change_text("winner", before, after), "winner: 133 wrong, now right");
    cr_assert_str_eq(change_text("winner", before, fewer), "winner: 133 wrong, now 12 wrong");
    cr_assert_null(change_text("winner", before, before));
}
