/* Tells whether two files hold the same version of a function. It lists what each file defines, and
 * follows the names from the function on. */
#include "c/c.h"

#include <stdlib.h>

/* The tokens that define a name. */
typedef struct {
    LIST(const Token);
    size_t at; /* their offset in the file. One declaration may define many names */
} Excerpt;

typedef LIST(Excerpt) Excerpts;

static void add_excerpt(Map *excerpts, const char *name, Excerpt excerpt) {
    Excerpts *of_name = map_get_or_make(excerpts, name, sizeof *of_name);
    LIST_ADD(*of_name, excerpt);
}

static Excerpt tokens_from(const Outline *outline, size_t first, size_t end) {
    return (Excerpt){{&outline->tokens[first], end - first}, outline->tokens[first].at};
}

static size_t end_of_enumerator(const Outline *outline, size_t at) {
    do {
        at++;
    } while (at + 1 < outline->token_count && !outline_token_is_any(outline, at, ", } ;"));
    return at;
}

/* Adds each name in the declaration that starts at that token, but for those of prototypes, and
 * returns where it ends. Unlike outline_declaration, which is for cutting out broken code, this
 * reads a list of values to its end even if a directive stands in it. */
static size_t add_declaration(Map *excerpts, const Outline *outline, size_t first) {
    Strings names = {0};
    int braces = 0;
    int brackets = 0;
    size_t at = first;
    for (; at < outline->token_count; at++) {
        const Token *token = &outline->tokens[at];
        bool is_separator = outline_token_is(outline, at, ";") || token->kind == TOKEN_DIRECTIVE;
        if (outline_around(outline, token->at) || (braces <= 0 && is_separator)) {
            break;
        }
        braces += outline_token_is(outline, at, "{") - outline_token_is(outline, at, "}");
        brackets += outline_token_is(outline, at, "(") - outline_token_is(outline, at, ")");
        if (token->kind != TOKEN_WORD || brackets != 0 || outline_token_is(outline, at, "enum")) {
            continue;
        }
        if (braces > 0 && outline_token_is(outline, at + 1, "=")) { /* an enumerator with a value */
            add_excerpt(excerpts, token->text,
                        tokens_from(outline, at, end_of_enumerator(outline, at)));
        } else if (outline_token_is_any(outline, at + 1, "= [ , ; { }")) {
            strings_add(&names, token->text);
        }
    }
    FOR_EACH (const char *name, names) {
        add_excerpt(excerpts, name, tokens_from(outline, first, at));
    }
    return at;
}

/* Maps each name that the file defines to its Excerpts. */
static Map excerpts_in(const Outline *outline) {
    Map excerpts = {0};
    for (size_t i = 0; i < outline->token_count; i++) {
        const Token *token = &outline->tokens[i];
        Outline macro =
            token->kind == TOKEN_DIRECTIVE ? outline_of_macro(outline, token) : (Outline){0};
        if (macro.token_count > 1) {
            Excerpt excerpt = {{macro.tokens, macro.token_count}, token->at};
            add_excerpt(&excerpts, macro.tokens[1].text, excerpt);
        }
    }
    size_t at = 0;
    while (at < outline->token_count) {
        const Definition *function = outline_around(outline, outline->tokens[at].at);
        size_t end;
        if (function != NULL) {
            end = outline_token_from(outline, function->end);
            add_excerpt(&excerpts, function->name, tokens_from(outline, at, end));
        } else {
            end = add_declaration(&excerpts, outline, at);
        }
        at = end > at ? end : at + 1;
    }
    return excerpts;
}

static int by_place(const void *first, const void *second) {
    const Excerpt *a = first;
    const Excerpt *b = second;
    return (a->at > b->at) - (a->at < b->at);
}

static Strings texts_of(const Excerpts *excerpts) {
    Strings texts = {0};
    FOR_EACH (const Excerpt *excerpt, *excerpts) {
        FOR_EACH (const Token *token, *excerpt) {
            strings_add(&texts, token->text);
        }
    }
    return texts;
}

bool is_same_function(const Outline *a, const Outline *b, const char *name, const Strings *stops) {
    Map all_of_a = excerpts_in(a);
    Map all_of_b = excerpts_in(b);
    bool *is_compared = allocate(a->size); /* by Excerpt.at */
    Map names = {0};
    map_add(&names, name);
    for (uint32_t i = 0; i < names.count; i++) {
        Excerpts *in_a = map_get(&all_of_a, map_key(&names, i));
        Excerpts *in_b = map_get(&all_of_b, map_key(&names, i));
        if (in_a == NULL || in_b == NULL || (i > 0 && strings_contain(stops, map_key(&names, i)))) {
            continue;
        }
        qsort(in_a->items, in_a->count, sizeof(Excerpt), by_place);
        qsort(in_b->items, in_b->count, sizeof(Excerpt), by_place);
        if (is_compared[in_a->items[0].at]) {
            continue;
        }
        is_compared[in_a->items[0].at] = true;
        Strings texts = texts_of(in_a);
        Strings others = texts_of(in_b);
        if (!equal(strings_joined(&texts, " "), strings_joined(&others, " "))) {
            return false;
        }
        FOR_EACH (const char *text, texts) {
            map_add(&names, text);
        }
    }
    return true;
}
