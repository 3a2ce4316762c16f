/* The lexer. It splits text into C's own tokens, each time taking the longest that fits. It accepts
 * any text, since it must work on broken code. */
#include "c/internal.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *text;
    size_t size;
    size_t last_comment_end; /* where the last star and slash are, or 0 if there are none */
} Scanner;

bool is_word_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_';
}

int bracket_step(const Token *token) {
    char sign = token->text[0]; /* a bracket is always a token by itself */
    return (sign == '(' || sign == '[' || sign == '{') -
           (sign == ')' || sign == ']' || sign == '}');
}

Strings directive_words(const char *text, const Token *directive) {
    return strings_split(copy_of(text + directive->at, directive->size), "# \t/(");
}

static size_t find_last_comment_end(const char *text, size_t size) {
    for (size_t end = size; end >= 2; end--) {
        if (text[end - 2] == '*' && text[end - 1] == '/') {
            return end - 2;
        }
    }
    return 0;
}

/* A newline after a backslash does not end a line. */
static bool ends_line(const Scanner *scanner, size_t at) {
    return at >= scanner->size || (scanner->text[at] == '\n' && scanner->text[at - 1] != '\\');
}

static bool opens_comment(const Scanner *scanner, size_t at) {
    const char *text = scanner->text;
    return at + 1 < scanner->size && text[at] == '/' &&
           (text[at + 1] == '*' || text[at + 1] == '/');
}

/* A comment that is never closed ends with its line, so that the functions after it are found. */
static size_t comment_end(const Scanner *scanner, size_t at) {
    const char *text = scanner->text;
    if (text[at + 1] == '*' && at + 2 <= scanner->last_comment_end) {
        const char *close = memmem(text + at + 2, scanner->size - at - 2, "*/", 2);
        return (size_t)(close - text) + 2;
    }
    while (!ends_line(scanner, at)) {
        at++;
    }
    return at;
}

/* A string or character that is never closed ends with its line. */
static size_t quoted_end(const Scanner *scanner, size_t start) {
    const char *text = scanner->text;
    size_t at = start + 1;
    while (at < scanner->size && text[at] != '\n') {
        if (text[at] == text[start]) {
            return at + 1;
        }
        if (text[at] == '\\' && at + 1 < scanner->size) {
            at++;
        }
        at++;
    }
    return at;
}

Spans line_comments(const char *text, size_t size) {
    Scanner scanner = {text, size, find_last_comment_end(text, size)};
    Spans comments = {0};
    size_t at = 0;
    while (at < size) {
        size_t end = at + 1;
        if (opens_comment(&scanner, at)) {
            end = comment_end(&scanner, at);
            if (text[at + 1] == '/') {
                LIST_ADD(comments, (Span){at, end - at});
            }
        } else if (text[at] == '"' || text[at] == '\'') {
            end = quoted_end(&scanner, at);
        }
        at = end;
    }
    return comments;
}

static size_t directive_end(const Scanner *scanner, size_t start) {
    size_t at = start + 1;
    while (!ends_line(scanner, at)) {
        if (opens_comment(scanner, at)) {
            at = comment_end(scanner, at);
        } else if (scanner->text[at] == '"') {
            at = quoted_end(scanner, at);
        } else {
            at++;
        }
    }
    return at;
}

static bool starts_number(const Scanner *scanner, size_t at) {
    size_t digit = at + (scanner->text[at] == '.');
    return digit < scanner->size && isdigit((unsigned char)scanner->text[digit]);
}

/* As for the preprocessor, a number runs on through letters, dots and the sign of an exponent. */
static size_t number_end(const Scanner *scanner, size_t start) {
    const char *text = scanner->text;
    size_t at = start + 1;
    for (; at < scanner->size; at++) {
        bool is_exponent_sign =
            (text[at] == '+' || text[at] == '-') && tolower((unsigned char)text[at - 1]) == 'e';
        if (!is_word_byte(text[at]) && text[at] != '.' && !is_exponent_sign) {
            break;
        }
    }
    return at;
}

static size_t sign_end(const Scanner *scanner, size_t at) {
    static const char LONG_SIGNS[][4] = {"<<=", ">>=", "...", "->", "++", "--", "<<", ">>",
                                         "<=",  ">=",  "==",  "!=", "&&", "||", "+=", "-=",
                                         "*=",  "/=",  "%=",  "&=", "|=", "^="};
    for (size_t i = 0; i < COUNT_OF(LONG_SIGNS); i++) {
        if (LONG_SIGNS[i][0] != scanner->text[at]) {
            continue;
        }
        size_t size = strlen(LONG_SIGNS[i]);
        if (at + size <= scanner->size && memcmp(scanner->text + at, LONG_SIGNS[i], size) == 0) {
            return at + size;
        }
    }
    return at + 1;
}

