/* Makes an outline, by finding the function definitions among the tokens. It finds every head
 * first, and looks for the end of each body only between one head and the next. So a brace that is
 * missing from one function cannot swallow the others. */
#include "c/outline.h"

enum { LONGEST_HEAD = 200 }; /* in tokens */

/* The indexes of three tokens of a function's head. */
typedef struct {
    size_t first;
    size_t name;
    size_t body; /* the token after the parameters */
} Head;

static bool is_name_or_type(const Outline *outline, size_t index) {
    return outline->tokens[index].kind == TOKEN_WORD &&
           !outline_token_is_any(outline, index,
                                 "if else elif for while do switch case goto return sizeof def");
}

/* With Python's words for a type, `for i in range(9) {` would be a head. */
static bool may_be_in_type(const Outline *outline, size_t index) {
    if (outline_token_is_any(outline, index, "and or not in")) {
        return false;
    }
    return is_name_or_type(outline, index) || outline_token_is(outline, index, "*");
}

/* A condition that lacks its brackets can end like a head: `if n * f(x) {`. */
static bool continues_statement(const Outline *outline, size_t first) {
    return first > 0 && outline->tokens[first - 1].line == outline->tokens[first].line &&
           !outline_token_is_any(outline, first - 1, "; { } ) ]");
}

static bool is_unindented(const Outline *outline, size_t index) {
    size_t at = outline->tokens[index].at;
    return at == 0 || outline->text[at - 1] == '\n';
}

/* The first token of the result type, which stands on the name's line or alone on the line above.
 * Returns `name` if there is no type. */
static size_t first_of_head(const Outline *outline, size_t name, size_t earliest) {
    size_t first = name;
    bool has_type = false;
    while (first > earliest) {
        bool is_on_same_line = outline->tokens[first - 1].line == outline->tokens[first].line;
        if (!may_be_in_type(outline, first - 1) || (has_type && !is_on_same_line)) {
            break;
        }
        first--;
        has_type |= outline->tokens[first].kind == TOKEN_WORD;
    }
    return has_type ? first : name;
}

/* The token after the parameters, or the { that cuts them short. Returns 0 if there is neither. */
static size_t after_parameters(const Outline *outline, size_t name) {
    size_t at = name + 2;
    int depth = 1;
    while (depth > 0 && !outline_token_is(outline, at, "{")) {
        if (at >= outline->token_count || at > name + LONGEST_HEAD ||
            outline_token_is(outline, at, ";")) {
            return 0;
        }
        depth += outline_token_is(outline, at, "(") - outline_token_is(outline, at, ")");
        at++;
    }
    return at;
}

/* "type name(...) {" is taken for a head wherever it stands. If it is not indented, so is one that
 * lacks its type or its brace, or has a semicolon before the brace. */
static bool find_head(const Outline *outline, size_t name, size_t earliest, Head *head) {
    if (!outline_token_is(outline, name + 1, "(") || !is_name_or_type(outline, name)) {
        return false;
    }
    size_t body = after_parameters(outline, name);
    if (body == 0) {
        return false;
    }
    size_t first = first_of_head(outline, name, earliest);
    bool has_type = first < name;
    *head = (Head){first, name, body};
    if (outline_token_is(outline, body, "{")) {
        return has_type ? !continues_statement(outline, first) : is_unindented(outline, name);
    }
    if (!has_type || !is_unindented(outline, first) || body >= outline->token_count) {
        return false;
    }
    if (outline_token_is(outline, body, ";")) {
        return outline_token_is(outline, body + 1, "{");
    }
    /* Python's colon, or an indented statement, stands where the brace should. */
    return outline_token_is(outline, body, ":") ||
           (outline->tokens[body].kind == TOKEN_WORD &&
            !outline_token_is(outline, body, "__attribute__") && !is_unindented(outline, body));
}

/* The last token before `limit` of the lines that are indented under the head. */
static size_t last_indented(const Outline *outline, Head head, size_t limit) {
    size_t last = head.body - 1;
    for (size_t at = head.body; at < limit; at++) {
        if (outline->tokens[at].kind == TOKEN_DIRECTIVE) {
            continue;
        }
        if (at > head.body + 1 && is_unindented(outline, at) &&
            !is_unindented(outline, head.body + 1)) {
            break;
        }
        last = at;
    }
    return last;
}

/* The body ends where its braces balance. With a } too many it ends at the last such. With one too
 * few it ends at the last } that is not indented, or else where its indented lines do. */
static Definition definition_at(const Outline *outline, Head head, size_t limit) {
    size_t balancing_brace = 0;
    size_t unindented_brace = 0;
    int depth = 0;
    for (size_t at = head.body; at < limit; at++) {
        if (outline_token_is(outline, at, "{")) {
            depth++;
        } else if (outline_token_is(outline, at, "}")) {
            if (is_unindented(outline, at)) {
                unindented_brace = at;
            }
            if (depth == 0 || (depth == 1 && balancing_brace == 0)) {
                balancing_brace = at;
            }
            if (depth > 0) {
                depth--;
            }
        }
    }
    size_t last = balancing_brace;
    if (last == 0) {
        last = unindented_brace;
    }
    if (last == 0) {
        last = last_indented(outline, head, limit);
    }
    return (Definition){.name = outline_token_text(outline, head.name),
                        .start = outline->tokens[head.first].at,
                        .name_at = outline->tokens[head.name].at,
                        .head_end = outline_token_end(outline, head.body - 1),
                        .end = outline_token_end(outline, last),
                        .line = outline->tokens[head.name].line,
                        .is_static = outline_token_is(outline, head.first, "static") ||
                                     outline_token_is(outline, head.first + 1, "static"),
                        .is_unclosed = balancing_brace == 0 && depth > 0};
}

Outline outline_of(const char *text, size_t size) {
    Outline outline = {.text = text, .size = size};
    outline.tokens = tokens_of(text, size, &outline.token_count);

    LIST(Head) heads = {0};
    size_t earliest = 0;
    for (size_t at = 0; at < outline.token_count; at++) {
        Head head;
        if (at >= earliest && find_head(&outline, at, earliest, &head)) {
            LIST_ADD(heads, head);
            earliest = head.body;
        }
    }
    for (size_t i = 0; i < heads.count; i++) {
        size_t limit = i + 1 < heads.count ? heads.items[i + 1].first : outline.token_count;
        LIST_ADD(outline.definitions, definition_at(&outline, heads.items[i], limit));
    }
    return outline;
}
