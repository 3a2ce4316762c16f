/* Edits for a bracket, semicolon, comma or operator that is missing, mistyped or one too many. All
 * are guesses, and each finder first checks that the text is consistent with its guess. */
#include "diagnose/repair/internal.h"

#include <string.h>

typedef struct {
    const char *open;
    const char *close;
} Brackets;

static const Brackets BRACKETS[] = {{"(", ")"}, {"[", "]"}};

/* How many more brackets of that kind are opened than closed, from the statement near the error to
 * the end of the one that holds it. */
static long unclosed_count(const ErrorSite *site, Brackets brackets) {
    const Outline *outline = site->outline;
    TokenRange range = site->near;
    while (range.end < site->region.end && !outline_token_is_any(outline, range.end - 1, "; { }")) {
        range.end++;
    }
    return count_tokens(outline, range, brackets.open) -
           count_tokens(outline, range, brackets.close);
}

static RepairCandidate *name_brackets(RepairCandidate *change, Brackets brackets) {
    change->values[0] = brackets.open;
    change->values[1] = brackets.close;
    return change;
}

static void find_wrong_bracket(ErrorSite *site) {
    for (size_t b = 0; b < COUNT_OF(BRACKETS); b++) {
        if (unclosed_count(site, BRACKETS[b]) > 0 &&
            outline_token_is_any(site->outline, site->token, ") ] }") &&
            unclosed_count(site, BRACKETS[1 - b]) <= 0) {
            name_brackets(propose_for_token(site, site->token, BRACKETS[b].close), BRACKETS[b]);
        }
    }
}

/* It may belong where the compiler stopped, or before a ; or { or the end of a line. */
static void find_unclosed_bracket(ErrorSite *site) {
    const Outline *outline = site->outline;
    for (size_t b = 0; b < COUNT_OF(BRACKETS); b++) {
        long count = unclosed_count(site, BRACKETS[b]);
        const char *closing =
            count == 2 ? format("%s%s", BRACKETS[b].close, BRACKETS[b].close) : BRACKETS[b].close;
        for (size_t i = site->near.end; count > 0 && i > site->near.first; i--) {
            bool may_belong = i == site->token || ends_its_line(outline, i - 1) ||
                              outline_token_is_any(outline, i, "; { return");
            if (may_belong && !outline_token_is_any(outline, i - 1, "; { }")) {
                RepairCandidate *change = propose_after_token(site, i - 1, closing);
                name_brackets(change, BRACKETS[b])->marks_only_line = true;
            }
        }
    }
}

static void find_unopened_bracket(ErrorSite *site) {
    const Outline *outline = site->outline;
    for (size_t b = 0; b < COUNT_OF(BRACKETS); b++) {
        if (unclosed_count(site, BRACKETS[b]) >= 0) {
            continue;
        }
        for (size_t i = site->near.first; i < site->near.end; i++) {
            RepairCandidate *change = NULL;
            bool is_at_error = i + 2 >= site->token && i <= site->token;
            if (is_at_error && outline_token_is(outline, i, BRACKETS[b].close)) {
                change = propose_for_token(site, i, "");
            } else if (outline_token_is_any(outline, i, "if while for") || i + 1 == site->token) {
                change = propose_after_token(site, i, BRACKETS[b].open);
            }
            if (change != NULL) {
                name_brackets(change, BRACKETS[b])->marks_only_line = true;
            }
        }
    }
}

/* Whether a statement or declaration could end with that token. */
static bool may_end_statement(const Outline *outline, size_t index) {
    if (index >= outline->token_count || outline->tokens[index].kind == TOKEN_DIRECTIVE) {
        return false;
    }
    if (outline->tokens[index].kind == TOKEN_SIGN) {
        return outline_token_ends_with(outline, index, ")]}+-");
    }
    /* The dot in `return 0.` is more likely a mistyped semicolon than part of the number. */
    return !outline_token_is_any(outline, index, "else do") &&
           !outline_token_ends_with(outline, index, ".");
}

