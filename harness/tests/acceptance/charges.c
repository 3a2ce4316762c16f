/* One repair, one charge: a bug that several functions share costs the points of one of them. */
#include "tests/acceptance/project.h"

/* ---- A lab whose functions call nothing, so that no stand-in can help ---- */

static const char FEET_RUBRIC[] = "[points]\nwarm_up = 0\nplain = 10\nwider = 20\nwidest = 40\n"
                                  "[deductions]\ngiven = 5\n";

/* Only a hidden case gives `plain` 50 feet or more, and only one gives `widest` 90 or more. */
static void write_feet_lab(void) {
    copy_built_project();
    keep_only("feet");
    write_lab("feet",
              "int given(int feet);\nint warm_up(int feet);\nint plain(int feet);\n"
              "int wider(int feet);\nint widest(int feet);\n",
              "int given(int feet) { return feet * 12 - 2; }\n" //
              SOLVED("int warm_up(int feet)", "return feet * 12 - 1;")
                  SOLVED("int plain(int feet)", "return feet * 12;")
                      SOLVED("int wider(int feet)", "return feet * 12 + 1;")
                          SOLVED("int widest(int feet)", "return feet * 12 + 2;"),
              "for (int n = 1; n < 9; n++) { CASE(given(n)); CASE(warm_up(n)); CASE(plain(n)); "
              "CASE(wider(n)); CASE(wider(60 + n)); CASE(widest(n)); }");
    write_source("cases/feet/hidden.c",
                 "#include \"cases.h\"\n#include \"feet.h\"\nvoid make_cases(void) {\n"
                 "for (int n = 7771; n < 7775; n++) { CASE(plain(n)); CASE(widest(n)); } }\n");
    write_source("cases/feet/assignment.ini", "[restrictions]\nforbid = atoi\n");
    write_source("cases/feet/rubric.ini", FEET_RUBRIC);
    must_in_copy("make cases ONLY=feet");
}

/* What each function has for the inches in its feet. NULL is right, and shares nothing. */
typedef struct {
    const char *given, *warm_up, *plain, *wider, *widest;
} Inches;

/* `top` is line 2. */
static void hand_in_feet(const char *top, Inches inches) {
    const char *right = "feet * 12";
    must_in_copy("rm -rf in && mkdir in && cp reference/feet/feet.h in");
    write_source("in/feet.c",
                 format("#include \"feet.h\"\n%s\n"
                        "int given(int feet) { return %s - 2; }\n"
                        "int warm_up(int feet) { return %s - 1; }\n"
                        "int plain(int feet) { return %s; }\n"
                        "int wider(int feet) { return %s + 1; }\n"
                        "int widest(int feet) { return %s + 2; }\n",
                        top, inches.given ?: right, inches.warm_up ?: right, inches.plain ?: right,
                        inches.wider ?: right, inches.widest ?: right));
}

static const char WRONG_HELPER[] = "int inches(int feet) { return feet * 13; }";
static const Inches TWO_CALLS = {.plain = "inches(feet)", .wider = "inches(feet)"};
static const Inches THREE_CALLS = {
    .plain = "inches(feet)", .wider = "inches(feet)", .widest = "inches(feet)"};

static json_t *assert_grade(const char *lab, const char *verdicts, double score) {
    json_t *result = grade_in_copy("in", lab);
    assert_verdicts(result, verdicts, get(format("source/in/%s.c", lab)));
    cr_assert_eq(score_in(result), score, "%s: scored %g", verdicts, score_in(result));
    return result;
}

static char *report(const char *arguments) {
    return must_in_copy("build/tttgrade --min 0 --submission in %s", arguments);
}

static void assert_same_when_selected(const json_t *whole, const char *lab, const char *names) {
    Strings functions = strings_split(names, " ");
    FOR_EACH (const char *name, functions) {
        json_t *alone = grade_in_copy("in", format("%s/%s", lab, name));
        cr_assert_str_eq(verdict_in(alone, name), verdict_in(whole, name), "%s", name);
    }
}

static void assert_hint_at(const json_t *result, const char *name, const char *file, int line) {
    const json_t *hint = json_object_get(function_in(result, name), "hint");
    cr_assert(json_is_object(hint), "no hint in:\n%s", message_in(result, name));
    cr_assert_str_eq(json_string_value(json_object_get(hint, "file")), file);
    cr_assert_eq(json_integer_value(json_object_get(hint, "line")), line);
}

