/* Cutting a stub from the text of a reference. */
#include "author/author.h"
#include "tests/support.h"

#define TODO_REST                                                                                  \
    "/* TODO: replace the rest of this function with your code. (void) only hushes a warning. */"

static CutFile cut(const char *reference) {
    return cut_text("lab.c", reference, "int twice(int n);\nint thrice(int n);\n");
}

static const char *stub_of(const char *reference) {
    return cut(reference).stub.bytes;
}

/* A refusal ends the process, so the job is done as tttlab does it. Returns what it said. */
static const char *refusal_of(void (*job)(const Lab *lab)) {
    Lab lab = {.name = "lab"};
    JobResult result = run_for_each((Labs){&lab, 1}, job).items[0];
    cr_assert_eq(result.status, EXIT_BAD_INPUT, "this was not refused:\n%s", result.output);
    return result.errors;
}

static const char *refused_text;

static void cut_refused_text(const Lab *lab) {
    (void)lab;
    puts(refused_text);
    cut(refused_text);
}

static void assert_refused(const char *reference, int line, const char *words) {
    refused_text = reference;
    const char *refusal = refusal_of(cut_refused_text);
    assert_has(refusal, words);
    cr_assert(starts_with(refusal, format("lab.c:%d: ", line)), "%s in:\n%s", refusal, reference);
}

static const char *twice_between(const char *begin, const char *end) {
    return format("int twice(int n) {\n%s\n    return n + n;\n%s\n}\n", begin, end);
}

static const char TWICE_STUB[] = "int twice(int n) {\n"
                                 "    " TODO_REST "\n"
                                 "    (void)n;\n"
                                 "    return -1;\n"
                                 "}\n";

Test(stubs, markers_are_found_however_they_are_typed) {
    static const char *const PAIRS[][2] = {
        {"    // BEGIN SOLUTION, stub: return -1;", "    // END SOLUTION"},
        {"\t// BEGIN SOLUTION, stub: return -1;", "\t// END SOLUTION"},
        {"//BEGIN SOLUTION,stub:return -1;", "//END SOLUTION"},
        {"  //  begin   solution  Stub : return -1;  ", "  // End Solution  "},
        {"/* BEGIN SOLUTION, stub: return -1; */", "/*END SOLUTION*/"},
        {"/*\n * BEGIN SOLUTION\n * stub: return -1;\n */", "/**** END SOLUTION ****/"},
        {"/// BEGIN_SOLUTION stub: return -1;", "// --- END-SOLUTION of twice ---"},
        {"//\xc2\xa0"
         "BEGIN\xc2\xa0SOLUTION (easy), stub: return -1;",
         "// ENDSOLUTION"},
    };
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++) {
        cr_assert_str_eq(stub_of(twice_between(PAIRS[i][0], PAIRS[i][1])), TWICE_STUB);
    }
}

Test(stubs, a_pair_of_misspelt_markers_is_refused) {
    static const char *const MARKERS[] = {
        "// BEGN SOLUTION",
        "// BEGIN SOLUTON, stub: return 0;",
        "// begin soultion",
        "// START SOLUTION",
        "// SOLUTION BEGIN",
        "/* Solution starts here */",
        "// BEGINSOLUTON",
        "// BEGIN SOLUTIONS",
        "// beginning of the solution",
        "// SOLUTION",
    };
    for (size_t i = 0; i < COUNT_OF(MARKERS); i++) {
        assert_refused(twice_between(MARKERS[i], "// EDN SOLUTION"), 2, "misspelt marker");
    }
    assert_refused(twice_between("// BEGIN SOLUTION", "// EDN SOLUTION"), 4, "misspelt marker");
    assert_refused(twice_between("// BEGIN SOLUTION, stb: return 0;", "// END SOLUTION"), 2,
                   "stub: return 0;");
}

