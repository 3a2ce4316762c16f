/* What is learnt from compiled code: signatures, fingerprints, static data and input calls. */
#include "run/run.h"
#include "submission/submission.h"
#include "tests/support.h"

static DebugInfo compiled(const char *name, const char *source) {
    put(format("%s.h", name), source);
    must("cd \"$T\" && $(cat \"$B/kit/compiler.flags\") @\"$B/kit/student.flags\" -w -shared "
         "-nostdlib -x c %s.h -o %s.so",
         name, name);
    return debug_read(scratch(format("%s.so", name)), (SourceFiles){0});
}

static const char GIVEN_TYPES[] = "struct point { int x; int y; };\n"
                                  "struct line { struct point ends[2]; };\n"
                                  "struct node { int value; struct node *next; };\n"
                                  "struct hidden;\n"
                                  "enum size { SMALL, LARGE };\n"
                                  "union number { int whole; float real; };\n";

static const char STUDENTS_TYPES[] = "struct point { int y; int x; };\n"
                                     "struct line { struct point ends[2]; };\n"
                                     "struct node { int number; struct node *rest; };\n"
                                     "struct hidden { char anything[7]; };\n"
                                     "enum size { LARGE, SMALL };\n"
                                     "union number { int whole; float real; };\n";

/* %s stands for the function's name. */
static const struct {
    const char *expected;
    const char *found;
    SignatureMatch match;
} HEADS[] = {
    {"char %s(char c)", "long %s(int c)", SIGNATURE_HARMLESS},
    {"double %s(double x)", "float %s(double x)", SIGNATURE_HARMLESS},
    {"double %s(double x)", "double %s(float x)", SIGNATURE_DIFFERENT},
    {"double %s(double x)", "int %s(double x)", SIGNATURE_DIFFERENT},
    {"long double %s(long double x)", "long double %s(long double x)", SIGNATURE_SAME},
    {"void %s(const int *a)", "void %s(unsigned a[])", SIGNATURE_HARMLESS},
    {"void %s(int *a)", "void %s(short *a)", SIGNATURE_DIFFERENT},
    {"void %s(int *a)", "void %s(float *a)", SIGNATURE_DIFFERENT},
    {"void %s(char **words)", "void %s(char words[][8])", SIGNATURE_DIFFERENT},
    {"void %s(char b[6][7])", "void %s(char b[7][6])", SIGNATURE_DIFFERENT},
    {"void %s(int b[][2][3])", "void %s(int b[][3][2])", SIGNATURE_DIFFERENT},
    {"void %s(int n, int m[][n])", "void %s(int n, int m[n][n])", SIGNATURE_SAME},
    {"void %s(int n, int m[n][n])", "void %s(int n, int *m)", SIGNATURE_HARMLESS},
    {"void %s(int n, int m[n][n])", "void %s(int n, int **m)", SIGNATURE_DIFFERENT},
    {"void %s(int n, int m[n][n])", "void %s(int n, float m[n][n])", SIGNATURE_DIFFERENT},
    {"void %s(int n, char b[n][8])", "void %s(int n, char b[n][9])", SIGNATURE_DIFFERENT},
    {"void %s(void *bytes)", "void %s(char *bytes)", SIGNATURE_HARMLESS},
    {"void %s(struct node *list)", "void %s(struct node *list)", SIGNATURE_SAME},
    {"void %s(struct hidden *own)", "void %s(struct hidden *own)", SIGNATURE_SAME},
    {"void %s(struct line line)", "void %s(struct line line)", SIGNATURE_STRUCT},
    {"void %s(enum size size)", "void %s(enum size size)", SIGNATURE_STRUCT},
    {"void %s(enum size size)", "void %s(int size)", SIGNATURE_HARMLESS},
    {"void %s(union number n)", "void %s(union number n)", SIGNATURE_SAME},
    {"void %s(int (*test)(int))", "void %s(int test(int))", SIGNATURE_SAME},
    {"void %s(int (*test)(int))", "void %s(int (*test)(char *))", SIGNATURE_DIFFERENT},
    {"void %s(int *a, int n, double x)", "void %s(double x, int n, int *a)", SIGNATURE_SWAPPED},
    {"void %s(int a, int b)", "void %s(int a)", SIGNATURE_DIFFERENT},
};

