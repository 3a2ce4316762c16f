/* Edits for a variable that is declared in the same function, but not where it is used. */
#include "diagnose/repair/faulty_name.h"
#include "diagnose/repair/tables.h"

#include <string.h>

/* Declares the name at the top of the function, with the type that it has at `declaration`. */
static TextChange *propose_declaring_at_top(TextChanges *changes, const ErrorSite *site,
                                            size_t declaration) {
    const Outline *outline = site->outline;
    size_t first = declaration;
    while (first > 0 && (outline->tokens[first - 1].kind == TOKEN_WORD ||
                         outline_token_is(outline, first - 1, "*"))) {
        first--;
    }
    size_t end = declaration + 1;
    while (outline_token_is(outline, end, "[") &&
           outline_partner(outline, end) < outline->token_count) {
        end = outline_partner(outline, end) + 1;
    }
    const char *words =
        outline_words(outline, outline->tokens[first].at, outline_token_end(outline, end - 1));
    size_t brace = outline_token_from(outline, site->function->head_end);
    TextChange *change = propose_after_token(changes, site, brace, format(" %s;", words));
    change->mark = outline->tokens[faulty_name(site)].at;
    change->values[0] = outline_token_text(outline, declaration);
    change->values[1] = line_number_of(outline, declaration);
    return change;
}

/* With a brace too many or too few, a name may seem to be out of its block and not be. */
static bool has_paired_braces(const ErrorSite *site) {
    return count_tokens(site->outline, site->region, "{") ==
           count_tokens(site->outline, site->region, "}");
}

static void find_name_out_of_scope(const ErrorSite *site, TextChanges *changes) {
    TokenRange above = {site->region.first, site->token};
    size_t declaration = declaration_in(site->outline, above, faulty_text(site));
    if (is_in_body(site) && has_paired_braces(site) && declaration < above.end) {
        propose_declaring_at_top(changes, site, declaration);
    }
}

/* Whether each line after the head's, down to the token's, is indented further than the head. */
static bool is_indented_under(const Outline *outline, size_t head, size_t token) {
    for (size_t i = head + 1; i <= token; i++) {
        if (starts_its_line(outline, i) &&
            indentation_at(outline, i) <= indentation_at(outline, head)) {
            return false;
        }
    }
    return outline->tokens[token].line > outline->tokens[head].line;
}

/* The name is a loop's own, the loop has no braces, and the error's line is indented under it. */
static void find_loop_without_braces(const ErrorSite *site, TextChanges *changes) {
    const Outline *outline = site->outline;
    for (size_t loop = site->region.first; loop < site->token && is_in_body(site); loop++) {
        if (!outline_token_is(outline, loop, "for")) {
            continue;
        }
        TokenRange head = {loop, outline_partner(outline, loop + 1)};
        if (head.end >= site->token || outline_token_is(outline, head.end + 1, "{") ||
            !is_indented_under(outline, loop, site->token)) {
            continue;
        }
        size_t declaration = declaration_in(outline, head, faulty_text(site));
        if (declaration < head.end && has_paired_braces(site)) {
            propose_declaring_at_top(changes, site, declaration);
        }
    }
}

static void find_name_declared_later(const ErrorSite *site, TextChanges *changes) {
    TokenRange below = {site->token + 1, site->region.end};
    size_t declaration = declaration_in(site->outline, below, faulty_text(site));
    if (!is_in_body(site) || declaration == below.end ||
        is_assigned_name(site->outline, faulty_name(site))) {
        return;
    }
    /* The later declaration would clash with the new one, so only this use is renamed. */
    TextChange *change = propose_declaring_at_top(changes, site, declaration);
    const char *between = copy_of(site->outline->text + change->end, change->mark - change->end);
    change->replacement = format("%.*s_;%s%s_", (int)strcspn(change->replacement, "[;"),
                                 change->replacement, between, change->values[0]);
    change->end = change->mark + strlen(change->values[0]);
}

static const RepairEdit EDITS[] = {
    {"missing-braces",
     .words =
         "$1 exists only inside the loop at line $2. C ignores indentation, and without braces "
         "that loop holds just one statement. Put { } round all the lines that belong to it.",
     .sample = "for (int i = 0; i < 9; i++)\n    n++;\n    n += i;", .certainty = CERTAIN,
     .when = UNDECLARED, .find = find_loop_without_braces},
    {"out-of-scope",
     .words = "$1 is declared at line $2, but exists only inside the loop or the braces there. To "
              "use it here too, declare it above them.",
     .sample = "for (int i = 0; i < 9; i++) { n++; }\nreturn i;", .certainty = CERTAIN,
     .when = UNDECLARED, .find = find_name_out_of_scope},
    {"declared-later",
     .words = "$1 is declared only further down, at line $2. A variable must be declared above its "
              "first use.",
     .sample = "n = size;\nint size = 9;\nreturn size;", .certainty = CERTAIN_AND_LAST,
     .when = UNDECLARED, .find = find_name_declared_later},
};

const RepairEdits SCOPE_EDITS = {EDITS, COUNT_OF(EDITS)};
