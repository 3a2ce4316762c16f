/* Hints on whole programs with few runs: output in the wrong form, and several slips at once. */
#include "tests/acceptance/project.h"

static const char REFERENCE[] = "#include <stdio.h>\n" SOLVED(
    "int main(void)", "int n, sum = 0;\n"
                      "scanf(\"%d\", &n);\n"
                      "for (int i = 1; i <= n; i++) {\n"
                      "    printf(i > 1 ? \" %d\" : \"%d\", i);\n"
                      "    sum += i;\n"
                      "}\n"
                      "printf(\"\\nsum %02d, mean %.2f\\n\", sum, (double)sum / n);\n"
                      "puts(n < 4 ? \"few\" : n < 7 ? \"some\" : \"many\");\n"
                      "return 0;");

/* A right solution. Each of its lines is a line of the file. */
static const char *const SOLUTION[] = {
    "#include <stdio.h>",
    "int main(void) {",
    "    int n, i, sum = 0;",
    "    scanf(\"%d\", &n);",
    "    for (i = 1; i <= n; i++) {",
    "        printf(i > 1 ? \" %d\" : \"%d\", i);",
    "        sum += i;",
    "    }",
    "    printf(\"\\nsum %02d, mean %.2f\\n\", sum, (double)sum / n);",
    "    if (n < 4) printf(\"few\\n\");",
    "    else if (n < 7) printf(\"some\\n\");",
    "    else printf(\"many\\n\");",
    "    return 0;",
    "}",
};

typedef struct {
    const char *lines[COUNT_OF(SOLUTION) + 1]; /* by number; NULL for those that stay */
    const char *hint;                          /* how it starts, or NULL for none */
} Mistake;

static const char *hint_for(const Mistake *mistake) {
    Text source = {0};
    for (size_t i = 0; i < COUNT_OF(SOLUTION); i++) {
        text_add(&source, "%s\n", mistake->lines[i + 1] ?: SOLUTION[i]);
    }
    write_source("count.c", source.bytes);
    json_t *hint = json_object_get(function_in(grade_in_copy("count.c", "count"), "main"), "hint");
    return flat(json_string_value(json_object_get(hint, "text")) ?: "");
}

static void expect_hints(const Mistake *mistakes, size_t count) {
    copy_built_project();
    keep_only("none");
    write_source("reference/count/count.c", REFERENCE);
    write_source("cases/count/assignment.ini", "[main]\noutput = exact\n");
    for (int n = 1; n <= 8; n++) {
        write_source(format("cases/count/inputs/%d.in", n), format("%d\n", n));
    }
    must_in_copy("make cases");
    for (size_t i = 0; i < count; i++) {
        const char *hint = hint_for(&mistakes[i]);
        const char *wanted = mistakes[i].hint;
        cr_expect(wanted != NULL ? starts_with(hint, wanted) : hint[0] == '\0', "%zu: %s", i, hint);
    }
}

Test(program_hints, an_edit_is_derived_from_the_output) {
    static const Mistake MISTAKES[] = {
        {{[10] = "if (n < 4) printf(\"few\");", [12] = "else puts(\"Many!\");"},
         "Check what lines 10 and 12 print."},
        {{[4] = "printf(\"Up to? \"); scanf(\"%d\", &n);",
          [9] = "printf(\"\\nThe sum of 1 to %d is %d\\nMean: %f\", n, sum, (double)sum / n);"},
         "Check what lines 4 and 9 print."},
        {{[6] = "printf(\"%d,\", i);"},
         "Check `printf(\"%d,\", i)` on line 6. With that separator"},
        {{[9] = "printf(\"\\n%02d is the sum, %.2f the mean\\n\", sum, (double)sum / n);"},
         "Check `\"\\n%02d is the sum, %.2f the mean\\n\"` on line 9."},
        /* The space at the end of a right text is not taken for that of the wrong one. */
        {{[9] = "printf(\"\\nsum \");\nprintf(\"is %02d, mean %.2f\\n\", sum, (double)sum / n);"},
         "Check `\"is %02d, mean %.2f\\n\"` on line 10."},
        {{[12] = ""}, "Check what should be printed when the test on line 11 is false."},
    };
    expect_hints(MISTAKES, COUNT_OF(MISTAKES));
}

Test(program_hints, several_slips_are_named_and_a_doubt_is_not) {
    static const Mistake MISTAKES[] = {
        {{[3] = "int n, i, sum;",
          [5] = "for (i = 1; i < n; i++) {",
          [12] = "else printf(\"many\");"},
         "Check lines 3, 5 and 12. Line 3: sum is used before"},
        {{[10] = "if (n <= 4) printf(\"few\\n\");", [11] = "else if (n <= 7) printf(\"some\\n\");"},
         "Check lines 10 and 11. With the same small change to each"},
        /* An else, or another order of the branches, would only make up for it. */
        {{[11] = "else if (n > 7) printf(\"some\\n\");",
          [12] = "else if (n >= 7) printf(\"many\\n\");"},
         "Check `n > 7` on line 11."},
        /* Either line could be the one that is off. */
        {{[3] = "int n, i, sum = 2;", [8] = "}\nsum -= 1;"}, NULL},
        /* A first value would only hide the branch that is missing. */
        {{[3] = "int n, i, sum = 0; char word;",
          [10] = "if (n < 4) word = 'f';",
          [11] = "else if (n < 7) word = 's';",
          [12] = "puts(word == 'f' ? \"few\" : \"some\");"},
         "Work out what word should be on this case. It is set only on lines 10 and 11"},
    };
    expect_hints(MISTAKES, COUNT_OF(MISTAKES));
}

/* Trials share a fork, and must neither see each other's variables nor end it. */
Test(program_hints, a_program_may_keep_globals_call_exit_and_crash) {
    static const Mistake MISTAKES[] = {
        {{[1] = "#include <stdio.h>\n#include <stdlib.h>\nint sum;",
          [3] = "int n, i;",
          [5] = "for (i = 1; i < n; i++) {",
          [13] = "exit(0);"},
         "Check `i < n` on line 7."},
        {{[4] = "scanf(\"%d\", n);"},
         "Check `scanf(\"%d\", n)` on line 4. The function expects an address"},
    };
    expect_hints(MISTAKES, COUNT_OF(MISTAKES));
}