/* The compiler stops at the token after the gap, or at the end of the one before. It may first read
 * the next line as the rest of the statement, so the ends of the lines above are tried too. */
static void find_missing_semicolon(ErrorSite *site) {
    const Outline *outline = site->outline;
    for (size_t i = site->near.end; i > site->near.first; i--) {
        size_t last = i - 1;
        bool is_at_error = i == site->token || last == site->token;
        bool statement_follows =
            ends_its_line(outline, last) ||
            outline_token_is_any(outline, i, "} else return break continue if for while case");
        bool ends_block = outline_token_is(outline, last, "}") && !is_at_error;
        if (last <= site->token && statement_follows && !ends_block &&
            may_end_statement(outline, last)) {
            propose_after_token(site, last, ";");
        }
    }
}

static void find_mistyped_semicolon(ErrorSite *site) {
    const Outline *outline = site->outline;
    for (size_t i = site->near.first; i < site->near.end; i++) {
        if (outline_token_ends_with(outline, i, ":,.") && ends_its_line(outline, i)) {
            size_t last = outline_token_end(outline, i) - 1;
            propose(site, last, last + 1, ";")->values[0] = copy_of(outline->text + last, 1);
        }
    }
}

/* Whether the error's token follows a value directly, and starts another. */
static bool is_between_values(const ErrorSite *site) {
    const Outline *outline = site->outline;
    return site->token < outline->token_count && may_end_statement(outline, site->token - 1) &&
           !is_keyword(outline, site->token - 1) &&
           (outline->tokens[site->token].kind != TOKEN_SIGN ||
            outline_token_starts_with(outline, site->token, "{!("));
}

/* Puts the edit's replacement between two values. */
static void find_missing_separator(ErrorSite *site) {
    if (is_between_values(site)) {
        propose_after_token(site, site->token - 1, site->edit->replacement);
    }
}

/* Inside a call or a list of values, what is missing is more likely a comma. */
static void find_missing_comma(ErrorSite *site) {
    const Outline *outline = site->outline;
    size_t at = site->token;
    while (at > site->near.first && !outline_token_is_any(outline, at - 1, "( { ;")) {
        at--;
        if (outline_token_is_any(outline, at, ") ] }") && outline_partner(outline, at) < at) {
            at = outline_partner(outline, at);
        }
    }
    if (at >= 2 &&
        (matches_at(outline, at - 2, "$name (") || matches_at(outline, at - 2, "$[=|,|{] {"))) {
        find_missing_separator(site);
    }
}

static void find_missing_operator(ErrorSite *site) {
    if (is_between_values(site)) {
        propose_after_token(site, site->token - 1, " && ");
        propose_after_token(site, site->token - 1, " = ");
    }
}

/* A line that is indented further than the one before is meant to continue it. */
static void find_broken_off_line(ErrorSite *site) {
    const Outline *outline = site->outline;
    size_t next = site->token;
    if (is_between_values(site) && starts_its_line(outline, next) && !is_keyword(outline, next) &&
        indentation_at(outline, next) > indentation_at(outline, next - 1)) {
        propose_after_token(site, next - 1, " &&");
    }
}

static void find_wrong_sign(ErrorSite *site) {
    if (outline_token_is(site->outline, site->token, ";")) {
        propose_for_token(site, site->token, ",")->values[0] = ",";
        propose_for_token(site, site->token, ":")->values[0] = ":";
    }
}

static void find_missing_value(ErrorSite *site) {
    const Outline *outline = site->outline;
    if (outline_token_ends_with(outline, site->token - 1, "+-*/%=<>&|!,?:([")) {
        RepairCandidate *change = propose_after_token(site, site->token - 1, " 1 ");
        size_t end = change->start;
        size_t start = end;
        while (start > 0 && end - start < 2 && strchr("=<>&|!+-*/", outline->text[start - 1])) {
            start--;
        }
        start = start < end ? start : end - 1;
        change->values[0] = copy_of(outline->text + start, end - start);
    }
}