Test(stubs, a_marker_out_of_place_is_refused) {
    assert_refused(twice_between("// BEGIN SOLUTION", ""), 2, "no END SOLUTION");
    assert_refused(twice_between("", "// END SOLUTION"), 4, "no BEGIN SOLUTION");
    assert_refused(twice_between("// BEGIN SOLUTION", "// BEGIN SOLUTION"), 4, "on line 2");
    assert_refused(twice_between("#pragma BEGIN SOLUTION", "#pragma END SOLUTION"), 2,
                   "must start a comment");
    assert_refused(twice_between("// Easy. BEGIN SOLUTION", "// Done. END SOLUTION"), 2,
                   "must start a comment");
    assert_refused(twice_between("n++; // BEGIN SOLUTION", "// END SOLUTION"), 2,
                   "line of its own");
    assert_refused(twice_between("// BEGIN SOLUTION", "}\n// END SOLUTION\nvoid other(void) {"), 2,
                   "same block");
}

Test(stubs, prose_and_strings_are_no_markers) {
    const char *given = "/* Solution starts from the left edge. */\n"
                        "int solve(void) {\n"
                        "    puts(\"// BEGIN SOLUTION\"); // resolution\n"
                        "    return -1; // no solution\n"
                        "}\n";
    cr_assert_str_eq(stub_of(given), given);
    cr_assert_eq(cut(given).student_functions.count, 0);
}

Test(stubs, a_function_keeps_what_is_outside_its_marked_parts) {
    const char *reference = "static double\n"
                            "mean(const int values[], int count, int (*weight)(int))\n"
                            "{\n"
                            "\tint sum = 0, *unused[2];\n"
                            "\tfor (int i = 0; i < count; i++)\n"
                            "\t{\n"
                            "\t\t// BEGIN SOLUTION\n"
                            "\t\tsum += weight(values[i]);\n"
                            "\t\t// END SOLUTION\n"
                            "\t}\n"
                            "\t// BEGIN SOLUTION\n"
                            "\treturn (double)sum / count;\n"
                            "\t// END SOLUTION\n"
                            "}\n";
    cr_assert_str_eq(stub_of(reference),
                     "static double\n"
                     "mean(const int values[], int count, int (*weight)(int))\n"
                     "{\n"
                     "\tint sum = 0, *unused[2];\n"
                     "\tfor (int i = 0; i < count; i++)\n"
                     "\t{\n"
                     "\t\t/* TODO: write your code here. (void) only hushes a warning. */\n"
                     "\t\t(void)values;\n"
                     "\t\t(void)weight;\n"
                     "\t\t(void)sum;\n"
                     "\t\t(void)unused;\n"
                     "\t}\n"
                     "\t/* TODO: replace the rest of this function with your code. */\n"
                     "\treturn 0;\n"
                     "}\n");
    cr_assert_str_eq(strings_in_words((Strings[]){cut(reference).student_functions}), "mean");
}

Test(stubs, variables_after_a_comma_and_in_a_for_are_cast_within_their_scope) {
    const char *stub = stub_of("void f(void) {\n"
                               "    int first = 0, second = 0;\n"
                               "    for (int ended = 0;;) { break; }\n"
                               "    for (int row = 0, column = 0;;) {\n"
                               "        // BEGIN SOLUTION\n"
                               "        g(first, second, row, column);\n"
                               "        // END SOLUTION\n"
                               "    }\n"
                               "}\n");
    assert_has(stub, "(void)second;");
    assert_has(stub, "(void)row;");
    assert_has(stub, "(void)column;");
    assert_lacks(stub, "(void)ended;");
}

static bool uses_name(const char *code, const char *name) {
    Outline file = outline_of(code, strlen(code));
    Item item = {ITEM_FUNCTION, &file, .after = file.token_count};
    Strings uses = item_uses(&item, 0, item.after);
    return strings_contain(&uses, name);
}

Test(stubs, variables_after_a_comma_and_in_a_for_hide_a_helper_of_their_name) {
    cr_assert_not(uses_name("int f(void) { int a = 0, score = 1; return score; }", "score"));
    cr_assert_not(uses_name("void f(void) { for (int score = 0;;) g(score); }", "score"));
    cr_assert_not(uses_name("struct s { int (*rank)(Board *score); };", "score"));
    cr_assert_not(uses_name("void f(int a) { switch (a) { case 1: int score; } }", "score"));
    cr_assert(uses_name("int f(int a) { return g(a, score); }", "score"));
    cr_assert(uses_name("int f(int a) { int t[] = {a * score, 1}; }", "score"));
    cr_assert(uses_name("void f(int a) { for (; a * score;) {} }", "score"));
}

