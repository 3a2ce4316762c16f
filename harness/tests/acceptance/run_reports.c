/* What a beginner reads about a failing run of a program that asks and answers. */
#include "tests/acceptance/project.h"

#define LONG_PROMPT "Please type the length of the side of the square, in whole metres: "

/* The lab `area`, with those lines under [main]. */
static void write_area(const char *settings) {
    copy_built_project();
    keep_only("none");
    write_source("reference/area/area.c",
                 "#include <stdio.h>\n" SOLVED("int main(void)",
                                               "int side = 0;\n"
                                               "printf(\"" LONG_PROMPT "\");\n"
                                               "scanf(\"%d\", &side);\n"
                                               "printf(\"The area is %d\\n\", side * side);\n"
                                               "printf(\"Bye\\n\");"));
    write_source("cases/area/inputs/1.in", "000000012\n");
    write_source("cases/area/assignment.ini", format("[main]\n%s\n", settings));
    write_source("cases/area/rubric.ini", "[points]\nmain = 1\n[feedback]\nhints = no\n");
}

static void set_area(const char *settings) {
    write_area(settings);
    must_in_copy("make cases");
}

static const char *report_on_edit(const char *from, const char *to) {
    return message_in(grade_edited("area", from, to), "main");
}

Test(run_reports, a_pattern_that_finds_nothing_is_refused) {
    write_area("match = aera is [0-9]+");
    assert_refused_in_copy("make cases", "`match = aera is [0-9]+` finds nothing");
}

Test(run_reports, a_part_may_expect_no_match_of_the_pattern_that_it_inherits) {
    write_area("match = area is [1-9][0-9]*");
    write_source("cases/area/calls.c",
                 "#include \"cases.h\"\n"
                 "void make_cases(void) { PART(\"zero\"); ON_INPUT(\"0\\n\"); RUN(); }\n");
    must_in_copy("rm cases/area/rubric.ini && make cases");
    assert_verdicts(grade_edited("area", "side * side", "side ? side * side : 1"), "zero=wrong",
                    "it prints an area for 0");
}

Test(run_reports, a_long_prompt_gives_way_to_what_is_typed) {
    set_area("");
    assert_has(report_on_edit("side * side", "side"),
               "\n...length of the side of the square, in whole metres: 000000012  <- typed\n"
               "expected  The area is 144\n");
}

Test(run_reports, a_match_that_is_missing_or_extra_is_named) {
    set_area("match = area is [0-9]+");
    const char *report = report_on_edit("area is", "size is");
    assert_has(report, "The size is 144\nBye\nmissing   area is 144\n");
    assert_lacks(report, "(no more)");

    report = report_on_edit("Bye", "The area is 0");
    assert_has(report, "expected  (no more)\nprinted   The area is 0");
    assert_has(report, "That is one answer too many.");
}

Test(run_reports, a_prompt_that_does_not_count_is_not_set_against_the_right_one) {
    set_area("match = area is [0-9]+");
    assert_has(report_on_edit(LONG_PROMPT "\");\nscanf(\"%d", "Side? \");\nscanf(\"%8d"),
               "\nexpected  The area is 144\nprinted   The area is 1\n");
}

Test(run_reports, output_that_stops_early_is_shown_with_what_should_follow) {
    set_area("");
    const char *report = report_on_edit("printf(\"The", "return 0; printf(\"The");
    assert_has(report, "<- typed\nexpected  The area is 144\nprinted   (no more)\n");
    assert_lacks(report, "where ' ' should be");

    static const char *const SETTINGS[] = {"output = lines", "output = words"};
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        write_source("cases/area/assignment.ini", format("[main]\n%s\n", SETTINGS[i]));
        must_in_copy("make cases");
        assert_has(report_on_edit("\\n\", side * side);", "\", side * side); return 0;"),
                   "\nThe area is 144\nexpected  Bye\nprinted   (no more)\n");
    }
}

Test(run_reports, a_new_lab_compares_what_a_filter_prints_between_its_reads) {
    copy_built_project();
    keep_only("none");
    must_in_copy("make new NAME=shift KIND=program");
    write_source("reference/shift/shift.c",
                 "#include <stdio.h>\n" SOLVED("int main(void)",
                                               "for (int c; (c = getchar()) != EOF;) {\n"
                                               "    putchar(c == '\\n' ? c : c + 1);\n"
                                               "}\n"
                                               "puts(\"Done\");"));
    must_in_copy("make cases");
    assert_verdicts(grade_edited("shift", "c + 1", "c + 2"), "main=wrong", "it shifts too far");
}

Test(run_reports, runs_that_ask_for_nothing_are_refused) {
    write_area("prompts = free");
    write_source("reference/area/area.c",
                 "#include <stdio.h>\n" SOLVED("int main(void)", "printf(\"?\"); getchar();"));
    assert_refused_in_copy("make cases", "nothing but what `prompts = free`");
}
