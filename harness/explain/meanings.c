/* Puts what the compiler says into plain words, from the tables in error_meanings.c,
 * warning_meanings.c and rejection_meanings.c. The words only translate: they say what the message
 * and the line show, and guess at no cause. */
#include "explain/explain.h"

#include "c/c.h"

#include <string.h>

enum { LONGEST_CALL = 200 }; /* in tokens */

/* One argument of a call. */
typedef struct {
    const char *text;
    const char *callee;
} CallArgument;

/* Goes from a token inside a call's brackets to the comma or bracket that bounds its argument, to
 * the right or to the left. Returns the number of tokens if there is none. */
static size_t argument_bound(const Outline *outline, size_t from, bool to_the_right) {
    const char *entering = to_the_right ? "( [ {" : ") ] }";
    const char *bounds = to_the_right ? ", )" : ", (";
    size_t at = from;
    for (int steps = 0; steps < LONGEST_CALL && at < outline->token_count; steps++) {
        if (outline_token_is_any(outline, at, bounds)) {
            return at;
        }
        if (outline_token_is(outline, at, ";")) {
            break;
        }
        if (outline_token_is_any(outline, at, entering)) {
            at = outline_partner(outline, at);
        }
        if (at < outline->token_count) {
            at = to_the_right ? at + 1 : at - 1;
        }
    }
    return outline->token_count;
}

/* The argument that the diagnostic points into. Both fields are NULL if it points into none. */
static CallArgument argument_at(const Diagnostic *diagnostic) {
    const Outline *outline = &diagnostic->place.file->outline;
    size_t offset = outline_offset(outline, diagnostic->place.line, diagnostic->column);
    size_t token = outline_token_from(outline, offset);
    size_t before = argument_bound(outline, token - 1, false);
    size_t after = argument_bound(outline, token, true);
    size_t opening = before;
    while (outline_token_is(outline, opening, ",")) {
        opening = argument_bound(outline, opening - 1, false);
    }
    if (after == outline->token_count || opening == outline->token_count || opening == 0 ||
        outline->tokens[opening - 1].kind != TOKEN_WORD || is_keyword(outline, opening - 1)) {
        return (CallArgument){0};
    }
    const char *text =
        outline_words(outline, outline_token_end(outline, before), outline->tokens[after].at);
    return (CallArgument){printable_line(text), outline_token_text(outline, opening - 1)};
}

/* gcc names the function that is called, and clang points into the call. Returns NULL unless the
 * same file defines that function. */
static const char *head_of_callee(const Diagnostic *diagnostic) {
    const Outline *outline = &diagnostic->place.file->outline;
    const char *name = says_any(diagnostic, "function '|of '") ? quoted_in(diagnostic->message, 0)
                                                               : argument_at(diagnostic).callee;
    const Definition *callee = name ? outline_find(outline, name) : NULL;
    if (callee == NULL) {
        return NULL;
    }
    return printable_line(outline_words(outline, callee->start, callee->head_end));
}

/* What a name in braces stands for, or NULL if that is not known. */
static const char *value_of(const char *name, const Diagnostic *diagnostic) {
    if (equal(name, "0") || equal(name, "1")) {
        return quoted_in(diagnostic->message, (size_t)(name[0] - '0'));
    }
    if (equal(name, "earlier")) {
        Place earlier = diagnostic->earlier;
        return earlier.file ? format("%s:%d", base_name(earlier.file->name), earlier.line) : NULL;
    }
    if (diagnostic->place.file == NULL) {
        return NULL;
    }
    if (equal(name, "head")) {
        return head_of_callee(diagnostic);
    }
    CallArgument argument = argument_at(diagnostic);
    return equal(name, "argument") ? argument.text : argument.callee;
}

/* The name in the braces that the text starts with, or NULL if they hold no such name. */
static const char *placeholder_at(const char *text) {
    static const char *const NAMES[] = {"0", "1", "earlier", "argument", "callee", "head"};
    for (size_t i = 0; i < COUNT_OF(NAMES) && text[0] == '{'; i++) {
        if (starts_with(text, format("{%s}", NAMES[i]))) {
            return NAMES[i];
        }
    }
    return NULL;
}

