/* How what is printed is compared, and the keys of assignment.ini that say so. */
#include "tests/parsers/settings.h"
#include "tests/support.h"

#include <stdlib.h>

static const AssignmentSpec *described(const char *settings) {
    return describe_sample_lab(settings, strlen(settings));
}

static const CallSpec *call_with(const char *settings, const char *name) {
    const AssignmentSpec *spec = described(settings);
    cr_assert_null(spec->problem, "%s", spec->problem);
    return &spec->calls[spec_call_index(spec, name)];
}

static const CallSpec *main_with(const char *lines) {
    return call_with(format("[main]\n%s", lines), "main");
}

static OutputDifference difference(const CallSpec *call, const char *expected, const char *actual) {
    return output_difference(call, (Value){expected, strlen(expected)},
                             (Value){actual, strlen(actual)});
}

static bool accepts(const CallSpec *call, const char *expected, const char *actual) {
    return !difference(call, expected, actual).differs;
}

Test(output, each_rule_forgives_what_it_names_and_no_more) {
    static const struct {
        const char *rules;
        const char *expected;
        const char *right; /* with | between them */
        const char *wrong;
    } ROWS[] = {
        {"", "a b\n\nc\n", "a b\n\nc|a b \t\n \nc\n\n\n|a b\r\n\r\nc\r\n",
         "a  b\n\nc\n| a b\n\nc\n|a b\nc\n|\na b\n\nc\n|A b\n\nc\n|a b\n|a b\n\nc\nd|a b\n\ncc"},
        {"", "", "\n| \n\n", "a|\n."},
        {"output = exact", "a\n", "a\n", "a|a \n|a\n\n|a\r\n"},
        {"output = words", "a b\nc\n", "\n a\tb c|a\n\nb\nc ", "ab c|a b|a b c d|a c b"},
        {"ignore_case = yes", "Yes [\n", "yES [", "Yes {|Ye [|Yes  ["},
        {"tolerance = 1e-3", "0.333.\n", "0.334.|0.33333.|.332.|3.33e-1.", "0.335.|0.333|-0.333."},
        {"tolerance = 1e-3", "2000 0.00", "2001.5 -0.00|2e3 0", "2003 0|2000 nan|inf 0|2000  0"},
        {"tolerance = 1e-3", "1..5 1.2.3", "1..5 1.2.3\n", "1..50 1.2.3|1..5 1.2.30"},
        {"tolerance = 1e-3", "0x10", "0x10\n", "16|0x11"},
        {"tolerance = 1e-3", "1e999", "1e999\n", "2e999|inf|1"},
        {"match = -?[0-9]+", "3 and -4\n", "a: 3\nb: -4|3-4", "3 4|-4 3|3|3 -4 5|34|none"},
        {"match = ^(yes|no)$\nignore_case = yes", "Sure?\nyes\n", "no way\nYES ", "no|yes yes"},
        {"match = [0-9]*", "a12b", "12", "1 2|b"},
        {"match = [0-9.]+\ntolerance = 0.01", "mean 2.50", "2.501 is it", "2.6|2.5 2.5"},
    };
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        const CallSpec *call = main_with(ROWS[i].rules);
        Strings right = strings_split(ROWS[i].right, "|");
        FOR_EACH (const char *actual, right) {
            cr_expect(accepts(call, ROWS[i].expected, actual), "%s: %s", ROWS[i].rules, actual);
        }
        Strings wrong = strings_split(ROWS[i].wrong, "|");
        FOR_EACH (const char *actual, wrong) {
            cr_expect_not(accepts(call, ROWS[i].expected, actual), "%s: %s", ROWS[i].rules, actual);
        }
    }
}

Test(output, an_expression_keeps_its_signs_and_loses_its_comment) {
    cr_expect_str_eq(main_with("match = \" [;#],//\" ; signs")->output.match, " [;#],//");
    cr_expect_str_eq(main_with("match: a=[0-9]{1,3}  # up to 999")->output.match, "a=[0-9]{1,3}");
}

Test(output, what_follows_a_nul_counts) {
    static const char *const RULES[] = {"", "output = words", "match = [0-9]", "tolerance = 0.01"};
    for (size_t i = 0; i < COUNT_OF(RULES); i++) {
        const CallSpec *call = main_with(RULES[i]);
        cr_expect(output_difference(call, (Value){"a\0 1", 4}, (Value){"a\0 2", 4}).differs);
    }
}

Test(output, a_runaway_line_is_not_searched) {
    const CallSpec *call = main_with("match = [0-9]+");
    cr_expect(accepts(call, "n 1", format("%4000d", 1)));
    cr_expect_not(accepts(call, "n 1", format("%5000d", 1)));
}

Test(output, the_first_difference_has_its_place_in_both) {
    OutputDifference found = difference(main_with(""), "one\ntwo\n", "one  \ntoo\n");
    cr_expect(found.expected_at == 5 && found.actual_at == 7);
    found = difference(main_with(""), "one\n\ntwo\n", "one\n");
    cr_expect(found.expected_at == 5 && found.actual_at == 4);
    found = difference(main_with("match = [0-9]+"), "1 then 2", "so 1, 3");
    cr_expect(found.expected_at == 7 && found.actual_at == 6);
}

static char *random_text(const char *letters) {
    char *text = allocate(8);
    for (long size = random() % 8; size > 0; size--) {
        text[size - 1] = letters[(size_t)random() % strlen(letters)];
    }
    return text;
}

