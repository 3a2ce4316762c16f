#include "submission/outline.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_HEAD = 200 }; /* in tokens */

static bool is_word_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_';
}

/* The end of the line, going on past a backslash. */
static size_t line_end(const Outline *o, size_t at) {
    while (at < o->size && (o->text[at] != '\n' || o->text[at - 1] == '\\')) {
        at++;
    }
    return at;
}

/* A comment that is never closed ends with its line, so that the functions after it are found. */
static size_t comment_end(const Outline *o, size_t at, size_t last_close) {
    if (o->text[at + 1] == '/' || at + 2 > last_close) {
        return line_end(o, at);
    }
    return (size_t)((char *)memmem(o->text + at + 2, o->size - at - 2, "*/", 2) - o->text) + 2;
}

static bool opens_comment(const Outline *o, size_t at) {
    return at + 1 < o->size && o->text[at] == '/' &&
           (o->text[at + 1] == '*' || o->text[at + 1] == '/');
}

static size_t literal_end(const Outline *o, size_t start) {
    size_t at = start + 1;
    while (at < o->size && o->text[at] != o->text[start] && o->text[at] != '\n') {
        at += o->text[at] == '\\' && at + 1 < o->size ? 2 : 1;
    }
    return at + (at < o->size && o->text[at] != '\n');
}

static size_t directive_end(const Outline *o, size_t at, size_t last_close) {
    for (at++; at < o->size && (o->text[at] != '\n' || o->text[at - 1] == '\\');) {
        at = opens_comment(o, at) ? comment_end(o, at, last_close)
             : o->text[at] == '"' ? literal_end(o, at)
                                  : at + 1;
    }
    return at;
}

/* How deep inside "#if 0" the text after this directive is. */
static int depth_switched_off(const Outline *o, Token directive, int depth) {
    Strings words = strings_split(copy_of(o->text + directive.at, directive.size), "# \t/(");
    const char *word = words.count > 0 ? words.items[0] : "";
    if (depth == 0) {
        return words.count > 1 && equal(word, "if") && equal(words.items[1], "0");
    }
    bool closes = equal(word, "endif") || (depth == 1 && starts_with(word, "el"));
    return depth + starts_with(word, "if") - closes;
}

static void find_tokens(Outline *o) {
    size_t last_close = o->size;
    while (last_close > 0 &&
           (last_close + 1 >= o->size || memcmp(o->text + last_close, "*/", 2) != 0)) {
        last_close--;
    }
    int line = 1, last_line = 0, switched_off = 0;
    for (size_t at = 0, end; at < o->size; at = end) {
        char byte = o->text[at];
        TokenKind kind = TOKEN_SIGN;
        bool is_token = isgraph((unsigned char)byte) && !opens_comment(o, at);
        end = at + 1;
        if (opens_comment(o, at)) {
            end = comment_end(o, at, last_close);
        } else if (byte == '#' && line != last_line) {
            kind = TOKEN_DIRECTIVE, end = directive_end(o, at, last_close);
        } else if (byte == '"' || byte == '\'') {
            kind = TOKEN_LITERAL, end = literal_end(o, at);
        } else if (is_word_byte(byte)) {
            kind = isdigit((unsigned char)byte) ? TOKEN_LITERAL : TOKEN_WORD;
            while (end < o->size && is_word_byte(o->text[end])) {
                end++;
            }
        }
        Token token = {kind, at, end - at, line};
        if (is_token && (kind == TOKEN_DIRECTIVE || switched_off == 0)) {
            APPEND(o->tokens, o->token_count, token);
            last_line = line;
        }
        if (kind == TOKEN_DIRECTIVE) {
            switched_off = depth_switched_off(o, token, switched_off);
        }
        for (size_t i = at; i < end; i++) {
            line += o->text[i] == '\n';
        }
    }
}

static bool is(const Outline *o, size_t index, const char *text) {
    return index < o->token_count && o->tokens[index].size == strlen(text) &&
           memcmp(o->text + o->tokens[index].at, text, strlen(text)) == 0;
}

static bool is_name_or_type(const Outline *o, size_t index) {
    static const char *const OTHER_WORDS[] = {"if",   "else", "for",    "while",  "do", "switch",
                                              "case", "goto", "return", "sizeof", "def"};
    for (size_t i = 0; i < COUNT_OF(OTHER_WORDS); i++) {
        if (is(o, index, OTHER_WORDS[i])) {
            return false;
        }
    }
    return o->tokens[index].kind == TOKEN_WORD;
}

