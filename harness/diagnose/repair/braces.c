/* Edits for braces that do not pair up. A missing brace compiles wherever it is put in, so the
 * compiler confirms only that one is missing. Where it belongs is read from the indentation, and
 * the words say so. */
#include "diagnose/repair/internal.h"

enum { DEEPEST_BLOCK = 64 };

/* Where the indentation first disagrees with the braces. */
typedef struct {
    size_t token;   /* the first on its line, or 0 if they agree throughout */
    size_t opening; /* the innermost { that is open there */
} Disagreement;

/* That of the line on which the block's if or loop begins, as a condition may take several. */
static int indentation_of_block(const Outline *outline, size_t brace) {
    bool follows_condition =
        outline_token_is(outline, brace - 1, ")") && !starts_its_line(outline, brace);
    size_t opening = follows_condition ? outline_partner(outline, brace - 1) : brace;
    return indentation_at(outline, opening < outline->token_count ? opening : brace);
}

/* Labels and directives are often not indented with their block. */
static bool shows_indentation(const Outline *outline, size_t index) {
    return starts_its_line(outline, index) && outline->tokens[index].kind != TOKEN_DIRECTIVE &&
           !outline_token_is_any(outline, index, "case default") &&
           !outline_token_is(outline, index + 1, ":");
}

/* A line that is indented no more than its block's start has left that block. */
static bool has_left_block(const Outline *outline, size_t index, size_t brace) {
    int depth = indentation_at(outline, index) - indentation_of_block(outline, brace);
    bool is_first_in_block = index == brace + 1;
    if (outline_token_is(outline, index, "}")) {
        return depth < 0;
    }
    bool is_under_label = outline_token_is(outline, index - 1, ":");
    return depth <= 0 && !is_first_in_block && !is_under_label &&
           indentation_at(outline, brace + 1) >= indentation_of_block(outline, brace);
}

static bool closes_deeper_block(const Outline *outline, size_t index, size_t brace) {
    return outline_token_is(outline, index, "}") &&
           indentation_at(outline, index) > indentation_of_block(outline, brace);
}

typedef bool Disagrees(const Outline *outline, size_t index, size_t brace);

static Disagreement first_disagreement(const ErrorSite *site, Disagrees *disagrees) {
    const Outline *outline = site->outline;
    size_t open[DEEPEST_BLOCK];
    size_t depth = 0;
    for (size_t i = site->region.first; i < site->region.end; i++) {
        if (depth > 0 && shows_indentation(outline, i)) {
            bool is_indented_at_all = indentation_at(outline, open[0] + 1) > 0;
            if (is_indented_at_all && disagrees(outline, i, open[depth - 1])) {
                return (Disagreement){i, open[depth - 1]};
            }
        }
        if (outline_token_is(outline, i, "{") && depth < DEEPEST_BLOCK) {
            open[depth++] = i;
        } else if (outline_token_is(outline, i, "}") && depth > 0) {
            depth--;
        }
    }
    return (Disagreement){0};
}

static void find_missing_body_brace(ErrorSite *site) {
    if (site->function == NULL) {
        return;
    }
    if (outline_token_is(site->outline, site->body, ":")) {
        propose_for_token(site, site->body, "{")->values[0] = site->function->name;
    } else if (!outline_token_is_any(site->outline, site->body, "{ ;")) {
        propose_after_token(site, site->body - 1, " {")->values[0] = site->function->name;
    }
}

static void find_unclosed_values(ErrorSite *site) {
    if (site->unclosed_braces > 0 && outline_token_is(site->outline, site->token, ";") &&
        says(site->error, "'}'")) {
        propose_for_token(site, site->token, "};");
    }
}

static void find_unclosed_block(ErrorSite *site) {
    const Outline *outline = site->outline;
    Disagreement found = first_disagreement(site, has_left_block);
    if (site->unclosed_braces > 0 && found.token > 0) {
        RepairCandidate *change = propose_after_token(site, found.token - 1, " }");
        change->mark = outline->tokens[found.opening].at;
        change->values[0] = line_number_of(outline, found.token - 1);
    }
}

static void find_unclosed_function(ErrorSite *site) {
    if (site->unclosed_braces <= 0 || site->function == NULL) {
        return;
    }
    Text braces = {0};
    for (long i = 0; i < site->unclosed_braces; i++) {
        text_add(&braces, " }");
    }
    RepairCandidate *change = propose_after_token(site, site->region.end - 1, braces.bytes);
    change->mark = site->function->name_at;
    change->marks_only_line = true;
    change->values[0] = site->function->name;
}

/* The last token of the `if (...)`, loop head or `else` that starts the nearest line above `index`
 * with the same indentation. Returns 0 if that line starts none, or has its brace. */