static void add_function(Text *source, const char *head, size_t index) {
    const char *name = strstr(head, "%s");
    text_add(source, "%.*sf%zu%s {}\n", (int)(name - head), head, index, name + strlen("%s"));
}

Test(analysis, a_signature_is_harmless_only_if_an_adapter_can_bridge_it) {
    Text given = {0};
    Text students = {0};
    text_add(&given, "%s", GIVEN_TYPES);
    text_add(&students, "%s", STUDENTS_TYPES);
    for (size_t i = 0; i < COUNT_OF(HEADS); i++) {
        add_function(&given, HEADS[i].expected, i);
        add_function(&students, HEADS[i].found, i);
    }
    DebugInfo expected = compiled("given", given.bytes);
    DebugInfo found = compiled("students", students.bytes);
    for (size_t i = 0; i < COUNT_OF(HEADS); i++) {
        const char *name = format("f%zu", i);
        Signature signature =
            signature_compare(debug_function(&expected, name), debug_function(&found, name), false);
        cr_expect_eq(signature.match, HEADS[i].match, "%s for %s gave %d", HEADS[i].found,
                     HEADS[i].expected, signature.match);
    }
}

static void begin_workspace(void) {
    workspace_begin();
    launch_allow_tool(compiler_path());
}

static const Analysis *analysis_for(const AssignmentSpec *assignment, const char *name,
                                    const char *source) {
    SourceFile *file = allocate(sizeof *file);
    *file = (SourceFile){name, .outline = outline_of(source, strlen(source))};
    Submission submission = {".", .files = {file, 1}};
    Sources sources = sources_of(&submission, assignment, ONE_FUNCTION);
    return analyse_build(build_sources(&submission, assignment, sources, false));
}

static const Analysis *analysis_of(const char *name, const char *source) {
    return analysis_for(spec_named("base3"), name, source);
}

Test(analysis, a_fingerprint_ignores_names_order_and_comments, .init = begin_workspace) {
    const Analysis *first = analysis_of(
        "base3.c", "static int digit(int i) { return \"012\"[i]; }\n"
                   "char get_move(char *b3) { int count = b3[0]; return digit(count); }\n"
                   "char get_turn(char *b3) { return \"ox\"[b3[0]]; }\n");
    const Analysis *disguised =
        analysis_of("mine.c", "char get_turn(char *s) { return \"ox\"[s[0]]; } /* my own work */\n"
                              "int main(void) { return *\"a test\"; }\n"
                              "static int at(int k) { return \"012\"[k]; }\n"
                              "char get_move(char *s) {\n  int n = s[0];\n  return at(n);\n}\n");
    const Analysis *other = analysis_of(
        "base3.c", "static int digit(int i) { return \"021\"[i]; }\n"
                   "char get_move(char *b3) { int count = b3[0]; return digit(count); }\n"
                   "char get_turn(char *b3) { return \"ox\"[b3[0]]; }\n");
    cr_assert_str_eq(first->fingerprint, disguised->fingerprint);
    cr_assert_str_neq(first->fingerprint, other->fingerprint);
    cr_assert_null(first->table_remark);
    cr_assert_null(analysis_of("base3.c", stub_text(spec_named("base3"), "c").bytes)->fingerprint);
}

Test(analysis, finds_a_table_of_answers_and_a_read_of_input, .init = begin_workspace) {
    const Analysis *analysis =
        analysis_of("base3.c", "#include <stdio.h>\n"
                               "static const char WINNERS[19683] = {' '};\n"
                               "char unused[50000];\n"
                               "char winner(unsigned short us) { return WINNERS[us]; }\n"
                               "static void ask(char *b3) { fgets(b3, 10, stdin); }\n"
                               "char get_move(char *b3) { ask(b3); return 0; }\n");
    cr_assert_eq(analysis->static_bytes, 19683);
    assert_has(analysis->table_remark, "look its answers up");
    const AssignmentSpec *base3 = spec_named("base3");
    Use input = analysis->functions[spec_function_index(base3, "get_move")].input_call;
    cr_assert_eq(input.place.line, 5);
    cr_assert_null(analysis->functions[spec_function_index(base3, "winner")].input_call.name);
}

Test(analysis, a_short_name_that_starts_like_a_versioned_symbol_is_not_read_past_its_end) {
    cr_assert_not(may_allocate_uncounted("__isoc99_free"));
    cr_assert(may_allocate_uncounted("__isoc\0__free"));
}