static void find_stray_sign(ErrorSite *site) {
    const Outline *outline = site->outline;
    if (outline_token_starts_with(outline, site->token, ";:,.\\@?=/%")) {
        size_t at = outline->tokens[site->token].at;
        propose(site, at, at + 1, " ")->values[0] = copy_of(outline->text + at, 1);
    }
}

/* Words that stand side by side, on a line with none of the signs that a statement has. */
static void find_prose(ErrorSite *site) {
    const Outline *outline = site->outline;
    size_t names = 0;
    size_t first = outline_token_from(outline, line_start(outline, site->offset));
    for (size_t i = first; i < site->near.end; i++) {
        if (outline_token_ends_with(outline, i, ";{}(=[") ||
            outline_token_is(outline, i, "return")) {
            return;
        }
        names += matches_at(outline, i, "$name");
    }
    if (names >= 2) {
        propose(site, outline->tokens[first].at, line_end(outline, site->offset), "");
    }
}

static const RepairEdit EDITS[] = {
    {"wrong-bracket", .words = "What is opened with $1 must be closed with $2.",
     .sample = "return text[n);", .certainty = GUESS, .find = find_wrong_bracket},
    {"missing-bracket", .words = "A closing bracket is missing: this has a $1 that no $2 closes.",
     .sample = "if (abs(n) > 1 {\n    n++;\n}", .certainty = GUESS, .find = find_unclosed_bracket},
    {"extra-bracket", .words = "The brackets do not pair up: this has a $2 that no $1 opens.",
     .sample = "n = (n + 1));", .certainty = GUESS, .find = find_unopened_bracket},
    {"not-a-comment",
     .words = "This line is not C. If it is a remark, start it with // to make it a comment.",
     .sample = "count the pieces\nn++;", .certainty = GUESS, .find = find_prose},
    {"missing-operator",
     .words =
         "Nothing joins this line to the next. If the statement goes on there, an operator such "
         "as && or || is missing. If it ends here, a semicolon is.",
     .sample = "return n > 0\n       n < 9;", .certainty = GUESS, .when = "';'",
     .find = find_broken_off_line},
    {"missing-semicolon", .words = "A semicolon is missing here.",
     .sample = "int own = 0\nreturn own;", .certainty = GUESS, .find = find_missing_semicolon},
    {"missing-semicolon", .words = "This must end with a semicolon, and not with \"$1\".",
     .sample = "n = n + 1:\nreturn n;", .certainty = GUESS, .find = find_mistyped_semicolon},
    {"missing-comma", .replacement = ",",
     .words = "Two values stand side by side here. A comma, or an operator, is missing between "
              "them.",
     .sample = "strcpy(text \"x\");", .certainty = GUESS, .find = find_missing_comma},
    {"missing-semicolon", .replacement = ";", .words = "A semicolon is missing here.",
     .sample = "n = 1 text[0] = 2;", .certainty = GUESS, .when = "';'",
     .find = find_missing_separator},
    {"missing-operator",
     .words = "Two values stand side by side here. An operator is missing between them, such as "
              "==, &&, * or =.",
     .sample = "if (n > 0 n < 9) { n++; }", .certainty = GUESS, .find = find_missing_operator},
    {"missing-comma", .replacement = ",", .words = "A comma is missing here.",
     .sample = "int first second;", .certainty = GUESS, .find = find_missing_separator},
    {"missing-value",
     .words = "Nothing follows the $1 here. Either a value is missing after it, or there is a sign "
              "too many.",
     .sample = "n = n + ;", .certainty = GUESS, .when = "expected expression",
     .find = find_missing_value},
    {"wrong-sign", .words = "C needs \"$1\" here, and not a semicolon.",
     .sample = "Pair own = {1; 2};\nreturn own.first;", .certainty = GUESS, .when = SYNTAX_ERROR,
     .find = find_wrong_sign},
    {"stray-sign", .words = "The \"$1\" here does not belong. Without it, the line compiles.",
     .sample = "if (n > 0;) { n++; }", .certainty = GUESS, .when = SYNTAX_ERROR,
     .find = find_stray_sign},
};

const RepairEdits PUNCTUATION_EDITS = {EDITS, COUNT_OF(EDITS)};
