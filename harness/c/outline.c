/* Looks things up in an outline, and edits its text. definitions.c makes the outline. */
#include "c/outline.h"

#include <string.h>

bool outline_token_is(const Outline *outline, size_t index, const char *text) {
    if (index >= outline->token_count) {
        return false;
    }
    const Token *token = &outline->tokens[index];
    const char *start = outline->text + token->at;
    return *start == *text && token->size == strlen(text) && memcmp(start, text, token->size) == 0;
}

bool outline_token_is_word(const Outline *outline, size_t index) {
    return index < outline->token_count && outline->tokens[index].kind == TOKEN_WORD;
}

bool outline_token_is_any(const Outline *outline, size_t index, const char *words) {
    if (index >= outline->token_count) {
        return false;
    }
    const Token *token = &outline->tokens[index];
    while (*words != '\0') {
        size_t size = strcspn(words, " ");
        if (size == token->size && memcmp(outline->text + token->at, words, size) == 0) {
            return true;
        }
        words += size;
        words += strspn(words, " ");
    }
    return false;
}

char *outline_token_text(const Outline *outline, size_t index) {
    return copy_of(outline->text + outline->tokens[index].at, outline->tokens[index].size);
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
    size_t at = index;
    while (at < outline->token_count) { /* going back from 0 wraps round, and ends the loop too */
        depth += outline_token_is_any(outline, at, "( [ {");
        depth -= outline_token_is_any(outline, at, ") ] }");
        if (depth == 0) {
            return at;
        }
        at = goes_forward ? at + 1 : at - 1;
    }
    return outline->token_count;
}

const Definition *outline_find(const Outline *outline, const char *name) {
    for (size_t i = 0; i < outline->definitions.count; i++) {
        if (equal(outline->definitions.items[i].name, name)) {
            return &outline->definitions.items[i];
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
    Outline macro = {outline->text + directive->at + 1, .size = directive->size - 1};
    macro.tokens = tokens_of(macro.text, macro.size, &macro.token_count);
    if (!outline_token_is(&macro, 0, "define")) {
        macro.token_count = 0;
    }
    return macro;
}

static bool macro_mentions(const Outline *outline, const Token *directive, const char *word) {
    if (memmem(outline->text + directive->at, directive->size, word, strlen(word)) == NULL) {
        return false;
    }
    Outline macro = outline_of_macro(outline, directive);
    for (size_t i = 1; i < macro.token_count; i++) {
        if (outline_token_is(&macro, i, word)) {
            return true;
        }
    }
    return false;
}

bool outline_mentions(const Outline *outline, const char *word) {
    for (size_t i = 0; i < outline->token_count; i++) {
        const Token *token = &outline->tokens[i];
        if (outline_token_is(outline, i, word) ||
            (token->kind == TOKEN_DIRECTIVE && macro_mentions(outline, token, word))) {
            return true;
        }
    }
    return false;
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
        if (first->size != second->size ||
            memcmp(a->text + first->at, b->text + second->at, first->size) != 0) {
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
        const char *text = outline->text + token->at;
        if (token->at < start || token->kind == TOKEN_DIRECTIVE ||
            memchr(text, '\n', token->size) != NULL) {
            continue;
        }
        if (words.size > 0 && outline_token_end(outline, i - 1) < token->at) {
            text_add(&words, " ");
        }
        text_add(&words, "%.*s", (int)token->size, text);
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

/* Tells the brace of a struct, whose members end in semicolons, from that of an initialiser. */
static bool opens_struct(const Outline *outline, size_t index) {
    return outline_token_is(outline, index, "{") &&
           !outline_token_is_any(outline, index - 1, "= { ,");
}

void outline_declaration(const Outline *outline, size_t offset, size_t *start, size_t *end) {
    bool has_started = false;
    int struct_depth = 0;
    *start = offset;
    *end = offset;
    for (size_t i = 0; i < outline->token_count; i++) {
        const Token *token = &outline->tokens[i];
        if (opens_struct(outline, i)) {
            struct_depth++;
        } else if (struct_depth > 0 && outline_token_is(outline, i, "}")) {
            struct_depth--;
        }
        bool is_separator = outline_token_is(outline, i, ";") || token->kind == TOKEN_DIRECTIVE;
        if (outline_around(outline, token->at) || (struct_depth == 0 && is_separator)) {
            if (token->at >= offset) {
                return;
            }
            has_started = false;
            struct_depth = 0;
            *start = offset;
            *end = offset;
            continue;
        }
        if (!has_started) {
            *start = token->at;
            has_started = true;
        }
        *end = outline_token_end(outline, i);
    }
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

/* Whether the path is that name, or ends in a slash and that name. */
static bool ends_in_name(const char *path, const char *name) {
    if (!ends_with(path, name)) {
        return false;
    }
    size_t before = strlen(path) - strlen(name);
    return before == 0 || path[before - 1] == '/';
}

const SourceFile *source_file_at(SourceFiles files, const char *path) {
    if (starts_with(path, "/usr/")) {
        return NULL;
    }
    const SourceFile *longest = NULL;
    FOR_EACH (const SourceFile *file, files) {
        if (ends_in_name(path, file->name) &&
            (longest == NULL || strlen(file->name) > strlen(longest->name))) {
            longest = file;
        }
    }
    return longest;
}
