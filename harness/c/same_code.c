/* Tells whether two files hold the same version of a function. It lists what each file defines, and
 * follows the names from the function on. */
#include "c/c.h"

#include <stdlib.h>
#include <string.h>

/* A name that the file defines, and the tokens that define it. */
typedef struct {
    const char *name;
    const Outline *outline; /* the file's, or a macro's own */
    size_t first;
    size_t end;
    bool is_compared; /* for a macro */
} NamedPart;

typedef LIST(NamedPart) NamedParts;

static void add_part(NamedParts *parts, const Outline *outline, size_t name, size_t first,
                     size_t end) {
    LIST_ADD(*parts, (NamedPart){outline_token_text(outline, name), outline, first, .end = end});
}

static void add_macro(NamedParts *parts, const Outline *outline, const Token *directive) {
    Outline *macro = allocate(sizeof *macro);
    *macro = outline_of_macro(outline, directive);
    if (macro->token_count > 1) {
        add_part(parts, macro, 1, 0, macro->token_count);
    }
}

static size_t end_of_enumerator(const Outline *outline, size_t at) {
    do {
        at++;
    } while (at + 1 < outline->token_count && !outline_token_is_any(outline, at, ", } ;"));
    return at;
}

/* Adds each name in the declaration that starts at that token, but for those of prototypes.
 * Returns where it ends. */
static size_t add_declaration(NamedParts *parts, const Outline *outline, size_t first) {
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
        if (token->kind != TOKEN_WORD || brackets != 0 || outline_token_is(outline, at, "enum")) {
            continue;
        }
        if (braces > 0 && outline_token_is(outline, at + 1, "=")) { /* an enumerator with a value */
            add_part(parts, outline, at, at, end_of_enumerator(outline, at));
        } else if (outline_token_is_any(outline, at + 1, "= [ , ; { }")) {
            add_part(parts, outline, at, first, 0);
        }
    }
    for (size_t i = first_part; i < parts->count; i++) {
        if (parts->items[i].end == 0) {
            parts->items[i].end = at;
        }
    }
    return at;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const NamedPart *)a)->name, ((const NamedPart *)b)->name);
}

static int by_name_and_place(const void *a, const void *b) {
    const NamedPart *first = a;
    const NamedPart *second = b;
    const char *first_text = first->outline->text + first->outline->tokens[first->first].at;
    const char *second_text = second->outline->text + second->outline->tokens[second->first].at;
    int order = by_name(a, b);
    return order != 0 ? order : (first_text > second_text) - (first_text < second_text);
}

/* Sorted by name. */
static NamedParts parts_of(const Outline *outline) {
    NamedParts parts = {0};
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
        qsort(parts.items, parts.count, sizeof(NamedPart), by_name_and_place);
    }
    return parts;
}

/* The parts of that name, which lie together. */
static NamedParts parts_named(NamedParts all, const char *name) {
    NamedPart key = {.name = name};
    NamedPart *first =
        all.count > 0 ? bsearch(&key, all.items, all.count, sizeof key, by_name) : NULL;
    NamedParts named = {first, 0};
    while (first != NULL && named.items > all.items && equal(named.items[-1].name, name)) {
        named.items--;
    }
    while (first != NULL && named.items + named.count < all.items + all.count &&
           equal(named.items[named.count].name, name)) {
        named.count++;
    }
    return named;
}

static Strings tokens_of_parts(NamedParts parts) {
    Strings tokens = {0};
    FOR_EACH (const NamedPart *part, parts) {
        for (size_t at = part->first; at < part->end; at++) {
            strings_add(&tokens, outline_token_text(part->outline, at));
        }
    }
    return tokens;
}

bool is_same_function(const Outline *a, const Outline *b, const char *name, const Strings *stops) {
    NamedParts all_of_a = parts_of(a);
    NamedParts all_of_b = parts_of(b);
    bool *is_compared = allocate(a->token_count); /* one declaration may have many names */
    Strings names = {0};
    strings_add(&names, name);
    for (size_t i = 0; i < names.count; i++) {
        NamedParts in_a = parts_named(all_of_a, names.items[i]);
        NamedParts in_b = parts_named(all_of_b, names.items[i]);
        if (in_a.count == 0 || in_b.count == 0 ||
            (i > 0 && strings_contain(stops, names.items[i]))) {
            continue;
        }
        bool *is_done =
            in_a.items->outline == a ? &is_compared[in_a.items->first] : &in_a.items->is_compared;
        if (*is_done) {
            continue;
        }
        *is_done = true;
        Strings tokens = tokens_of_parts(in_a);
        Strings others = tokens_of_parts(in_b);
        if (!equal(strings_joined(&tokens, " "), strings_joined(&others, " "))) {
            return false;
        }
        strings_add_all(&names, tokens);
    }
    return true;
}
