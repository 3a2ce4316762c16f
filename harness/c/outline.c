/* Makes an outline, looks things up in it, and edits its text.
 *
 * To find the function definitions among the tokens, it finds every head first, and looks for the
 * end of each body only between one head and the next. So a brace that is missing from one function
 * cannot swallow the others. */
#include "c/internal.h"

#include <string.h>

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
    return outline_token_is(outline, index, "*") ||
           (is_name_or_type(outline, index) &&
            !outline_token_is_any(outline, index, "and or not in"));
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

/* "char get_move {", at the start of a line. */
static bool lacks_parameters(const Outline *outline, size_t first, size_t name) {
    for (size_t i = first; i <= name; i++) {
        if (outline_token_is_any(outline, i, "struct union enum typedef class namespace")) {
            return false;
        }
    }
    return first < name && is_unindented(outline, first);
}

/* "type name(...) {" is taken for a head wherever it stands. If it is not indented, so is one that
 * lacks its type, parameters or brace, or has a semicolon before the brace. */
static bool find_head(const Outline *outline, size_t name, size_t earliest, Head *head) {
    if (!outline_token_starts_with(outline, name + 1, "({") || !is_name_or_type(outline, name)) {
        return false;
    }
    if (outline_token_is(outline, name + 1, "{")) {
        *head = (Head){first_of_head(outline, name, earliest), name, name + 1};
        return lacks_parameters(outline, head->first, name);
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
    size_t last = balancing_brace > 0 ? balancing_brace : unindented_brace;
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
    Outline outline = outline_of_tokens(text, size);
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

const char *outline_token_text(const Outline *outline, size_t index) {
    return index < outline->token_count ? outline->tokens[index].text : "";
}

bool outline_token_is(const Outline *outline, size_t index, const char *text) {
    if (index >= outline->token_count) {
        return false;
    }
    const char *own = outline->tokens[index].text;
    return *own == *text && equal(own, text);
}

bool outline_token_is_word(const Outline *outline, size_t index) {
    return index < outline->token_count && outline->tokens[index].kind == TOKEN_WORD;
}

bool outline_token_is_any(const Outline *outline, size_t index, const char *words) {
    return is_among(outline_token_text(outline, index), words);
}

bool outline_token_starts_with(const Outline *outline, size_t index, const char *signs) {
    return index < outline->token_count && strchr(signs, outline->tokens[index].text[0]) != NULL;
}

bool outline_token_ends_with(const Outline *outline, size_t index, const char *signs) {
    if (index >= outline->token_count) {
        return false;
    }
    const Token *token = &outline->tokens[index];
    return (token->kind == TOKEN_SIGN || token->kind == TOKEN_NUMBER) &&
           strchr(signs, token->text[token->size - 1]) != NULL;
}

size_t outline_token_end(const Outline *outline, size_t index) {
    return outline->tokens[index].at + outline->tokens[index].size;
}

size_t outline_token_from(const Outline *outline, size_t offset) {
    size_t low = 0;
    size_t high = outline->token_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (outline_token_end(outline, middle) > offset) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

size_t outline_partner(const Outline *outline, size_t index) {
    bool goes_forward = outline_token_is_any(outline, index, "( [ {");
    int depth = 0;
    /* Going back from 0 wraps round, and ends the loop too. */
    for (size_t at = index; at < outline->token_count; at = goes_forward ? at + 1 : at - 1) {
        depth += bracket_step(&outline->tokens[at]);
        if (depth == 0) {
            return at;
        }
    }
    return outline->token_count;
}

const Definition *outline_find(const Outline *outline, const char *name) {
    FOR_EACH (const Definition *definition, outline->definitions) {
        if (equal(definition->name, name)) {
            return definition;
        }
    }
    return NULL;
}

const Definition *outline_around(const Outline *outline, size_t offset) {
    size_t low = 0;
    size_t high = outline->definitions.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const Definition *definition = &outline->definitions.items[middle];
        if (offset < definition->start) {
            high = middle;
        } else if (offset >= definition->end) {
            low = middle + 1;
        } else {
            return definition;
        }
    }
    return NULL;
}

const Token *outline_directive_at(const Outline *outline, size_t offset) {
    /* The newline that ends a directive counts as part of it. */
    size_t index = outline_token_from(outline, offset > 0 ? offset - 1 : 0);
    if (index == outline->token_count) {
        return NULL;
    }
    const Token *token = &outline->tokens[index];
    return token->kind == TOKEN_DIRECTIVE && token->at <= offset ? token : NULL;
}

TokenRange outline_tokens_on(const Outline *outline, int line) {
    if (line == 0) {
        return (TokenRange){0};
    }
    return (TokenRange){outline_token_from(outline, outline_offset(outline, line, 1)),
                        outline_token_from(outline, outline_offset(outline, line, INT32_MAX))};
}

long count_tokens(const Outline *outline, TokenRange range, const char *text) {
    long count = 0;
    for (size_t i = range.first; i < range.end; i++) {
        count += outline_token_is(outline, i, text);
    }
    return count;
}

const Token *outline_word_in(const Outline *outline, const Definition *definition,
                             const char *word) {
    size_t end = outline_token_from(outline, definition->end);
    for (size_t i = outline_token_from(outline, definition->start); i < end; i++) {
        if (outline_token_is(outline, i, word)) {
            return &outline->tokens[i];
        }
    }
    return NULL;
}

Outline outline_of_macro(const Outline *outline, const Token *directive) {
    Outline macro = outline_of_tokens(outline->text + directive->at + 1, directive->size - 1);
    if (!outline_token_is(&macro, 0, "define")) {
        macro.token_count = 0;
    }
    return macro;
}

bool outline_macro_mentions(const Outline *outline, const char *word) {
    for (size_t i = 0; i < outline->token_count; i++) {
        const Token *token = &outline->tokens[i];
        if (token->kind == TOKEN_DIRECTIVE &&
            memmem(token->text, token->size, word, strlen(word))) {
            Outline macro = outline_of_macro(outline, token);
            if (count_tokens(&macro, (TokenRange){1, macro.token_count}, word) > 0) {
                return true;
            }
        }
    }
    return false;
}

bool outline_mentions(const Outline *outline, const char *word) {
    return count_tokens(outline, (TokenRange){0, outline->token_count}, word) > 0 ||
           outline_macro_mentions(outline, word);
}

Strings outline_includes(const Outline *outline) {
    Strings names = {0};
    for (size_t i = 0; i < outline->token_count; i++) {
        if (outline->tokens[i].kind != TOKEN_DIRECTIVE) {
            continue;
        }
        Strings parts = strings_split(outline_token_text(outline, i), "\"<>");
        const char *directive = parts.items[0] + strspn(parts.items[0], "# \t");
        if (parts.count > 1 && starts_with(directive, "include")) {
            strings_add(&names, parts.items[1]);
        }
    }
    return names;
}

bool outline_has_same_tokens(const Outline *a, const Outline *b) {
    if (a->token_count != b->token_count) {
        return false;
    }
    for (size_t i = 0; i < a->token_count; i++) {
        const Token *first = &a->tokens[i];
        const Token *second = &b->tokens[i];
        if (first->size != second->size || memcmp(first->text, second->text, first->size) != 0) {
            return false;
        }
    }
    return true;
}

char *outline_words(const Outline *outline, size_t start, size_t end) {
    Text words = {0};
    for (size_t i = outline_token_from(outline, start);
         i < outline->token_count && outline->tokens[i].at < end; i++) {
        const Token *token = &outline->tokens[i];
        if (token->at < start || token->kind == TOKEN_DIRECTIVE ||
            memchr(token->text, '\n', token->size) != NULL) {
            continue;
        }
        if (words.size > 0 && outline_token_end(outline, i - 1) < token->at) {
            text_add(&words, " ");
        }
        text_add(&words, "%s", token->text);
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

int outline_line(const Outline *outline, size_t offset) {
    int line = 1;
    for (size_t at = 0; at < offset; at++) {
        line += outline->text[at] == '\n';
    }
    return line;
}

int outline_column(const Outline *outline, size_t offset) {
    size_t line_start = offset;
    while (line_start > 0 && outline->text[line_start - 1] != '\n') {
        line_start--;
    }
    return (int)(offset - line_start) + 1;
}

/* The semicolon, directive or function that ends the declaration. The members of a struct end in
 * semicolons too, but a list of values has none, so one that is not closed ends at the first. */
static size_t end_of_declaration(const Outline *outline, size_t at) {
    int struct_depth = 0;
    for (; at < outline->token_count; at++) {
        const Token *token = &outline->tokens[at];
        if (outline_token_is(outline, at, "{") &&
            !outline_token_ends_with(outline, at - 1, "={,")) {
            struct_depth++;
        } else if (struct_depth > 0 && outline_token_is(outline, at, "}")) {
            struct_depth--;
        }
        bool is_separator = outline_token_is(outline, at, ";") || token->kind == TOKEN_DIRECTIVE;
        if (outline_around(outline, token->at) || (struct_depth == 0 && is_separator)) {
            break;
        }
    }
    return at;
}

void outline_declaration(const Outline *outline, size_t offset, size_t *start, size_t *end) {
    size_t first = 0;
    size_t after = end_of_declaration(outline, first);
    while (after < outline->token_count && outline->tokens[after].at < offset) {
        first = after + 1;
        after = end_of_declaration(outline, first);
    }
    *start = first < after ? outline->tokens[first].at : offset;
    *end = first < after ? outline_token_end(outline, after - 1) : offset;
}

Text outline_replace(const Outline *outline, size_t start, size_t end, const char *replacement) {
    char *blanked = copy_of(outline->text, outline->size);
    for (size_t at = start; at < end; at++) {
        if (blanked[at] != '\n') {
            blanked[at] = ' ';
        }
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

const SourceFile *source_file_at(SourceFiles files, const char *path) {
    if (starts_with(path, "/usr/")) {
        return NULL;
    }
    const SourceFile *longest = NULL;
    FOR_EACH (const SourceFile *file, files) {
        size_t before = strlen(path) - strlen(file->name);
        bool is_named = ends_with(path, file->name) && (before == 0 || path[before - 1] == '/');
        if (is_named && (longest == NULL || strlen(file->name) > strlen(longest->name))) {
            longest = file;
        }
    }
    return longest;
}
