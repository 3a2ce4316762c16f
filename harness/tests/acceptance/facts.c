/* What a report says of an output as a whole, and of a file that is not there. */
#include "tests/acceptance/project.h"

static void start(void) {
    copy_built_project();
    keep_only("none");
}

TestSuite(facts, .init = start);

static void make_lab(const char *name, const char *settings) {
    write_source(format("cases/%s/assignment.ini", name), settings);
    must_in_copy("make cases");
    turn_hints_off(name);
}

/* On one line. */
static const char *report_on(const char *lab, const char *function, const char *from,
                             const char *to) {
    return flat(message_in(grade_edited(lab, from, to), function));
}

#define PRINT "printf(n % 2 ? \"%d is odd\\n\" : \"%d is not odd\\n\", n);"

Test(facts, an_output_is_read_as_a_whole) {
    static const char *const EDITS[][3] = {
        /* what is printed, what the report says, and what it does not */
        {"printf(\"%d is%s odd\", n, n % 2 ? \"\" : \" not\");", "End the output with '\\n'.",
         "It printed:"},
        {PRINT "puts(\"\");", "Leave out the last '\\n'.", "extra text"},
        {"printf(\"%dis%s odd\\n\", n, n % 2 ? \"\" : \"\\tnot\");", "Check the spaces.", "lines"},
        {"printf(\"%d\\nis%s odd\\n\", n, n % 2 ? \"\" : \" not\");", "and the ends of the lines",
         "capital"},
        {"printf(\"%d is%s Odd\\n\", n, n % 2 ? \"\" : \" not\");", "Check the capital letters.",
         "spacing"},
        {"printf(\"Answer: \");" PRINT, "Apart from extra text, it is right on all 6 calls.",
         "spacing"},
        {"if (n == 2) puts(\"two\");" PRINT, "Apart from extra text", "spacing"},
        {"printf(\"%d is not odd\\n\", n);", "first differs", "Apart from"},
        {"putchar('-');" PRINT, "first differs", "Apart from"},
        {"printf(\"%d is odd\", n);", "It fails in another way here: parity(2)", "Apart from"},
        {"fputs(\"a note to myself\", stderr); printf(\"%d\", n);\nputs(\"?\");",
         "This line printed it: 6 | puts(\"?\");", "Apart from"},
    };
    write_lab("say", "void parity(int n);\n",
              "#include <stdio.h>\n" SOLVED("void parity(int n)", PRINT),
              "for (int n = 1; n <= 6; n++) CASE(parity(n));");
    make_lab("say", "[parity]\nprints = yes\n");
    for (size_t i = 0; i < COUNT_OF(EDITS); i++) {
        const char *report = report_on("say", "parity", PRINT, EDITS[i][0]);
        assert_has(report, EDITS[i][1]);
        assert_lacks(report, EDITS[i][2]);
    }
}

Test(facts, a_program_is_told_of_its_output_and_of_a_missing_file) {
    write_source("reference/first/first.c",
                 "#include <stdio.h>\n" SOLVED("int main(void)",
                                               "char name[20];\n"
                                               "scanf(\"%19s\", name);\n"
                                               "FILE *file = fopen(name, \"r\");\n"
                                               "if (!file) { puts(\"None\"); return 0; }\n"
                                               "printf(\"%.2f %d\\n\", 1.5, fgetc(file));\n"
                                               "fclose(file);"));
    write_source("cases/first/calls.c",
                 "#include \"cases.h\"\n"
                 "void make_cases(void) { ON_INPUT(\"b\\n\"); RUN();\n"
                 "ON_FILE(\"a.txt\", \"a\"); ON_INPUT(\"a.txt\\n\"); RUN(); }\n");
    make_lab("first", "[main]\noutput = exact\ntolerance = 0.01\n");
    assert_has(report_on("first", "main", "None", "NONE"),
               "Apart from upper and lower case, it is right on both runs.");
    assert_has(report_on("first", "main", "%.2f ", "%.1f\\t"), "Check the spaces");
    assert_lacks(report_on("first", "main", "1.5, fgetc", "1.5, -50 + fgetc"), "Apart from");

    assert_has(report_on("first", "main", "fopen(name", "fopen(\"in.txt\""),
               "it tries to open \"in.txt\", which is not there.");
    assert_has(report_on("first", "main", "scanf(\"%19s\", name)", "fgets(name, 20, stdin)"),
               "it tries to open \"a.txt\\n\"");
    assert_lacks(report_on("first", "main", "if (!file)", "if (0)"), "tries to open");
}
