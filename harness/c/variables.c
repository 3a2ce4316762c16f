/* Recognises declarations by their shape, without knowing the types: two or more words, with stars
 * between them, and then a sign that can follow a declared name. */
#include "c/internal.h"

enum { DEEPEST_PARAMETERS = 8 }; /* of function pointers, one within another */

typedef struct {
    const Outline *file;
    DeclaredNames names;
    int depth; /* of parameter lists */
} NameSearch;

/* The index of the next comma, semicolon or closing bracket that is not inside further brackets. */
static size_t next_separator(const Outline *file, size_t at) {
    int depth = 0;
    for (; at < file->token_count; at++) {
        if (depth == 0 && outline_token_is_any(file, at, ", ; ) ] }")) {
            break;
        }
        depth += bracket_step(&file->tokens[at]);
    }
    return at;
}

static void add_parameters(NameSearch *search, size_t bracket, size_t scope_end);

/* Adds the name that is declared from token `at`, behind at least `type_words` words of its type.
 * Returns false if no declaration stands there. */
static bool add_name(NameSearch *search, size_t at, size_t type_words, size_t scope_end) {
    const Outline *file = search->file;
    if (outline_token_is_any(
            file, at, "return goto else do case typedef extern sizeof if while for switch")) {
        return false;
    }
    size_t words = 0;
    bool is_bracketed = false; /* as in int (*compare)(int, int) */
    for (;; at++) {
        if (outline_token_is_word(file, at)) {
            words++;
        } else if (outline_token_is(file, at, "(") && outline_token_is(file, at + 1, "*")) {
            is_bracketed = true;
        } else if (!outline_token_is(file, at, "*")) {
            break;
        }
    }
    bool closes_bracket =
        outline_token_is(file, at, ")") && outline_token_is_any(file, at + 1, "( [");
    if (words <= type_words || !outline_token_is_word(file, at - 1) ||
        !outline_token_is_any(file, at, ", ; = [ )") ||
        outline_token_is_any(file, at - 2, "struct union enum") ||
        (is_bracketed && !closes_bracket)) {
        return false;
    }
    LIST_ADD(search->names, (DeclaredName){at - 1, scope_end});
    if (is_bracketed && outline_token_is(file, at + 1, "(")) {
        add_parameters(search, at + 1, at + 1);
    }
    return true;
}

static void add_parameters(NameSearch *search, size_t bracket, size_t scope_end) {
    if (search->depth == DEEPEST_PARAMETERS) {
        return;
    }
    search->depth++;
    size_t at = bracket;
    do {
        add_name(search, at + 1, 1, scope_end);
        at = next_separator(search->file, at + 1);
    } while (outline_token_is(search->file, at, ","));
    search->depth--;
}

/* Adds the variables that the statement at token `at` declares, if it is a declaration. */
static void add_declaration(NameSearch *search, size_t at, size_t scope_end) {
    size_t count_before = search->names.count;
    if (!add_name(search, at, 1, scope_end)) {
        return;
    }
    at = next_separator(search->file, at);
    while (outline_token_is(search->file, at, ",")) {
        add_name(search, at + 1, 0, scope_end);
        at = next_separator(search->file, at + 1);
    }
    if (outline_token_is(search->file, at, "}")) { /* a list of values, such as {a * b, c} */
        search->names.count = count_before;
    }
}

/* The end of the brackets after a keyword. In broken code a closing bracket may stand there, whose
 * partner would lead back. */
static size_t end_of_head(const Outline *file, size_t keyword) {
    size_t partner = outline_partner(file, keyword + 1);
    return partner > keyword ? partner : keyword;
}

/* The brace that ends the first block under the loop. If it has none, the start of its body. */
static size_t end_of_loop(const Outline *file, size_t at) {
    while (outline_token_is_any(file, at, "for while if switch")) {
        at = end_of_head(file, at) + 1;
    }
    return outline_token_is(file, at, "{") ? outline_partner(file, at) : at;
}

DeclaredNames outline_variables(const Outline *outline, size_t first, size_t end) {
    NameSearch search = {.file = outline};
    LIST(size_t) block_ends = {0}; /* of the blocks that are open */
    bool is_in_head = true;
    for (size_t at = first; at < end; at++) {
        is_in_head &= !outline_token_is_any(outline, at, "{ =");
        if (outline_token_is(outline, at, "{")) {
            LIST_ADD(block_ends, outline_partner(outline, at));
        } else if (outline_token_is(outline, at, "}") && block_ends.count > 0) {
            block_ends.count--;
        } else if (outline_token_is(outline, at, "for")) {
            add_declaration(&search, at + 2, end_of_loop(outline, at));
            at = end_of_head(outline, at); /* its condition may look like `a * b;` */
        } else if (is_in_head && outline_token_is(outline, at, "(") &&
                   !outline_token_is(outline, at + 1, "*")) {
            add_parameters(&search, at, end);
            at = outline_partner(outline, at);
        } else if (at == first || outline_token_is_any(outline, at - 1, "; { }")) {
            size_t block_end = block_ends.count > 0 ? block_ends.items[block_ends.count - 1] : end;
            add_declaration(&search, at, block_end);
        } else if (outline->tokens[at - 1].kind == TOKEN_DIRECTIVE) {
            add_declaration(&search, at, at); /* the preprocessor may leave it out */
        } else if (outline_token_is_any(outline, at - 1, ": ( )") &&
                   outline_token_is_word(outline, at) && outline_token_is_word(outline, at + 1)) {
            /* After a label or in a macro's use, only two words in a row tell it from a product. */
            add_name(&search, at, 1, at);
        }
    }
    return search.names;
}
