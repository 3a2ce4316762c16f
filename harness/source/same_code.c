#include "source/same_code.h"

#include <stdlib.h>
#include <string.h>

/* A name that the file defines, and the tokens that define it. */
typedef struct {
    const char *name;
    const Outline *outline; /* the file's, or a macro's own */
    size_t first;
    size_t end;
    bool is_reached;
} Part;

typedef struct {
    Part *items;
    size_t count;
} Parts;

static void add_part(Parts *parts, const Outline *outline, size_t name, size_t first, size_t end) {
    APPEND(parts->items, parts->count,
           (Part){outline_token_text(outline, name), outline, first, .end = end});
}

static void add_macro(Parts *parts, const Outline *outline, const Token *directive) {
    Outline *macro = allocate(sizeof *macro);
    *macro = outline_of_macro(outline, directive);
    if (macro->token_count > 1) {
        add_part(parts, macro, 1, 0, macro->token_count);
    }
}

/* Adds each name in the declaration that starts at that token, but for those of prototypes.
 * Returns where it ends. */
static size_t add_declaration(Parts *parts, const Outline *outline, size_t first) {
    size_t first_part = parts->count;
    int braces = 0;
    int brackets = 0;
    size_t at = first;
    for (; at < outline->token_count; at++) {
        const Token *token = &outline->tokens[at];
        bool is_over = (braces <= 0 && outline_token_is(outline, at, ";")) ||
                       outline_around(outline, token->at) != NULL;
        if (is_over || (braces <= 0 && token->kind == TOKEN_DIRECTIVE)) {
            break;
        }
        braces += outline_token_is(outline, at, "{") - outline_token_is(outline, at, "}");
        brackets += outline_token_is(outline, at, "(") - outline_token_is(outline, at, ")");
        if (token->kind == TOKEN_WORD && brackets == 0 && !outline_token_is(outline, at, "enum") &&
            outline_token_is_any(outline, at + 1, "= [ , ; { }")) {
            add_part(parts, outline, at, first, 0);
        }
    }
    for (size_t i = first_part; i < parts->count; i++) {
        parts->items[i].end = at;
    }
    return at;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const Part *)a)->name, ((const Part *)b)->name);
}

static int by_name_and_place(const void *a, const void *b) {
    const Part *first = a;
    const Part *second = b;
    const char *first_text = first->outline->text + first->outline->tokens[first->first].at;
    const char *second_text = second->outline->text + second->outline->tokens[second->first].at;
    int order = by_name(a, b);
    return order != 0 ? order : (first_text > second_text) - (first_text < second_text);
}

/* Sorted by name. */
static Parts parts_of(const Outline *outline) {
    Parts parts = {0};
    for (size_t i = 0; i < outline->token_count; i++) {
        if (outline->tokens[i].kind == TOKEN_DIRECTIVE) {
            add_macro(&parts, outline, &outline->tokens[i]);
        }
    }
    size_t at = 0;
    while (at < outline->token_count) {
        const Definition *function = outline_around(outline, outline->tokens[at].at);
        size_t end;
        if (function != NULL) {
            end = outline_token_from(outline, function->end);
            add_part(&parts, outline, outline_token_from(outline, function->name_at), at, end);
        } else {
            end = add_declaration(&parts, outline, at);
        }
        at = end > at ? end : at + 1;
    }
    if (parts.count > 0) {
        qsort(parts.items, parts.count, sizeof(Part), by_name_and_place);
    }
    return parts;
}

/* Appends to `reached` the parts of that name that it lacks. */
static void reach(Parts all, const char *name, Parts *reached) {
    Part key = {.name = name};
    Part *part = all.count > 0 ? bsearch(&key, all.items, all.count, sizeof key, by_name) : NULL;
    if (part == NULL || part->is_reached) {
        return;
    }
    while (part > all.items && equal(part[-1].name, name)) {
        part--;
    }
    for (; part < all.items + all.count && equal(part->name, name); part++) {
        part->is_reached = true;
        APPEND(reached->items, reached->count, *part);
    }
}

const char *function_with_its_parts(const Outline *outline, const char *name,
                                    const Strings *stops) {
    Parts all = parts_of(outline);
    Parts reached = {0};
    reach(all, name, &reached);
    bool *is_listed = allocate(outline->token_count); /* one declaration may have many names */
    Text tokens = {0};
    for (size_t i = 0; i < reached.count; i++) {
        Part part = reached.items[i];
        if (part.outline == outline && is_listed[part.first]) {
            continue;
        }
        is_listed[part.first] |= part.outline == outline;
        for (size_t at = part.first; at < part.end; at++) {
            const char *token = outline_token_text(part.outline, at);
            text_add(&tokens, "%s ", token);
            if (!strings_contain(stops, token)) {
                reach(all, token, &reached);
            }
        }
    }
    return text_string(&tokens);
}