/* The record's words for this diagnostic, or NULL if the record does not apply. The student's text
 * is put in and never read again, since it may hold braces and dollar signs too. */
static const char *words_for(const Meaning *meaning, const Diagnostic *diagnostic) {
    const Outline *outline = diagnostic->place.file ? &diagnostic->place.file->outline : NULL;
    Match match = {0};
    if (meaning->in_line != NULL &&
        (outline == NULL ||
         !pattern_find_on_line(outline, diagnostic->place.line, meaning->in_line, &match))) {
        return NULL;
    }
    Text words = {0};
    const char *at = meaning->words;
    while (*at != '\0') {
        const char *name = placeholder_at(at);
        size_t size = name ? strlen(name) + 2 : 1 + strcspn(at + 1, "{");
        const char *piece =
            name ? value_of(name, diagnostic) : pattern_fill(outline, &match, copy_of(at, size));
        if (piece == NULL) {
            return NULL;
        }
        text_add(&words, "%s", name ? piece : printable_line(piece));
        at += size;
    }
    return text_string(&words);
}

const Meaning *meaning_find(Meanings table, const Diagnostic *diagnostic, const char **words) {
    for (size_t i = 0; i < table.count; i++) {
        if (says_any(diagnostic, table.items[i].in_message)) {
            *words = words_for(&table.items[i], diagnostic);
            if (*words != NULL) {
                return &table.items[i];
            }
        }
    }
    *words = NULL;
    return NULL;
}

/* These warnings are about how the code is written, and not about what it does. */
static const char NOISE[] =
    "-Warray-parameter|-Wvla-parameter|-Wmissing-braces|-Wpointer-sign|"
    "-Wunused-const-variable|-Wunused-local-typedef|-Wunknown-pragmas|"
    "-Wparentheses-equality|-Wdeprecated-non-prototype|-Wc23-extensions|"
    "-Wc2x-extensions|-Winvalid-source-encoding|-Wmain|discards|add #include|"
    "-Wchar-subscripts|-Wunused-function|-Wunused-result|-Wformat-security";

/* &word and word are one address, so scanf does the same with either. */
static bool is_address_of_string(const Diagnostic *warning) {
    return says(warning, "-Wformat") && says(warning, "'char *'") && says(warning, "'char (*)[");
}

WarningWeight warning_weight(const Diagnostic *warning) {
    const char *words;
    if (warning->remark == NULL && is_address_of_string(warning)) {
        return WARNING_NOISE;
    }
    if (warning->remark != NULL || meaning_find(SERIOUS_WARNINGS, warning, &words) != NULL) {
        return WARNING_MATTERS;
    }
    return says_any(warning, NOISE) ? WARNING_NOISE : WARNING_MINOR;
}

const char *warning_words(const Diagnostic *warning) {
    const char *words = warning->remark;
    if (words == NULL) {
        meaning_find(SERIOUS_WARNINGS, warning, &words);
    }
    if (words == NULL) {
        meaning_find(MINOR_WARNINGS, warning, &words);
    }
    return words;
}

const char *warning_sentence(const Diagnostic *warning) {
    const char *words = warning_words(warning);
    if (words == NULL || says(warning, "-Wformat")) { /* only the compiler says which code */
        words = format("%s%sThe compiler warns: %s", words ? words : "", words ? " " : "",
                       warning->message);
    }
    return format("A remark on line %d, which may not be the cause: %s", warning->place.line,
                  words);
}

const char *warning_note(const Diagnostic *warning) {
    if (warning->is_remark) {
        return NULL;
    }
    const char *words = warning_words(warning);
    if (words == NULL || warning_weight(warning) != WARNING_MATTERS) {
        return format("warning: %s", warning->message);
    }
    return format("warning: %s. %s", warning->message, words);
}

const char *rejection_words(const Diagnostic *rejection) {
    const char *words;
    if (meaning_find(REJECTION_MEANINGS, rejection, &words) == NULL) {
        words = warning_words(rejection);
    }
    const char *said = format("The compiler says: %s", rejection->message);
    return words ? format("%s %s", words, said) : said;
}