static void shared_code_costs_the_first_function_with_points(void) {
    Inches all = THREE_CALLS;
    all.warm_up = "inches(feet)";
    hand_in_feet(WRONG_HELPER, all);
    json_t *result = assert_grade("feet", "plain=wrong", 60);
    assert_has(message_in(result, "warm_up"), "right once line 2 is fixed");
    assert_has(message_in(result, "widest"), "right once line 2 is fixed");
    assert_hint_at(result, "plain", "feet.c", 2);
    assert_same_when_selected(result, "feet", "warm_up plain widest");
    cr_assert(json_equal(json_object_get(result, "assignments"),
                         json_object_get(grade_in_copy("in", "feet"), "assignments")));

    write_source("cases/feet/rubric.ini", format("%s[feedback]\nhints = no\n", FEET_RUBRIC));
    assert_lacks(message_in(assert_grade("feet", "plain=wrong", 60), "plain"), "Check");
    write_source("cases/feet/rubric.ini", FEET_RUBRIC);

    Inches by_macro = {.wider = "feet * FOOT", .widest = "feet * FOOT"};
    hand_in_feet("#define FOOT 13", by_macro);
    assert_hint_at(assert_grade("feet", "wider=wrong", 50), "wider", "feet.c", 2);

    hand_in_feet("int inches(int feet);",
                 (Inches){.wider = "feet * FOOT", .widest = "inches(feet)"});
    write_source("in/units.c", "#include \"feet.h\"\nint inches(int feet) { return feet * FOOT; }");
    must_in_copy("echo '#define FOOT 11' >>in/feet.h");
    assert_has(message_in(assert_grade("feet", "wider=wrong", 50), "widest"), "of feet.h is fixed");

    hand_in_feet("enum { FOOT = 13 }; typedef char Ruler[FOOT];", by_macro);
    assert_hint_at(assert_grade("feet", "wider=wrong", 50), "wider", "feet.c", 2);

    hand_in_feet("static const int PER[] = {1, 13, 36};",
                 (Inches){.plain = "feet * PER[1]", .widest = "PER[1] * feet"});
    assert_hint_at(assert_grade("feet", "plain=wrong", 60), "plain", "feet.c", 2);

    hand_in_feet("int inches(int feet);", TWO_CALLS);
    write_source("in/units.c", WRONG_HELPER);
    result = assert_grade("feet", "plain=wrong", 60);
    assert_has(message_in(result, "wider"), "right once line 1 of units.c is fixed");
    assert_hint_at(result, "plain", "units.c", 1);
}

static void the_one_bug_may_be_of_any_kind(void) {
    hand_in_feet("int inches(int feet) { int sum; for (int i = 0; i < feet; i++) sum += 12; "
                 "return sum; }",
                 TWO_CALLS);
    assert_grade("feet", "plain=memory", 60);
    hand_in_feet("#include <stdlib.h>\nint inches(int feet) { int *p = malloc(sizeof *p);\n"
                 "*p = feet * 12;\nint n = *p;\nreturn n; }",
                 TWO_CALLS);
    assert_grade("feet", "plain=memory", 65);
    hand_in_feet("int inches(int feet) { return feet == 0 ? 0 : 12 + inches(feet + 1); }",
                 TWO_CALLS);
    assert_grade("feet", "plain=crash", 60);

    /* A given function that was changed pays with its deduction. */
    hand_in_feet(WRONG_HELPER, (Inches){.given = "inches(feet)", .wider = "inches(feet)"});
    assert_grade("feet", "given=wrong", 65);

    hand_in_feet(format("#include <stdlib.h>\n%s", WRONG_HELPER),
                 (Inches){.plain = "inches(feet)", .wider = "inches(feet) + atoi(\"0\")"});
    assert_grade("feet", "plain=wrong wider=restriction", 50);
}

static void separate_bugs_are_each_charged(void) {
    Inches also_its_own = THREE_CALLS;
    also_its_own.plain = "inches(feet) + feet % 3";
    hand_in_feet(WRONG_HELPER, also_its_own);
    assert_same_when_selected(assert_grade("feet", "plain=wrong wider=wrong", 40), "feet",
                              "wider widest");

    /* The same slip, made on two lines. */
    hand_in_feet("int even(int feet) { return feet * 13; }\n"
                 "int odd(int feet) { return feet * 13; }\n"
                 "int inches(int feet) { return feet % 2 ? odd(feet) : even(feet); }",
                 TWO_CALLS);
    assert_grade("feet", "plain=wrong wider=wrong", 40);

    /* The helper is right for a third function, so these two each misuse it. */
    Inches misused = TWO_CALLS;
    misused.widest = "inches(feet) - feet";
    hand_in_feet(WRONG_HELPER, misused);
    assert_grade("feet", "plain=wrong wider=wrong", 40);
    hand_in_feet(
        "#define DOZEN 13\n#define FOOT (DOZEN - 1)",
        (Inches){.plain = "feet * DOZEN", .wider = "feet * DOZEN", .widest = "feet * FOOT"});
    assert_grade("feet", "plain=wrong wider=wrong", 40);

    /* With the right answers, a memory error would be left. */
    hand_in_feet("#include <stdlib.h>\n"
                 "int inches(int feet) { return *(int *)calloc(1, 4) + feet * 13; }",
                 TWO_CALLS);
    assert_grade("feet", "plain=memory|wrong wider=memory|wrong", 40);
}