/* What counts of a text, worked out in another way than output.c's. */
static const char *plain_form(const char *text, OutputRules rules) {
    text = rules.ignores_case ? lower_case(text) : text;
    if (rules.match != NULL || rules.mode == OUTPUT_WORDS) {
        Strings words = strings_split(text, rules.match != NULL ? "aA \n" : " \n");
        return strings_joined(&words, " ");
    }
    if (rules.mode == OUTPUT_EXACT) {
        return text;
    }
    text = format("%s\n", text);
    while (strstr(text, " \n") != NULL) {
        text = with_replaced(text, " \n", "\n");
    }
    while (ends_with(text, "\n")) {
        text = copy_of(text, strlen(text) - 1);
    }
    return text;
}

Test(output, random_texts_match_just_if_their_plain_forms_are_equal) {
    srandom(1);
    for (int round = 0; round < 20000; round++) {
        MemoryMark *mark = memory_mark();
        CallSpec call = {.output = {(OutputMode)(round % 3), round % 2 == 0,
                                    .match = round % 25 == 0 ? "1+" : NULL}};
        const char *expected = random_text("aA1  \n\n");
        const char *actual = random_text("aA1  \n\n");
        OutputDifference found = difference(&call, expected, actual);
        bool is_same = equal(plain_form(expected, call.output), plain_form(actual, call.output));
        if (found.differs == is_same || found.expected_at > strlen(expected) ||
            found.actual_at > strlen(actual)) {
            cr_assert_fail("round %d: \"%s\" and \"%s\"", round, expected, actual);
        }
        memory_release(mark);
    }
}

Test(output, random_numbers_match_just_within_the_tolerance) {
    const CallSpec *call = main_with("tolerance = 1e-3");
    srandom(1);
    for (int round = 0; round < 2000; round++) {
        double number = (double)(random() % 20001 - 10000) / (round % 2 == 0 ? 7 : 70000);
        double margin = 1e-3 * (number > 1 ? number : number < -1 ? -number : 1);
        double share = (double)(random() % 20 - 10) / 5 + 0.1; /* never just 1 or -1 */
        const char *expected = format("x=%.9f, y", number);
        const char *actual = format("x=%.9e, y", number + share * margin);
        if (accepts(call, expected, actual) != (share > -1 && share < 1)) {
            cr_assert_fail("%s and %s", expected, actual);
        }
    }
}

Test(output, a_status_matches_as_its_row_says) {
    static const int64_t ROWS[][3] = {{ANY_STATUS, 7, true},
                                      {ANY_FAILURE, 255, true},
                                      {ANY_FAILURE, 0, false},
                                      {0, 1, false},
                                      {3, 3, true},
                                      {3, 1, false}};
    const CallSpec *call = main_with("");
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        Value expected = {&ROWS[i][0], sizeof(int64_t)};
        Value actual = {&ROWS[i][1], sizeof(int64_t)};
        cr_expect_eq(answer_matches(call, &call->result, expected, actual), ROWS[i][2], "%zu", i);
    }
}

Test(output, a_part_has_the_rules_of_main_unless_it_has_its_own) {
    static const char SETTINGS[] = "[draws]\noutput = exact\n"
                                   "[Main]\nOutput = WORDS\nprompts = free\nstatus = exact\n"
                                   "[print_table]\nprints = yes\n";
    const CallSpec *part = call_with(SETTINGS, "draws");
    cr_expect(part->output.mode == OUTPUT_EXACT && part->output.has_free_prompts &&
              part->has_exact_status);
    cr_expect_eq(call_with(SETTINGS, "main")->output.mode, OUTPUT_WORDS);
    cr_expect_eq(call_with(SETTINGS, "print_table")->output.mode, OUTPUT_EXACT);
}

Test(output, a_bad_value_is_refused_with_its_line_and_its_cause) {
    static const char *const MISTAKES[][2] = {
        {"[main]\noutput = line", "output is one of exact, lines and words, not \"line\""},
        {"[main]\noutput =", "output has no value"},
        {"[main]\nignore_case = both", "ignore_case is yes or no"},
        {"[main]\ntolerance = 1", "tolerance is a number above 0 and below 1"},
        {"[main]\ntolerance = nan", "tolerance is a number above 0 and below 1"},
        {"[main]\nprompts = yes", "prompts is one of exact and free"},
        {"[draws]\nstatus = 0", "status is one of success and exact"},
        {"[main]\nmatch =", "match is a POSIX extended expression: it is empty"},
        {"[main]\nmatch = [0-9", "match is a POSIX extended expression: unmatched ["},
        {"[main]\nmatch = \\d+", "match is a POSIX extended expression: write [0-9] for \\d"},
        {"[main]\nmatch = (a)\\1", "match is a POSIX extended expression: it has no \\1"},
        {"[main]\nmatch = ((a{999}){999}){999}", "match is a POSIX extended expression: its"},
        {"[main]\nprompt = free", "unknown key \"prompt\" (did you mean prompts?)"},
        {"[print_table]\noutput = words", "this is about output, so [print_table] also needs"},
        {"[print_table]\nstatus = exact", "print_table has no parameter status"},
    };
    for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        const char *problem = described(MISTAKES[i][0])->problem;
        cr_assert_not_null(problem, "this was accepted:\n%s", MISTAKES[i][0]);
        assert_has(problem, format("assignment.ini:2: %s", MISTAKES[i][1]));
    }
}
