/* Rubrics: what they change, how they may be saved, and their errors. */
#include "author/author.h"
#include "table/table.h"
#include "tests/samples.h"

/* Lines for every function of base3 but b3tous and winner. */
#define OTHERS "b3fromus=15\nboardtob3=1\nboardfromb3=1\nget_move=2.25\nget_turn=1\nnext=1\n"

static const char *parse(const char *text, Rubric *rubric) {
    return rubric_parse(spec_named("base3"), text, rubric);
}

Test(rubric, it_sets_points_credit_reading_and_limits) {
    const char *source =
        edited(reference_with("base3", ""), "get_move", "return pieces", "return '0' + pieces");
    source = edited(source, "b3tous", "int number = 0;",
                    "int number = 0; for (volatile int i = 0; i < 100000; i++) {}");
    hand_in("base3", edited(source, "b3fromus", "= '\\0';", "= b3[10] = '\\0';"));
    must("mkdir \"$T/cases\" && cp -r cases/base3 \"$T/cases\"");
    put("cases/base3/rubric.ini", "[rubric]\nlenient = yes\n"
                                  "[credit]\nmemory = 20%\n"
                                  "[limits]\nseconds_per_function = 0.2\n"
                                  "[points]\nb3tous = 1\nwinner = 1\n" OTHERS);
    json_t *result = grade("", "--cases \"$T/cases\" base3/get_move base3/b3fromus base3/b3tous");
    assert_verdicts(result, "b3fromus=memory b3tous=timeout", "a changed rubric");
    cr_assert_eq(score_in(result), 2.25 + 3);
}

Test(rubric, it_can_skip_a_function_allow_partial_tables_and_turn_hints_off) {
    Rubric rubric;
    cr_assert_null(parse("[points]\nb3tous = 0\nwinner = 1\n" OTHERS, &rubric));
    cr_assert(rubric.skipped == 0 && !rubric.is_partial && !rubric.has_no_hints);

    cr_assert_null(parse("[rubric]\npartial = yes\n[feedback]\nhints = no\n"
                         "[points]\nb3tous = 1\nwinner = Skip\n" OTHERS,
                         &rubric));
    int winner = spec_function_index(spec_named("base3"), "winner");
    cr_assert(rubric.skipped == FUNCTION_BIT(winner) && rubric.points[winner] == 0);
    cr_assert(rubric.is_partial && rubric.has_no_hints);
}

static double score_with_name_on_line_1(const char *setting) {
    hand_in("base3", format("Name: A Student\n%s", reference_with("base3", "")));
    must("mkdir -p \"$T/cases\" && cp -r cases/base3 \"$T/cases\"");
    put("cases/base3/rubric.ini",
        format("%s\n[points]\nb3tous = 1\nwinner = 40\n" OTHERS, setting));
    return score_in(grade("", "--cases \"$T/cases\" base3/winner"));
}

Test(rubric, a_file_that_does_not_compile_costs_a_share_or_points) {
    cr_expect_eq(score_with_name_on_line_1(""), 38);
    cr_expect_eq(score_with_name_on_line_1("[deductions]\ncompile = 25 %"), 30);
    cr_expect_eq(score_with_name_on_line_1("[deductions]\ncompile = 3"), 37);
    cr_expect_eq(score_with_name_on_line_1("[deductions]\ncompile = 0"), 40);
}

Test(rubric, a_function_may_have_the_name_of_a_key) {
    FunctionSpec functions[] = {
        {.name = "format"}, {"memory", .is_given = true}, {.name = "Format"}};
    CallSpec calls[COUNT_OF(functions)] = {0};
    AssignmentSpec lab = {"lab", .functions = functions, .function_count = COUNT_OF(functions),
                          .calls = calls, .call_count = COUNT_OF(calls)};
    Rubric rubric;
    cr_assert_null(rubric_parse(&lab,
                                "[rubric]\nformat = 1\n[points]\nFormat = 3\nformat = 7\n"
                                "[deductions]\nmemory = skip\n",
                                &rubric));
    cr_assert(rubric.points[0] == 7 && rubric.points[2] == 3 && rubric.skipped == FUNCTION_BIT(1));
    assert_has(
        rubric_parse(&lab, "[points]\nmemory = 1\n", &rubric),
        "memory has no solution markers in the reference, so it is given. If students write it");
}

Test(rubric, it_reads_the_same_however_it_is_saved) {
    static const char *const FORMS[] = {
        "[credit]\nmemory = 25%\n[points]\nb3tous = 7.5\nwinner = 1\n" OTHERS,
        "\xef\xbb\xbf[Credit];;\r\n  Memory\xc2\xa0: 0,25 # a quarter\r\n\r\n"
        "[POINTS],\r\n\"B3TOUS = 7,5\",\r\nwinner = 1\r\n" OTHERS,
        "\"[credit]\",\n\"memory = 0\",\"25\"\n\"[points]\",\n"
        "\"b3tous = 7\",5\n\"winner\"=1\n" OTHERS,
    };
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        Rubric rubric;
        const char *error = parse(FORMS[i], &rubric);
        cr_assert_null(error, "%s", error);
        cr_assert(rubric.points[0] == 7.5 && rubric.memory_credit == 0.25);
    }
}