/* Reads the token that starts at a visible character outside any comment. */
static Token read_token(const Scanner *scanner, size_t at, int line, bool starts_line) {
    char byte = scanner->text[at];
    TokenKind kind = TOKEN_SIGN;
    size_t end = at + 1;
    if (byte == '#' && starts_line) {
        kind = TOKEN_DIRECTIVE;
        end = directive_end(scanner, at);
    } else if (byte == '"' || byte == '\'') {
        kind = byte == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
        end = quoted_end(scanner, at);
    } else if (starts_number(scanner, at)) {
        kind = TOKEN_NUMBER;
        end = number_end(scanner, at);
    } else if (is_word_byte(byte)) {
        kind = TOKEN_WORD;
        while (end < scanner->size && is_word_byte(scanner->text[end])) {
            end++;
        }
    } else {
        end = sign_end(scanner, at);
    }
    return (Token){kind, line, at, .size = end - at};
}

/* How many conditionals deep inside "#if 0" the text after this directive is. */
static int disabled_depth_after(Strings words, int depth) {
    if (words.count == 0) {
        return depth;
    }
    const char *name = words.items[0];
    if (depth == 0) {
        return words.count > 1 && equal(name, "if") && equal(words.items[1], "0");
    }
    if (starts_with(name, "if")) {
        return depth + 1;
    }
    bool is_else_branch = depth == 1 && starts_with(name, "el");
    if (equal(name, "endif") || is_else_branch) {
        return depth - 1;
    }
    return depth;
}

Outline outline_of_tokens(const char *text, size_t size) {
    Scanner scanner = {text, size, find_last_comment_end(text, size)};
    LIST(Token) tokens = {0};
    int line = 1;
    int last_token_line = 0;
    int disabled_depth = 0;
    size_t at = 0;
    while (at < size) {
        size_t end = at + 1;
        if (opens_comment(&scanner, at)) {
            end = comment_end(&scanner, at);
        } else if (isgraph((unsigned char)text[at])) {
            Token token = read_token(&scanner, at, line, line != last_token_line);
            end = at + token.size;
            if (token.kind == TOKEN_DIRECTIVE || disabled_depth == 0) {
                LIST_ADD(tokens, token);
                last_token_line = line;
            }
            if (token.kind == TOKEN_DIRECTIVE) {
                disabled_depth =
                    disabled_depth_after(directive_words(text, &token), disabled_depth);
            }
        }
        for (; at < end; at++) {
            line += text[at] == '\n';
        }
    }
    char *texts = allocate(size + tokens.count); /* one block, as there may be a million */
    FOR_EACH (Token *token, tokens) {
        token->text = memcpy(texts, text + token->at, token->size);
        texts += token->size + 1;
    }
    return (Outline){text, size, tokens.items, .token_count = tokens.count};
}

/* How many tokens from `index` make one of the build's marks, or 0. See
 * submission/compile/returns.c. */
static size_t mark_length(const Outline *outline, size_t index) {
    bool is_loop = outline_token_is(outline, index, "for");
    size_t brace = is_loop ? index + 3 : index;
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

/* Takes the outline's tokens, with the directives set aside, and one token for each mark. */
Code *code_of_tokens(const SourceFile *file, const Outline *outline) {
    Code *code = allocate(sizeof *code);
    *code = (Code){.file = file, .outline = outline};
    code->tokens = allocate((outline->token_count + 1) * sizeof *code->tokens);
    code->directives = allocate((outline->token_count + 1) * sizeof *code->directives);
    for (size_t index = 0; index < outline->token_count; index++) {
        Token token = outline->tokens[index];
        if (token.kind == TOKEN_DIRECTIVE) {
            strings_add(&code->directives[code->token_count], token.text);
            continue;
        }
        size_t length = mark_length(outline, index);
        if (length > 0) {
            index += length - 1;
            token.kind = TOKEN_MARK;
            token.size = outline_token_end(outline, index) - token.at;
            token.text = copy_of(outline->text + token.at, token.size);
        }
        code->tokens[code->token_count++] = token;
    }
    code->tokens[code->token_count++] = (Token){TOKEN_END, .at = outline->size, .text = ""};
    return code;
}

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
