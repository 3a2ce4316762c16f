/* The edits of the search for a hint, each on its own sample. Nothing here runs a student's code:
 * gallery/hints.txt does. */
#include "diagnose/diagnose.h"
#include "explain/explain.h"
#include "tests/support.h"

#include <string.h>

/* What every sample can use. */
static const char DECLARATIONS[] =
    "#define SIZE 8\n"
    "typedef struct Node { int key, count; struct Node *next; } Node;\n"
    "int total;\n"
    "int twice(int k) { total = k; return 2 * k; }\n"
    "_Bool is_odd(int k) { return k % 2; }\n"
    "_Bool is_big(int k) { return k > 9; }\n"
    "void clear(int *k) { *k = 0; }\n";
static const char HEAD[] =
    "int f(int n, int i, char c, char *s, int *a, double x, char grid[3][3], Node *list) {";
static const char INCLUDES[] = "#include <ctype.h>\n#include <stdbool.h>\n#include <stdio.h>\n"
                               "#include <stdlib.h>\n#include <string.h>\n";

static const Code *parsed(const char *text) {
    SourceFile *file = allocate(sizeof *file);
    *file = (SourceFile){.name = "sample.c", .outline = outline_of(text, strlen(text))};
    return code_parse(file, &file->outline, NULL);
}

static const Code *parsed_sample(const char *statements) {
    return parsed(format("%s%s\n%s\n}\n", DECLARATIONS, HEAD, statements));
}

static const Syntax *last_function(const Code *code) {
    cr_assert_gt(code->top_level.count, 0);
    const Syntax *last = code->top_level.items[code->top_level.count - 1];
    cr_assert_eq(last->end, code->token_count - 1, "cannot parse:\n%s", code->outline->text);
    return last;
}

/* It fails in every way, and two of its outputs are wrong. */
static Suspect suspect_of(const Syntax *function) {
    static WrongText texts[] = {{"b 1\n", "a 1"}, {"none\n", ""}};
    return (Suspect){function, ~0U, {texts, COUNT_OF(texts)}};
}

static Candidates all_candidates(const Code *code) {
    Suspect suspect = suspect_of(last_function(code));
    return candidates_for((Suspects){&suspect, 1});
}

static const char *without_layout(const char *text) {
    const Code *code = parsed(text);
    return code_text(code, 0, code->token_count - 1);
}

/* The candidate that turns one sample into the other, or NULL. */
static Candidate *candidate_between(const Code *faulty, const char *repaired) {
    const char *wanted = without_layout(format("%s %s }", HEAD, repaired));
    Candidates candidates = all_candidates(faulty);
    FOR_EACH (Candidate *candidate, candidates) {
        const char *edited = edited_text(candidate, last_function(faulty));
        if (ends_with(wanted, without_layout(edited))) {
            return candidate;
        }
    }
    return NULL;
}

static const char *hint_beside(Candidate **edits, size_t count, Candidates alternatives) {
    HintSubject subject = {"f", edits[0]->place.file, .cases = "all 5,478 cases"};
    Findings findings = {.repair = {edits, count}, .alternatives = alternatives};
    return hint_in_words(&subject, &findings).hint.text;
}

static const char *hint_for(Candidate **edits, size_t count) {
    return hint_beside(edits, count, (Candidates){0});
}

Test(edits, each_edit_repairs_its_own_sample) {
    Strings kinds = {0};
    for (size_t rank = 0; edit_at(rank) != NULL; rank++) {
        const Edit *edit = edit_at(rank);
        cr_expect_not(strings_contain(&kinds, edit->kind), "two edits are called %s", edit->kind);
        strings_add(&kinds, edit->kind);
        if (edit->change == NULL) { /* it only watches */
            continue;
        }

        Candidate *repair =
            candidate_between(parsed_sample(edit->sample.faulty), edit->sample.repaired);
        cr_expect_not_null(repair, "nothing repairs the sample of %s", edit->kind);
        if (repair != NULL) {
            cr_expect_str_eq(repair->edit->kind, edit->kind);
            assert_lacks(hint_for(&repair, 1), "(null)");
        }
    }
}

