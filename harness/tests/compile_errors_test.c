/* From what a compiler printed to what the student reads, with no compiler. */
#include "explain/explain.h"
#include "tests/parsers/repairs.h"
#include "tests/support.h"

static const char SOURCE[] = "int twice(int n) { return 2 * n; }\n"
                             "int f(char *text) {\n"
                             "    if (text[0] = 'x') { return twice(text); }\n"
                             "    return twice()\n"
                             "}\n";

static Compiled read_output(const char *output) {
    SourceFile *file = allocate(sizeof *file);
    *file = (SourceFile){"lab.c", .outline = outline_of(SOURCE, strlen(SOURCE))};
    Compiled compiled = {0};
    diagnostics_read(&compiled, format("%s", output), &(Submission){".", .files = {file, 1}});
    return compiled;
}

Test(compile_errors, gcc_and_clang_get_the_same_words) {
    Compiled gcc = read_output(
        "./lab.c: In function 'f':\n"
        "./lab.c:3:9: warning: suggest parentheses around assignment used as truth value\n"
        "./lab.c:3:39: warning: passing argument 1 of 'twice' makes integer from pointer\n"
        "./lab.c:1:15: note: expected 'int' but argument is of type 'char *'\n"
        "./lab.c:4:12: error: too few arguments to function 'twice'\n");
    Compiled clang = read_output(
        "./lab.c:3:17: warning: using the result of an assignment as a condition\n"
        "./lab.c:3:39: warning: incompatible pointer to integer conversion passing 'char *'\n"
        "./lab.c:4:18: error: too few arguments to function call, single argument 'n'\n");
    const Compiled both[] = {gcc, clang};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        const Diagnostic *said = both[i].diagnostics.items;
        cr_assert_eq(both[i].diagnostics.count, 3);
        cr_assert_eq(warning_weight(&said[0]), WARNING_MATTERS);
        assert_has(warning_words(&said[0]), "A single = compares nothing");
        assert_has(warning_words(&said[1]), "twice takes a single character or number there, and "
                                            "text is");
        assert_has(compile_error_note(&(CompileError){.error = said[2]}), "is int twice(int n).");
    }
}

Test(compile_errors, a_cause_is_named_only_with_a_repair) {
    Compiled compiled = read_output("./lab.c:5:1: error: expected ';' before '}' token\n");
    CompileError error = {.error = *compiled.first_error};
    CompileDeduction deduction = {.error = &error};
    assert_lacks(compile_error_words(&error), "semicolon");
    cr_assert_null(explain_compile_deduction(deduction).hint.text);

    Place place = {error.error.place.file, 4};
    LIST_ADD(error.repairs,
             (Repair){"missing-semicolon", "A semicolon is missing here.", place, 19});
    cr_assert_str_eq(compile_error_words(&error),
                     "   4 | return twice()\n"
                     "     |               ^\n"
                     "\n"
                     "The compiler says, at line 5: expected ';' before '}' token\n"
                     "A semicolon is missing here.\n");
    cr_assert_eq(explain_compile_deduction(deduction).hint.line, 4);
}

Test(compile_errors, a_file_that_is_not_the_students_is_never_quoted) {
    Compiled compiled = read_output("In file included from ./lab.c:1:\n"
                                    "/usr/lib/private.h:7:1: error: unknown type name 'secret'\n"
                                    "/usr/lib/private.h:7:1: note: expected 'secret'\n");
    CompileError error = {.error = *compiled.first_error};
    cr_assert_eq(error.error.place.line, 1);
    assert_lacks(compile_error_words(&error), "secret");
}

Test(compile_errors, an_undefined_name_gets_its_counterpart_in_c) {
    Strings known = strings_split("get_move Max", " ");
    assert_has(undefined_name_words("len", &known), "strlen");
    assert_has(undefined_name_words("max", &known), "Did you mean Max?");
    assert_has(undefined_name_words("retrun", &known), "Did you mean return?");
    assert_lacks(undefined_name_words("triple", &known), "Did you mean");
}

Test(compile_errors, no_edit_moves_a_line_wherever_the_error_is) {
    static const char BROKEN[] = "#define N 9;\nint f(int n):\n  if n and x:\n    s = 'a // 3\n"
                                 "  else { for i in range(N) /* open\n} }\n# note\nint g() {";
    Text input = {0};
    text_add(&input, "..%s", BROKEN);
    input.bytes[0] = 0;
    for (size_t offset = 0; offset < sizeof BROKEN; offset++) {
        input.bytes[1] = (char)offset;
        parse_repairs((const uint8_t *)input.bytes, input.size);
    }
}

/* A read past the replacement shows only under the sanitizers, where builds.c runs this test. */
Test(compile_errors, nul_bytes_inside_a_match_are_not_compared_past_the_replacement) {
    static const char NULS[64] = {0};
    Text input = {0};
    text_add_bytes(&input, NULS, 2); /* the error is at the start */
    text_add(&input, "int f(int n) { return n !=");
    text_add_bytes(&input, NULS, sizeof NULS);
    text_add(&input, "= 1; }");
    parse_repairs((const uint8_t *)input.bytes, input.size);
}
