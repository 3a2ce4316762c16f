/* Choosing a lab's files, and reading C text, with no compiler. */
#include "submission/submission.h"
#include "tests/support.h"

/* With a problem, a lab needs no stubs. */
static const AssignmentSpec *lab(const char *name, const char *function_names) {
    Strings names = strings_split(function_names, " ");
    AssignmentSpec *spec = allocate(sizeof *spec);
    *spec = (AssignmentSpec){.name = name,
                             .functions = allocate(names.count * sizeof(FunctionSpec)),
                             .function_count = names.count,
                             .calls = allocate(names.count * sizeof(CallSpec)),
                             .call_count = names.count,
                             .problem = "it is only described here"};
    for (size_t i = 0; i < names.count; i++) {
        spec->functions[i].name = names.items[i];
        spec->calls[i].name = names.items[i];
    }
    labs_add(spec);
    return spec;
}

static const char *files_of(const AssignmentSpec *assignment) {
    Submission submission = submission_read(scratch("in"));
    Sources sources = sources_of(&submission, assignment, TWO_FUNCTIONS);
    Strings names = {0};
    FOR_EACH (const SourceFile *file, sources) {
        strings_add(&names, file->name);
    }
    return names.count > 0 ? strings_in_words(&names) : "none";
}

Test(sources, labs_with_the_same_functions_keep_their_own_files) {
    const AssignmentSpec *lab3 = lab("lab3", "push pop");
    const AssignmentSpec *lab4 = lab("lab4", "push pop");
    put("in/lab3/lab3.c", "int push(void) { return 3; }\nint pop(void) { return 3; }\n");
    put("in/renamed.c",
        "#include \"lab4.h\"\nint push(void) { return 4; }\nint pop(void) { return 4; }\n");
    cr_assert_str_eq(files_of(lab3), "lab3/lab3.c");
    cr_assert_str_eq(files_of(lab4), "renamed.c");
}

Test(sources, an_unnamed_file_goes_to_the_lab_that_it_fits_best) {
    const AssignmentSpec *small = lab("small", "push pop");
    const AssignmentSpec *large = lab("large", "push pop peek");
    put("in/work.c", "int push(void) {}\nint pop(void) {}\n");
    cr_assert_str_eq(files_of(small), "work.c");
    cr_assert_str_eq(files_of(large), "none");

    put("in/work.c", "int push(void) {}\nint pop(void) {}\nint peek(void) {}\n");
    cr_assert_str_eq(files_of(small), "none");
    cr_assert_str_eq(files_of(large), "work.c");
}

Test(sources, a_lab_of_one_function_does_not_take_another_labs_helper) {
    const AssignmentSpec *one = lab("one", "power");
    put("in/base3.c", "int power(void) {}\nint b3tous(void) {}\nint winner(void) {}\n");
    cr_assert_str_eq(files_of(one), "none");
    put("in/mine.c", "int power(void) { return 1; }\n");
    cr_assert_str_eq(files_of(one), "mine.c");
}

Test(sources, a_file_of_tests_counts_only_if_there_is_no_other) {
    const AssignmentSpec *stack = lab("stack", "push pop peek");
    put("in/test.c", "#include <criterion/criterion.h>\n"
                     "int push(void) {}\nint pop(void) {}\nint peek(void) {}\n");
    cr_assert_str_eq(files_of(stack), "test.c");
    put("in/work.c", "int push(void) {}\nint pop(void) {}\n");
    cr_assert_str_eq(files_of(stack), "work.c");
}

Test(sources, pythons_forms_are_not_taken_for_functions) {
    const char *text = "int f(int n) {\n"
                       "    for i in range(9) { }\n"
                       "    if n * g(n) { }\n"
                       "    elif not g(n) { }\n"
                       "}\n";
    Outline outline = outline_of(text, strlen(text));
    cr_assert_eq(outline.definitions.count, 1);
    cr_assert_eq(outline.definitions.items[0].end, strlen(text) - 1);
}