Test(stubs, with_no_stub_given_a_function_returns_a_zero_of_its_type) {
    static const char *const TYPES[][2] = {
        {"bool", "(void)n;\n    return false;\n}"},
        {"const struct node *", "(void)n;\n    return 0;\n}"},
        {"static struct point", "(void)n;\n    return (struct point){0};\n}"},
        {"uint8_t", "(void)n;\n    return (uint8_t){0};\n}"},
        {"void", "(void)n;\n}"},
    };
    for (size_t i = 0; i < COUNT_OF(TYPES); i++) {
        const char *reference = format(
            "%s f(int n) { /* BEGIN SOLUTION */ return g(n); /* END SOLUTION */ }", TYPES[i][0]);
        assert_has(stub_of(reference), TYPES[i][1]);
    }
}

Test(stubs, of_whole_functions_only_those_in_the_header_keep_an_empty_body) {
    const char *reference = "// BEGIN SOLUTION, stub: return -1;\n"
                            "int add(int a, int b) { return a + b; }\n"
                            "/* Adds n to itself. */\n"
                            "int twice(int n) { return add(n, n); }\n"
                            "// END SOLUTION\n";
    cr_assert_str_eq(stub_of(reference), TWICE_STUB);
    cr_assert_str_eq(strings_in_words((Strings[]){cut(reference).student_functions}), "twice");

    assert_has(stub_of("int twice(int n)\n"
                       "// BEGIN SOLUTION\n"
                       "{ return n + n; }\n"
                       "// END SOLUTION\n"),
               "int twice(int n)\n{\n    " TODO_REST "\n    (void)n;\n    return 0;\n}\n");
}

Test(stubs, a_struct_is_never_left_empty) {
    cr_assert_str_eq(stub_of("struct stack {\n"
                             "  // BEGIN SOLUTION\n"
                             "  int items[8], size;\n"
                             "  // END SOLUTION\n"
                             "};\n"),
                     "struct stack {\n"
                     "  /* TODO: declare the members that you need. */\n"
                     "  int placeholder; /* C allows no empty struct */\n"
                     "};\n");
}

Test(stubs, part_of_a_statement_needs_a_stub) {
    cr_assert_str_eq(
        stub_of("int one(void) { return /* BEGIN SOLUTION, stub: 0 */ 1 /* END SOLUTION */; }"),
        "int one(void) { return /* TODO: replace this. */ 0; }");
    assert_refused("int one(void) { return /* BEGIN SOLUTION */ 1 /* END SOLUTION */; }", 1,
                   "inside a statement");
}

static CutLab cut_sample(void) {
    return cut_lab(scratch("reference/lab"), "lab", false);
}

static void cut_refused_sample(const Lab *lab) {
    (void)lab;
    cut_sample();
}

Test(stubs, windows_files_are_cut_like_others) {
    put("reference/lab/lab.h", "int twice(int n);\r\n");
    put("utf8.c", "\xef\xbb\xbfint twice(int n) {\r\n"
                  "    // BEGIN SOLUTION, stub: return -1;\r\n"
                  "    return n + n;\r\n"
                  "    // END SOLUTION\r\n"
                  "}\r\n");
    must("iconv -f UTF-8 -t UTF-16LE \"$T/utf8.c\" >\"$T/reference/lab/lab.c\"");
    CutLab lab = cut_sample();
    cut_lab_write(&lab, scratch("stubs"));
    cr_assert_str_eq(get("stubs/lab.c"), TWICE_STUB);
    cr_assert_str_eq(strings_joined(&lab.student_functions, " "), "twice");
}

Test(stubs, a_reference_that_would_be_handed_out_solved_is_refused) {
    put("reference/lab/lab.h", "int twice(int n);\n");
    put("reference/lab/lab.c", twice_between("", ""));
    assert_has(refusal_of(cut_refused_sample), "reference/lab/lab.c:1: no function has markers");

    put("reference/lab/lab.c", twice_between("// BEGIN SOLUTION", "// END SOLUTION"));
    put("reference/lab/backup.c", twice_between("", ""));
    assert_has(refusal_of(cut_refused_sample), "reference/lab/backup.c:1: twice is defined again");

    must("mv \"$T/reference/lab/backup.c\" \"$T/reference/lab/.#lab.c\"");
    cr_assert_eq(cut_sample().files.count, 2);
}