/* A candidate that does not compile is survived, but costs a second run of the compiler. */
Test(edits, every_candidate_of_every_sample_compiles) {
    Text samples = {0};
    for (size_t rank = 0; edit_at(rank) != NULL; rank++) {
        const char *head = format("%.5s%zu%s", HEAD, rank, HEAD + 5);
        if (edit_at(rank)->change != NULL && edit_at(rank)->sample.faulty[0] != '}') {
            text_add(&samples, "%s\n%s\n}\n", head, edit_at(rank)->sample.faulty);
        }
    }
    const Code *code = parsed(format("%s%s%s", INCLUDES, DECLARATIONS, text_string(&samples)));
    Suspects suspects = {0};
    FOR_EACH (const Syntax *item, code->top_level) {
        if (item->kind == SYNTAX_FUNCTION) {
            LIST_ADD(suspects, suspect_of(item));
        }
    }
    Candidates candidates = candidates_for(suspects);
    cr_assert_gt(candidates.count, 1000);
    put("variants.c", variant_text(code, candidates, 100).text.bytes);
    must("$(cat $B/kit/compiler.flags) @$B/kit/student.flags -w -c $T/variants.c -o $T/variants.o");
    /* A built-in that this compiler lacks would keep the whole library from loading. */
    assert_lacks(must("nm --undefined-only $T/variants.o"), "__builtin_");
}

Test(edits, a_hint_names_the_piece_and_never_the_value_that_worked) {
    Candidate *repair = candidate_between(parsed_sample("for (i = 0; i < 8; i++) n++;"),
                                          "for (i = 0; i < 9; i++) n++;");
    cr_assert_str_eq(hint_for(&repair, 1),
                     "Check `i < 8` on line 9. One small change to it fixes all 5,478 cases.");
}

Test(edits, a_statement_in_the_wrong_place_is_told_by_its_lines) {
    Candidate *repair = candidate_between(parsed_sample("n /= 3;\ni = n;"), "; i = n; n /= 3;");
    assert_has(hint_for(&repair, 1), "Check the order of lines 9 to 10.");
}

Test(edits, the_size_of_a_pointer_is_told_by_what_it_points_to) {
    Candidate *repair = candidate_between(parsed_sample("Node *p = malloc(sizeof(p));"),
                                          "Node *p = malloc(sizeof *p);");
    assert_has(hint_for(&repair, 1),
               "`sizeof(p)` is the size of a pointer. Ask for the size of a whole Node.");
}

Test(edits, each_line_of_several_slips_is_named_with_its_rule) {
    const Code *code = parsed_sample("n = 1;\nif (c == 1) n++;");
    Candidate *edits[] = {candidate_between(code, "n = 1; if (c == '1') n++;"),
                          candidate_between(code, "n = 2; if (c == 1) n++;")};
    edits[1]->slip = edits[0]->slip + 1;
    assert_has(hint_for(edits, 2), "Check lines 9 and 10. Line 10: A number is not its digit");
}

Test(edits, braces_are_only_missed_where_the_indentation_shows_them) {
    cr_assert_not_null(
        candidate_between(parsed_sample("if (n)\n i++;\n n--;"), "if (n) i++; n--; ;"));
    cr_assert_null(candidate_between(parsed_sample("if (n)\n i++;\nn--;"), "if (n) i++; n--; ;"));
}

Test(edits, a_function_that_cannot_be_parsed_does_not_hide_the_next) {
    const Code *code = parsed("int a(void) { FOR_EACH(x) { y(); } }\nint b(void) { return 1; }\n");
    cr_assert_null(code_function(code, "a"));
    cr_assert_not_null(code_function(code, "b"));
}

Test(edits, deep_nesting_is_left_out) {
    enum { DEPTH = 100000 };
    char *opening = memset(allocate(DEPTH + 1), '(', DEPTH);
    char *closing = memset(allocate(DEPTH + 1), ')', DEPTH);
    cr_assert_null(
        code_function(parsed(format("int a(void) { return %s1%s; }", opening, closing)), "a"));
}

Test(edits, a_table_may_name_a_global_that_the_function_does_not_use) {
    const Code *code = parsed("int cells[9];\n"
                              "const int COUNT = sizeof cells / sizeof cells[0];\n"
                              "char word[9];\n"
                              "const int SIZE = sizeof strcat(word, \"a\");\n"
                              "int f(int n) { return n + COUNT + SIZE; }\n");
    cr_assert_gt(all_candidates(code).count, 0);
}

Test(edits, a_factor_that_is_used_twice_is_not_changed_alone) {
    Candidate *alone = candidate_between(parsed_sample("n = i / 64 * 64;"), "n = i / 65 * 64;");
    cr_assert(alone->needs_company);
    cr_assert_not(candidate_between(parsed_sample("n = i / 64;"), "n = i / 65;")->needs_company);
}