Test(sources, a_macro_mentions_only_whole_words) {
    const char *text = "#define LENGTH(s) my_strlen(s) /* puts */ + sizeof \"abs\"\n#undef other\n";
    Outline outline = outline_of(text, strlen(text));
    cr_assert(outline_mentions(&outline, "my_strlen") && outline_mentions(&outline, "LENGTH"));
    Strings absent = strings_split("def define strlen puts abs other", " ");
    FOR_EACH (const char *word, absent) {
        cr_expect_not(outline_mentions(&outline, word), "%s", word);
    }
}

static const char *rewritten(const char *text, const char *pattern, const char *template) {
    Outline outline = outline_of(text, strlen(text));
    Match match;
    if (!pattern_find_on_line(&outline, 1, pattern, &match)) {
        return "no match";
    }
    return pattern_fill(&outline, &match, template);
}

Test(sources, operators_and_numbers_are_whole_tokens) {
    const char *text = "a-->b<<=**p= =c=-1.5e+3f+.5...x::y";
    Outline outline = outline_of(text, strlen(text));
    Strings tokens = {0};
    for (size_t i = 0; i < outline.token_count; i++) {
        strings_add(&tokens, outline_token_text(&outline, i));
    }
    cr_assert_str_eq(strings_joined(&tokens, " "),
                     "a -- > b <<= * * p = = c = - 1.5e+3f + .5...x : : y");
}

Test(sources, a_pattern_keeps_brackets_and_operators_whole) {
    cr_assert_str_eq(rewritten("f(g(a, b), c[1]);", "f ( $any , $any )", "$2 $1"), "c[1] g(a, b)");
    cr_assert_str_eq(rewritten("x = p->a[i].b == 'c';", "$value == $char", "$1 @2"), "p->a[i].b c");
    cr_assert_str_eq(rewritten("a <= b << c", "$[<|=]", "$1"), "no match");
    cr_assert_str_eq(rewritten("a === b", "== =", "$0"), "===");
    cr_assert_str_eq(rewritten("f(a; b)", "f ( $any )", "$1"), "no match");
    cr_assert_str_eq(rewritten("a[0] + a[1]", "$value + $1", "$1"), "no match");
    cr_assert_str_eq(rewritten("if (a) return 1; b++;", "$always return", "$0"), "no match");
}

static const AssignmentSpec *program(const char *name) {
    const AssignmentSpec *spec = lab(name, "main");
    spec->calls[0].is_run = true;
    return spec;
}

Test(sources, a_program_is_the_file_with_its_name_or_the_only_one_with_a_main) {
    const AssignmentSpec *median = program("median");
    put("in/helper.c", "int helper(void) { return 0; }\n");
    put("in/work.c", "int main(void) { return 1; }\n");
    cr_assert_str_eq(files_of(median), "work.c");

    const AssignmentSpec *echo = program("echo");
    put("in/week2/echo.c", "int main(void) { return 2; }\n");
    cr_assert_str_eq(files_of(echo), "week2/echo.c");
    cr_assert_str_eq(files_of(median), "work.c");

    put("in/practice.c", "int main(void) { return 3; }\n");
    cr_assert_str_eq(files_of(median), "none");
    put("in/Median.c", "int main(void) { return 4; }\n");
    cr_assert_str_eq(files_of(median), "Median.c");
}

Test(sources, a_program_may_be_renamed_by_a_download) {
    const AssignmentSpec *lab1 = program("lab1");
    const AssignmentSpec *lab10 = program("lab10");
    const AssignmentSpec *extra = program("lab1_extra");
    put("in/lab1 (2).c", "int main(void) { return 1; }\n");
    put("in/smith_123_456_lab10-1.c", "int main(void) { return 10; }\n");
    put("in/LAB1_extra.c", "int main(void) { return 11; }\n");
    put("in/old_lab1.c", "int main(void) { return 0; }\n");
    cr_assert_str_eq(files_of(lab1), "lab1 (2).c");
    cr_assert_str_eq(files_of(lab10), "smith_123_456_lab10-1.c");
    cr_assert_str_eq(files_of(extra), "LAB1_extra.c");
}
