#include "c/lexemes.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char LONG_SIGNS[] = "<<= >>= -> ++ -- << >> <= >= == != && || += -= *= /= %= &= |= ^=";

static bool character_value(const char *text, long *value) {
    static const char ESCAPES[] = "0ntr\\'\"";
    static const char MEANINGS[] = "\0\n\t\r\\'\"";
    size_t size = strlen(text);
    if (size == 3) {
        *value = (unsigned char)text[1];
        return true;
    }
    if (size != 4 || text[1] != '\\' || strchr(ESCAPES, text[2]) == NULL) {
        return false;
    }
    *value = (unsigned char)MEANINGS[strchr(ESCAPES, text[2]) - ESCAPES];
    return true;
}

bool constant_value(const char *text, long *value) {
    if (text[0] == '\'') {
        return character_value(text, value);
    }
    char *rest;
    *value = strtol(text, &rest, 0);
    return rest != text && *rest == '\0' && *value > INT_MIN && *value < INT_MAX;
}

static size_t end_of(const Token *token) {
    return token->at + token->size;
}

/* How many tokens from `index` make one of the build's marks, or 0. See
 * submission/compile/returns.c. */
static size_t mark_length(const Outline *outline, size_t index) {
    bool is_loop = outline_token_is(outline, index, "for");
    size_t brace = index;
    if (is_loop) {
        brace += 3;
    }
    if (!outline_token_is(outline, brace, "{") || !outline_token_is(outline, brace + 1, "extern") ||
        !outline_token_is(outline, brace + 3, "tttgrade_fell_off")) {
        return 0;
    }
    for (size_t at = brace; at + 1 < outline->token_count; at++) {
        if (is_loop && outline_token_is(outline, at, "return")) {
            return at + 2 - index;
        }
        if (!is_loop && outline_token_is(outline, at, "}")) {
            return at + 1 - index;
        }
    }
    return outline->token_count - index;
}

/* Whether the token at `index` touches the one before it. */
static bool is_joined(const Outline *outline, size_t index) {
    return index < outline->token_count &&
           outline->tokens[index].at == end_of(&outline->tokens[index - 1]);
}

static size_t number_length(const Outline *outline, size_t index) {
    size_t at = index + 1;
    for (; is_joined(outline, at); at++) {
        const char *text = outline->text + outline->tokens[at].at;
        bool is_exponent_sign = strchr("+-", text[0]) && tolower((unsigned char)text[-1]) == 'e';
        if (text[0] != '.' && !isalnum((unsigned char)text[0]) && !is_exponent_sign) {
            break;
        }
    }
    return at - index;
}

static size_t sign_length(const Outline *outline, size_t index) {
    const char *text = outline->text + outline->tokens[index].at;
    size_t length = 1;
    while (is_joined(outline, index + length) &&
           outline->tokens[index + length].kind == TOKEN_SIGN) {
        char longer[4] = "";
        memcpy(longer, text, length + 1);
        if (!is_among(longer, LONG_SIGNS) && !is_among(longer, ".. ...")) {
            break;
        }
        length++;
        if (length == 3) {
            break;
        }
    }
    return length;
}

/* Sets the kind of the lexeme that starts at this token, and returns how many tokens it takes. */
static size_t classify(const Outline *outline, size_t index, LexemeKind *kind) {
    const Token *token = &outline->tokens[index];
    const char *text = outline->text + token->at;
    size_t mark = mark_length(outline, index);
    if (mark > 0) {
        *kind = LEXEME_MARK;
        return mark;
    }
    bool is_fraction =
        text[0] == '.' && is_joined(outline, index + 1) && isdigit((unsigned char)text[1]);
    if (isdigit((unsigned char)text[0]) || is_fraction) {
        *kind = LEXEME_NUMBER;
        return number_length(outline, index);
    }
    if (token->kind == TOKEN_SIGN) {
        *kind = LEXEME_SIGN;
        return sign_length(outline, index);
    }
    *kind = LEXEME_WORD;
    if (text[0] == '"') {
        *kind = LEXEME_STRING;
    } else if (text[0] == '\'') {
        *kind = LEXEME_CHARACTER;
    }
    return 1;
}

Lexeme *lexemes_of(const Outline *outline, size_t *count) {
    LIST(Lexeme) lexemes = {0};
    Strings directives = {0};
    for (size_t index = 0; index < outline->token_count;) {
        const Token *token = &outline->tokens[index];
        if (token->kind == TOKEN_DIRECTIVE) {
            strings_add(&directives, copy_of(outline->text + token->at, token->size));
            index++;
            continue;
        }
        Lexeme lexeme = {.at = token->at, .line = token->line, .directives = directives};
        index += classify(outline, index, &lexeme.kind);
        lexeme.end = end_of(&outline->tokens[index - 1]);
        lexeme.text = copy_of(outline->text + lexeme.at, lexeme.end - lexeme.at);
        LIST_ADD(lexemes, lexeme);
        directives = (Strings){0};
    }
    LIST_ADD(lexemes,
             (Lexeme){LEXEME_END, "", outline->size, outline->size, .directives = directives});
    *count = lexemes.count;
    return lexemes.items;
}