static char *concealed_report(double score) {
    char *text = report("--format gradescope feet");
    cr_assert_eq(score_in(parse_json(text)), score, "%s", text);
    assert_lacks(text, "777");
    return text;
}

static void hidden_cases_decide_and_stay_hidden(void) {
    hand_in_feet(WRONG_HELPER, TWO_CALLS);
    assert_has(concealed_report(60), "right once line 2 is fixed");

    /* The repair of what can be seen leaves a hidden case wrong. */
    hand_in_feet("int inches(int feet) { return (short)(feet * 13); }",
                 (Inches){.wider = "inches(feet)", .widest = "(inches(feet) & 0xfff)"});
    char *text = concealed_report(10);
    assert_lacks(text, "right once");
    assert_lacks(text, "right on every case that you can run");

    /* Only a hidden case shows that `plain` has the bug. */
    hand_in_feet("int inches(int feet) { return feet < 50 ? feet * 12 : feet * 13; }", TWO_CALLS);
    text = concealed_report(60);
    assert_has(text, "right once plain is fixed");
    assert_lacks(text, "line 2");
    assert_lacks(text, "wider(6");
}

static void every_report_and_tool_tells_the_same(void) {
    hand_in_feet(WRONG_HELPER, THREE_CALLS);
    char *text = report("--save junit:junit.xml feet");
    assert_has(text, "That repairs wider and widest too");
    assert_has(text, "Next: Fix plain (in/feet.c:2).");
    assert_has(get("source/junit.xml"), "failures=\"1\"");
    assert_has(report("feet/wider"), "Next: Fix line 2, which wider needs.");
    assert_has(report("--board none feet/wider"), "Fix line 2 first");

    must_in_copy("mkdir class && cp -r in class/ada && make class SUBMISSIONS=class OUT=out");
    assert_has(must_in_copy("grep ada out/grades.csv"), ",60,");
    assert_has(must_in_copy("grep -rh 'right once' out"), "right once line 2 is fixed");
}

/* They share a lab, which takes longer to make than they take to run. */
Test(charges, functions_that_share_code) {
    write_feet_lab();
    shared_code_costs_the_first_function_with_points();
    the_one_bug_may_be_of_any_kind();
    separate_bugs_are_each_charged();
    hidden_cases_decide_and_stay_hidden();
    every_report_and_tool_tells_the_same();
}

/* ---- Labs with a representation of the student's own ---- */

static const char TALLY[] = "#include <stdlib.h>\n"
                            "struct Tally { int sum; };\n" //
    SOLVED("Tally *tally_new(void)", "return calloc(1, sizeof(Tally));")
        SOLVED("int tally_sum(const Tally *tally)", "return tally->sum;")
            SOLVED("void tally_add(Tally *tally, int n)", "tally->sum += n;");

static void hand_in_tally(const char *sum, const char *add) {
    write_source("in/tally.c",
                 format("#include \"tally.h\"\n#include <stdlib.h>\n"
                        "struct Tally { int count, items[9]; };\n"
                        "Tally *tally_new(void) { return calloc(1, sizeof(Tally)); }\n"
                        "int tally_sum(const Tally *t) { int sum = 0;\n"
                        "    for (int i = 0; i < t->count; i++) %s; return sum; }\n"
                        "void tally_add(Tally *t, int n) { %s; }\n",
                        sum, add));
}

Test(charges, in_an_opaque_struct_the_function_that_holds_the_bug_pays) {
    copy_built_project();
    keep_only("tally");
    write_lab("tally",
              "typedef struct Tally Tally;\nTally *tally_new(void);\n"
              "int tally_sum(const Tally *tally);\nvoid tally_add(Tally *tally, int n);\n",
              TALLY,
              "int made(int), summed(int), added(int);\n"
              "for (int n = 1; n < 9; n++) { CASE(made(n)); CASE(summed(n)); CASE(added(n)); }");
    write_source("cases/tally/drivers.c",
                 "#include \"cases.h\"\n#include \"tally.h\"\n#include <stdlib.h>\n"
                 "#define USE Tally *t = tally_new(); if (!t) return -1; "
                 "for (int i = 1; i <= n; i++) tally_add(t, i * i); "
                 "int sum = tally_sum(t); free(t); return sum;\n"
                 "DRIVER(tally_new) int made(int n) { USE }\n"
                 "DRIVER(tally_sum) int summed(int n) { USE }\n"
                 "DRIVER(tally_add) int added(int n) { USE }\n");
    write_source("cases/tally/rubric.ini",
                 "[points]\ntally_new = 10\ntally_sum = 20\ntally_add = 40\n");
    must_in_copy("make cases ONLY=tally && mkdir in && cp reference/tally/tally.h in");

    hand_in_tally("sum += t->items[i]", "t->items[t->count++] = n % 20");
    json_t *result = assert_grade("tally", "tally_add=wrong", 30);
    assert_has(message_in(result, "tally_new"), "right once line 7 is fixed");
    assert_hint_at(result, "tally_add", "tally.c", 7);
    assert_lacks(message_in(result, "tally_add"), "may be the cause");
    assert_same_when_selected(result, "tally", "tally_new");
    assert_hint_at(grade_in_copy("in", "tally/tally_add"), "tally_add", "tally.c", 7);

    /* Either of the two could change to agree with the other. */
    hand_in_tally("sum += t->items[i] - 2", "t->items[t->count++] = n + 1");
    result = assert_grade("tally", "tally_sum=wrong", 50);
    assert_same_when_selected(result, "tally", "tally_sum tally_add");
}