Test(rubric, a_doubled_mark_or_padding_with_nuls_does_no_harm) {
    static const char BYTES[] =
        "\xef\xbb\xbf\xef\xbb\xbf[points]\nb3tous = 7\nwinner = 1\n" OTHERS "\0\0";
    Rubric rubric;
    cr_assert_null(rubric_read(spec_named("base3"), BYTES, sizeof BYTES - 1, &rubric));
    cr_assert_eq(rubric.points[0], 7);
}

Test(rubric, a_long_comment_or_many_empty_cells_may_follow_a_setting) {
    char commas[300] = "";
    memset(commas, ',', sizeof commas - 1);
    Rubric rubric;
    const char *text = format("[points]\nb3tous = 7 # %0300d\nwinner = 1%s\n" OTHERS, 0, commas);
    cr_assert_null(parse(text, &rubric));
    cr_assert_eq(rubric.points[0], 7);
}

Test(rubric, utf16_without_its_mark_is_not_a_text_file) {
    static const char BYTES[] = "[\0p\0]\0\n\0";
    Rubric rubric;
    cr_assert_str_eq(rubric_read(spec_named("base3"), BYTES, sizeof BYTES - 1, &rubric),
                     "1: this is not a text file");
    cr_assert_str_eq(settings_parse("assignment.ini", BYTES, sizeof BYTES - 1).error,
                     "assignment.ini:1: this is not a text file");
}

Test(rubric, a_long_heading_or_comment_is_read_whole) {
    const char *name = format("f%0300d", 0);
    const char *text = format("\n[%s]\n  key = 1 # %s\n", name, name);
    IniFile file = ini_read(text, strlen(text));
    cr_assert_eq(file.count, 2);
    const IniLine *line = &file.items[1];
    cr_assert(line->section_line == 2 && line->line == 3);
    cr_assert(equal(line->section, name) && equal(line->key, "key") && equal(line->value, "1"));
}

Test(rubric, an_error_gives_its_line_and_the_cause) {
    static const char *const RUBRICS[][2] = {
        {"[points]\n\nwiner = 1\n", "3: unknown key \"winer\" (did you mean winner?)"},
        {"[points]\nchampion = 1\n", "2: unknown key \"champion\". If that function was renamed"},
        {"[point]\nwinner = 1\n", "2: winner belongs in the section [points]"},
        {"[deductions]\nwinner = 1\n", "2: winner has solution markers in the reference"},
        {"", "1: [points] has no line for b3tous"},
        {"[points]\nwinner = -1\n", "2: winner must be a number"},
        {"[points]\nwinner = 1,000\n", "2: winner must be a number"},
        {"[points]\nwinner = 1e1\n", "2: winner must be a number"},
        {"[points]\nwinner = 1\nwinner = 2\n", "3: winner is set twice"},
        {"[credit]\nmemory = 50\n", "2: memory must be a share"},
        {"[rubric]\nformat = 2\n", "2: format must be 1"},
        {"[rubric]\npartial = some\n", "2: partial must be yes or no"},
        {"[points]\nwinner 15\n", "2: expected [section] or key = value"},
        {"[points]\nwinner = 1\n" OTHERS, "has no line for b3tous"},
        {"[points]\nb3tous=skip\nb3fromus=skip\nboardtob3=skip\nboardfromb3=skip\n"
         "get_move=skip\nget_turn=skip\nwinner=skip\nnext=skip\n",
         "nothing to grade"},
    };
    for (size_t i = 0; i < COUNT_OF(RUBRICS); i++) {
        Rubric rubric;
        const char *error = parse(RUBRICS[i][0], &rubric);
        cr_assert_not_null(error, "%s", RUBRICS[i][0]);
        assert_has(error, RUBRICS[i][1]);
    }
}

Test(rubric, a_number_may_have_a_decimal_comma_that_cannot_mean_thousands) {
    static const struct {
        const char *text;
        double number;
    } GOOD[] = {{"7", 7},         {"7,5", 7.5},   {".25", 0.25},     {"0,125", 0.125},
                {"1,500e1", 15.}, {"1.500", 1.5}, {"1,0625", 1.0625}};
    double number;
    for (size_t i = 0; i < COUNT_OF(GOOD); i++) {
        cr_expect(parse_decimal(GOOD[i].text, 0, 2000, &number), "%s", GOOD[i].text);
        cr_expect_eq(number, GOOD[i].number, "%s", GOOD[i].text);
    }
    static const char *const BAD[] = {"", ",", "1,000", "1,2,3", "0x10", "nan", "-1", "2001", "5%"};
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        cr_expect_not(parse_decimal(BAD[i], 0, 2000, &number), "%s", BAD[i]);
    }
    cr_expect(parse_percentage("12,5 %", &number) && number == 12.5);
    cr_expect_not(parse_percentage("12", &number) || parse_percentage("101%", &number));
}