static size_t head_without_brace(const ErrorSite *site, size_t index) {
    const Outline *outline = site->outline;
    size_t first = index;
    do {
        if (first == site->region.first) {
            return 0;
        }
        first--;
    } while (!shows_indentation(outline, first) ||
             indentation_at(outline, first) > indentation_at(outline, index));

    first += outline_token_is(outline, first, "}");
    first += outline_token_is(outline, first, "else") && outline_token_is(outline, first + 1, "if");
    size_t last = first;
    if (outline_token_is_any(outline, first, "if for while switch")) {
        last = outline_partner(outline, first + 1);
    } else if (!outline_token_is_any(outline, first, "else do")) {
        return 0;
    }
    return last < index && !outline_token_is(outline, last + 1, "{") ? last : 0;
}

static void find_unopened_block(ErrorSite *site) {
    Disagreement found = first_disagreement(site, closes_deeper_block);
    size_t head = found.token > 0 ? head_without_brace(site, found.token) : 0;
    if (site->unclosed_braces < 0 && head > 0) {
        propose_after_token(site, head, " {")->values[0] =
            line_number_of(site->outline, found.token);
    }
}

static void find_surplus_brace(ErrorSite *site) {
    Disagreement found = first_disagreement(site, closes_deeper_block);
    if (site->unclosed_braces < 0 && found.token > 0) {
        propose_for_token(site, found.token, "");
    }
}

/* Removes the } that ends the function while more of it follows. */
static void find_early_end(ErrorSite *site) {
    const Outline *outline = site->outline;
    if (site->unclosed_braces >= 0 || site->function == NULL) {
        return;
    }
    size_t end = outline_partner(outline, site->body);
    if (outline_token_is(outline, end, "}")) {
        propose_for_token(site, end, "")->values[0] = site->function->name;
    }
}

/* if (x) a; b; else c; */
static void find_else_after_statements(ErrorSite *site) {
    const Outline *outline = site->outline;
    if (!outline_token_is(outline, site->token, "else") || site->unclosed_braces != 0) {
        return;
    }
    size_t head = starts_its_line(outline, site->token) ? head_without_brace(site, site->token) : 0;
    for (size_t i = site->token; head == 0 && i > site->near.first; i--) {
        if (outline_token_is(outline, i - 1, "if")) {
            head = outline_partner(outline, i);
        }
    }
    if (head > 0 && head < site->token && !outline_token_is(outline, head + 1, "{")) {
        size_t start = outline_token_end(outline, head);
        size_t end = outline->tokens[site->token].at;
        const char *statements = copy_of(outline->text + start, end - start);
        RepairCandidate *change = propose(site, start, end, format(" {%s} ", statements));
        change->values[0] = line_number_of(outline, site->token);
    }
}

static const RepairEdit EDITS[] = {
    {"missing-brace",
     .words = "The { that opens the body of $1 is missing. A function's body goes between { and "
              "}.",
     .sample = "int sample(int n)\n    return n;\n}", .certainty = CERTAIN,
     .find = find_missing_body_brace},
    {"missing-brace", .words = "The list of values is not closed: a } is missing before the ;.",
     .sample = "int own[2] = {1, 2;\nreturn own[0];", .certainty = GUESS,
     .find = find_unclosed_values},
    {"missing-brace",
     .words = "A closing brace is missing. Going by the indentation, it is the one for this {, and "
              "belongs after line $1.",
     .sample = "int sample(int n) {\n    if (n) {\n        n++;\n    return n;\n}",
     .certainty = GUESS, .find = find_unclosed_block},
    {"missing-brace", .words = "A closing brace is missing: $1 opens more { than it closes.",
     .sample = "int sample(int n) {\n    return n;\n", .certainty = GUESS,
     .find = find_unclosed_function},
    {"missing-brace",
     .words = "There is one more } than {. Going by the indentation, a { is missing here, to pair "
              "with the } at line $1.",
     .sample = "int sample(int n) {\n    if (n)\n        n++;\n    }\n    return n;\n}",
     .certainty = GUESS, .find = find_unopened_block},
    {"extra-brace",
     .words = "There is one more } than {. Going by the indentation, this one is too many.",
     .sample = "int sample(int n) {\n    n++;\n    }\n    return n;\n}", .certainty = GUESS,
     .find = find_surplus_brace},
    {"extra-brace",
     .words = "$1 has one more } than {, so for the compiler it already ends here, and what "
              "follows is outside it.",
     .sample = "int sample(int n) {\nn++; }\nreturn n;\n}", .certainty = GUESS,
     .find = find_early_end},
    {"missing-braces",
     .words = "C ignores indentation. Without braces this if governs only one statement, so the "
              "else at line $1 belongs to no if. Put { } round its statements.",
     .sample = "if (n)\n    n++;\n    n++;\nelse\n    n--;", .certainty = GUESS,
     .find = find_else_after_statements},
};

const RepairEdits BRACE_EDITS = {EDITS, COUNT_OF(EDITS)};