static bool is_in_margin(const Outline *o, size_t index) {
    return o->tokens[index].at == 0 || o->text[o->tokens[index].at - 1] == '\n';
}

static size_t end_of(const Outline *o, size_t index) {
    return o->tokens[index].at + o->tokens[index].size;
}

typedef struct {
    size_t first, name, body; /* tokens; `body` is the one after the parameters */
} Head;

/* The return type, which stands on the name's line, or alone on the line above. */
static size_t first_of_head(const Outline *o, size_t name, size_t limit) {
    size_t first = name;
    bool has_type = false;
    while (first > limit && (is_name_or_type(o, first - 1) || is(o, first - 1, "*")) &&
           (!has_type || o->tokens[first - 1].line == o->tokens[first].line)) {
        first--;
        has_type |= o->tokens[first].kind == TOKEN_WORD;
    }
    return has_type ? first : name;
}

/* "type name(...) {" never stands inside a function, so it is trusted however the braces before it
 * went. In the margin, so is a head whose bracket or brace is left out. */
static bool find_head(const Outline *o, size_t name, size_t limit, Head *head) {
    if (!is(o, name + 1, "(") || !is_name_or_type(o, name)) {
        return false;
    }
    size_t at = name + 2, first = first_of_head(o, name, limit);
    for (int depth = 1; depth > 0 && !is(o, at, "{"); at++) {
        if (at >= o->token_count || at > name + LONGEST_HEAD || is(o, at, ";")) {
            return false;
        }
        depth += is(o, at, "(") - is(o, at, ")");
    }
    *head = (Head){first, name, at};
    if (is(o, at, "{")) {
        return first < name || is_in_margin(o, name);
    }
    if (first == name || !is_in_margin(o, first) || at >= o->token_count) {
        return false;
    }
    return is(o, at, ";") ? is(o, at + 1, "{")
                          : o->tokens[at].kind == TOKEN_WORD && !is(o, at, "__attribute__") &&
                                !is_in_margin(o, at);
}

/* The body ends where its braces balance. With a } too many it ends at the last such, and with one
 * too few at the last } in the margin, or else where its indented lines do. */
static Definition define(const Outline *o, Head head, size_t limit) {
    size_t balanced = 0, in_margin = 0, last = head.body - 1;
    int depth = 0;
    bool is_indented = true;
    for (size_t at = head.body; at < limit; at++) {
        if (o->tokens[at].kind != TOKEN_DIRECTIVE) {
            is_indented &=
                at <= head.body + 1 || !is_in_margin(o, at) || is_in_margin(o, head.body + 1);
            last = is_indented ? at : last;
        }
        depth += is(o, at, "{");
        if (is(o, at, "}")) {
            in_margin = is_in_margin(o, at) ? at : in_margin;
            balanced = depth == 0 || (depth == 1 && balanced == 0) ? at : balanced;
            depth -= depth > 0;
        }
    }
    const Token *name = &o->tokens[head.name];
    return (Definition){.name = copy_of(o->text + name->at, name->size),
                        .start = o->tokens[head.first].at,
                        .name_at = name->at,
                        .head_end = end_of(o, head.body - 1),
                        .end = end_of(o, balanced    ? balanced
                                         : in_margin ? in_margin
                                                     : last),
                        .line = name->line,
                        .is_static = is(o, head.first, "static") || is(o, head.first + 1, "static"),
                        .is_unclosed = balanced == 0 && depth > 0};
}

Outline outline_of(const char *text, size_t size) {
    Outline outline = {.text = text, .size = size};
    find_tokens(&outline);
    Head head = {0}, next;
    for (size_t at = 0; at < outline.token_count; at++) {
        if (find_head(&outline, at, head.body, &next)) {
            if (head.body > 0) {
                APPEND(outline.definitions, outline.definition_count,
                       define(&outline, head, next.first));
            }
            head = next;
            at = head.body - 1;
        }
    }
    if (head.body > 0) {
        APPEND(outline.definitions, outline.definition_count,
               define(&outline, head, outline.token_count));
    }
    return outline;
}

const Definition *outline_find(const Outline *outline, const char *name) {
    for (size_t i = 0; i < outline->definition_count; i++) {
        if (equal(outline->definitions[i].name, name)) {
            return &outline->definitions[i];
        }
    }
    return NULL;
}

const Definition *outline_around(const Outline *outline, size_t offset) {
    for (size_t i = 0; i < outline->definition_count; i++) {
        if (offset >= outline->definitions[i].start && offset < outline->definitions[i].end) {
            return &outline->definitions[i];
        }
    }
    return NULL;
}