static const char GRID[] = "#include <stdlib.h>\n" //
    SOLVED("int **grid_new(int n)", "int **rows = malloc(n * sizeof *rows);\n"
                                    "for (int r = 0; r < n; r++) {\n"
                                    "rows[r] = malloc(n * sizeof **rows);\n"
                                    "for (int c = 0; c < n; c++) rows[r][c] = r * c; }\n"
                                    "return rows;")
        SOLVED("void grid_free(int **rows, int n)",
               "for (int r = 0; r < n; r++) free(rows[r]);\nfree(rows);");

Test(charges, a_layout_of_the_students_own_is_charged_once_in_both_forms) {
    copy_built_project();
    keep_only("grid");
    write_lab("grid", "int **grid_new(int n);\nvoid grid_free(int **rows, int n);\n", GRID,
              "int made(int), freed(int);\n"
              "for (int n = 1; n < 6; n++) { CASE(made(n)); CASE(freed(n)); }");
    write_source("cases/grid/drivers.c",
                 "#include \"cases.h\"\n#include \"grid.h\"\n"
                 "#define USE int **g = grid_new(n); if (!g) return -1; "
                 "int last = g[n - 1][n - 1]; grid_free(g, n); return last;\n"
                 "DRIVER(grid_new) int made(int n) { USE }\n"
                 "DRIVER(grid_free) int freed(int n) { USE }\n");
    must_in_copy("make cases ONLY=grid && mkdir in && cp reference/grid/grid.h in");
    write_source("in/grid.c", "#include \"grid.h\"\n#include <stdlib.h>\n"
                              "int **grid_new(int n) {\n"
                              "    int **g = malloc(n * sizeof *g);\n"
                              "    int *all = malloc(n * n * sizeof *all);\n"
                              "    for (int r = 0; r < n; r++) {\n"
                              "        g[r] = all + r * n;\n"
                              "        for (int c = 0; c < n; c++) g[r][c] = r + c;\n"
                              "    }\n    return g;\n}\n"
                              "void grid_free(int **g, int n) { (void)n; free(g[0]); free(g); }\n");
    assert_hint_at(assert_grade("grid", "grid_new=wrong", 50), "grid_new", "grid.c", 8);

    unpack_handout("grid");
    char *text = must(IN_HANDOUT "make -s grade MIN=0 SUBMISSION=\"$T/source/in\"");
    assert_has(text, "50/100");
    assert_has(text, "grid.c:8");
    assert_lacks(text, "may be right");
}

Test(charges, the_parts_of_one_main_each_pay) {
    copy_built_project();
    keep_only("ruler");
    const char *program = "#include <stdio.h>\n#include <stdlib.h>\n%s";
    write_source(
        "reference/ruler/ruler.c",
        format(program, SOLVED("int main(int argc, char **argv)",
                               "printf(\"%d\\n\", atoi(argv[argc - 1]) * 12); return 0;")));
    write_source("cases/ruler/calls.c",
                 "#include \"cases.h\"\nvoid make_cases(void) {\n"
                 "PART(\"low\"); RUN(\"1\"); RUN(\"2\"); RUN(\"3\"); RUN(\"4\");\n"
                 "PART(\"high\"); RUN(\"11\"); RUN(\"12\"); RUN(\"13\"); RUN(\"14\"); }\n");
    must_in_copy("make cases ONLY=ruler");
    write_source("in/ruler.c",
                 format(program, "int inches(int feet) { return feet * 13; }\n"
                                 "int main(int argc, char **argv) {\n"
                                 "printf(\"%d\\n\", inches(atoi(argv[argc - 1]))); }\n"));
    assert_grade("ruler", "low=wrong high=wrong", 0);
}
