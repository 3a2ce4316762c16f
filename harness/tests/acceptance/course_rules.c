/* A lab with the course's own compile_flags, and a list of the library functions that it allows. */
#include "tests/acceptance/project.h"

static const char HEADER[] = "int twice(int n);\nint sum(int n);\nint digit(int c);\n"
                             "int halve(int n);\nint sign(int n);\n";

/* In the stubs, nothing uses `two` or `total`. */
// clang-format off
static const char REFERENCE[] =
    "static int two(void) { return 2; }\n"
    SOLVED("int twice(int n)", "return two() * n;")
    "int sum(int n) {\n    // BEGIN SOLUTION, stub: { int total; } return -n;\n"
    "    return n * (n + 1) / 2;\n    // END SOLUTION\n}\n"
    SOLVED("int digit(int c)", "return c >= '0' && c <= '9';")
    SOLVED("int halve(int n)", "return n / 2;")
    SOLVED("int sign(int n)", "return (n > 0) - (n < 0);");
// clang-format on

static const char SETTINGS[] = "[assignment]\n"
                               "given = two\n"
                               "[restrictions]\n"
                               "compile_flags = -Wall, -Wextra -Werror\n"
                               "compile_flags = -ansi -pedantic\n"
                               "allow = printf, ISDIGIT\n"
                               "allow = sscanf assert malloc\n";

static void write_strict_lab(void) {
    copy_built_project();
    keep_only("none");
    write_lab("strict", HEADER, REFERENCE,
              "CASE(twice(4)); CASE(sum(4)); CASE(digit('7')); CASE(digit('a')); CASE(halve(9));"
              "CASE(sign(-3)); CASE(sign(3));");
    write_source("cases/strict/assignment.ini", SETTINGS);
}

TestSuite(course_rules, .init = write_strict_lab);

/* Grades the code in the handout, where it stands below one line. */
static json_t *grade_code(const char *code) {
    put("in/strict.c", format("#include \"strict.h\"\n%s", code));
    return parse_json(
        must(IN_HANDOUT "make grade FORMAT=json MIN=0 ONLY=strict SUBMISSION=\"$T/in\""));
}

static void check_flags(void) {
    json_t *graded = grade_code(
        "static int two(void) { return 2; }\n"
        "int twice(int n) { n++; return 2 * n - 2; /* http://a */ }\n"
        "int sum(int n) {\n    (void)n; { int total; }\n    return -n;\n}\n"
        "int digit(int c) { return c >= '0' && c <= \"9//\"[0]; }\n"
        "#if 0\n// unseen\n#endif\n"
        "int halve(int n) { int spare; return n / 2; }\n"
        "int sign(int n) { if (n < 0) { return -1; } else if (n >= 0) { return n > 0; } }\n");
    assert_verdicts(graded, "sum=not_started halve=restriction sign=restriction", "warnings");
    assert_has(message_in(graded, "halve"), "Line 12: Nothing ever reads spare.");
    assert_has(message_in(graded, "halve"), "12 | int halve");

    graded = grade_code("#define TWO 2 // by me\n"
                        "enum { ONE = 1, };\n"
                        "int twice(int n) { return TWO * n; }\n"
                        "static int add(int n) { int s = 0; for (int i = 1; i <= n; i++) s += i;\n"
                        "    return s; }\n"
                        "int sum(int n) { return add(n); }\n"
                        "int digit(int c) { return c >= '0' && c <= '9'; // second\n}\n"
                        "int halve(int n) { return n; // wrong\n}\n"
                        "int sign(int n) { return (n > 0) - (n < 0); }\n");
    assert_verdicts(graded, "sum=restriction digit=restriction halve=wrong compile=restriction",
                    "C99");
    cr_assert_eq(score_in(graded), 20 + 10 + 10 + 0 + 20 - 5);
    assert_has(message_in(graded, "digit"), "C90 has no // comments");
    assert_has(message_in(graded, "compile"), "3 | enum");

    graded = grade_code("static int half(int n) { return n / 2; }\n"
                        "int twice(int n) { return 2 * n }\n"
                        "int sum(int n) { return n * (n + 1) / 2; }\n"
                        "int digit(int c) { return c >= '0' && c <= '9'; }\n"
                        "int halve(int n) { return half(n) + unknown; }\n"
                        "int sign(int n) { if (n > 0) { return 1; } }\n");
    assert_verdicts(graded, "twice=compile_error halve=compile_error sign=wrong", "left out");
}

static void check_calls(void) {
    json_t *graded = grade_code(
        "#include <assert.h>\n#include <ctype.h>\n#include <errno.h>\n#include <stdio.h>\n"
        "#include <stdlib.h>\n"
        "struct big { int cells[9000]; };\n"
        "int twice(int n) { static struct big a, b; a.cells[0] = n; b = a; errno = 0;\n"
        "    assert(stdout); printf(\"twice\\n\"); return 2 * b.cells[0]; }\n"
        "int sum(int n) { int two; sscanf(\"2\", \"%d\", &two); return n * (n + 1) / two; }\n"
        "int digit(int c) { return isdigit(c) != 0; }\n"
        "int halve(int n) { free(malloc(1)); return n / 2; }\n"
        "int sign(int n) { return n ? n / abs(n) : 0; }\n");
    assert_verdicts(graded, "halve=restriction sign=restriction", "calls");
    assert_has(message_in(graded, "halve"), "no library function but printf, isdigit,");
    assert_has(message_in(graded, "halve"), "call to free");
}

Test(course_rules, a_handout_charges_each_slip_where_it_lies) {
    must_in_copy("make cases");
    unpack_handout("strict");
    check_flags();
    check_calls();
}

Test(course_rules, the_flags_must_suit_the_compiler_the_reference_and_the_stubs) {
    static const char SOURCE[] = "reference/strict/strict.c";
    edit_copy(SOURCE, "{ int total;", "{ long long total;");
    assert_refused_in_copy("make stubs", "reference/strict/strict.c: line 11 of its stub: ");
    edit_copy(SOURCE, "return n / 2;", "return n / 2; // rounds down");
    assert_refused_in_copy("make cases", "reference/strict/strict.c:20: ");
    edit_copy("cases/strict/assignment.ini", "-pedantic", "-Wno-shaddow");
    assert_refused_in_copy("make cases", "cases/strict/assignment.ini:5: ");
}