bool outline_mentions(const Outline *outline, const char *word) {
    for (size_t i = 0; i < outline->token_count; i++) {
        const Token *token = &outline->tokens[i];
        const char *text = outline->text + token->at;
        if (is(outline, i, word) ||
            (token->kind == TOKEN_DIRECTIVE && memmem(text, token->size, "define", 6) &&
             memmem(text, token->size, word, strlen(word)))) {
            return true;
        }
    }
    return false;
}

bool outline_has_same_tokens(const Outline *a, const Outline *b) {
    bool is_same = a->token_count == b->token_count;
    for (size_t i = 0; is_same && i < a->token_count; i++) {
        const Token *first = &a->tokens[i], *second = &b->tokens[i];
        is_same = first->size == second->size &&
                  memcmp(a->text + first->at, b->text + second->at, first->size) == 0;
    }
    return is_same;
}

const Token *outline_word_in(const Outline *outline, const Definition *definition,
                             const char *word) {
    for (size_t i = 0; i < outline->token_count && outline->tokens[i].at < definition->end; i++) {
        if (outline->tokens[i].at >= definition->start && is(outline, i, word)) {
            return &outline->tokens[i];
        }
    }
    return NULL;
}

char *outline_words(const Outline *outline, size_t start, size_t end) {
    Text words = {0};
    for (size_t i = 0; i < outline->token_count; i++) {
        const Token *token = &outline->tokens[i];
        const char *text = outline->text + token->at;
        if (token->at >= start && token->at < end && token->kind != TOKEN_DIRECTIVE &&
            !memchr(text, '\n', token->size)) {
            bool is_apart = words.size > 0 && end_of(outline, i - 1) < token->at;
            text_add(&words, "%s%.*s", is_apart ? " " : "", (int)token->size, text);
        }
    }
    return text_string(&words);
}

size_t outline_offset(const Outline *outline, int line, int column) {
    size_t at = 0;
    for (; line > 1 && at < outline->size; at++) {
        line -= outline->text[at] == '\n';
    }
    for (; column > 1 && at < outline->size && outline->text[at] != '\n'; column--) {
        at++;
    }
    return at;
}

void outline_declaration(const Outline *outline, size_t offset, size_t *start, size_t *end) {
    const Definition *next = outline->definitions,
                     *none = next ? next + outline->definition_count : NULL;
    bool is_open = false;
    int depth = 0;
    *start = *end = offset;
    for (size_t i = 0; i < outline->token_count; i++) {
        const Token *token = &outline->tokens[i];
        while (next != none && token->at >= next->end) {
            next++;
        }
        /* Only a struct's braces can hold a semicolon. */
        bool opens_struct = is(outline, i, "{") && !is(outline, i - 1, "=") &&
                            !is(outline, i - 1, "{") && !is(outline, i - 1, ",");
        depth += opens_struct - (depth > 0 && is(outline, i, "}"));
        bool in_function = next != none && token->at >= next->start;
        if (in_function ||
            (depth == 0 && (is(outline, i, ";") || token->kind == TOKEN_DIRECTIVE))) {
            if (token->at >= offset) {
                break;
            }
            is_open = false, depth = 0;
            *start = *end = offset;
        } else {
            *start = is_open ? *start : token->at;
            *end = end_of(outline, i);
            is_open = true;
        }
    }
}

Text outline_replace(const Outline *outline, size_t start, size_t end, const char *replacement) {
    char *blanked = copy_of(outline->text, outline->size);
    for (size_t at = start; at < end; at++) {
        blanked[at] = blanked[at] == '\n' ? '\n' : ' ';
    }
    for (size_t i = 0; i < outline->token_count; i++) {
        const Token *token = &outline->tokens[i];
        if (token->kind == TOKEN_DIRECTIVE && token->at > start && token->at < end) {
            memcpy(blanked + token->at, outline->text + token->at, token->size);
        }
    }
    Text text = {0};
    text_add_bytes(&text, blanked, start);
    text_add(&text, "%s", replacement);
    text_add_bytes(&text, blanked + start, outline->size - start);
    return text;
}

const Token *outline_directive_at(const Outline *outline, size_t offset) {
    for (const Token *token = outline->tokens;
         token && token < outline->tokens + outline->token_count; token++) {
        if (token->kind == TOKEN_DIRECTIVE && offset >= token->at &&
            offset <= token->at + token->size) {
            return token;
        }
    }
    return NULL;
}

bool outline_token_is(const Outline *outline, size_t index, const char *text) {
    return is(outline, index, text);
}
