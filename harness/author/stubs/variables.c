/* Recognises declarations by their shape, without knowing the types: two or more words, with stars
 * between them, and then a sign that can follow a declared name. */
#include "author/stubs/variables.h"

/* Adds the name that is declared from token `at`, behind at least `type_words` words of its type.
 * Returns false if no declaration stands there. */
static bool add_declared_name(const Outline *file, size_t at, size_t type_words, Variables *names) {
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
    if (words <= type_words || !outline_token_is_word(file, at - 1) ||
        !outline_token_is_any(file, at, ", ; = [ )") ||
        outline_token_is_any(file, at - 2, "struct union enum") ||
        (is_bracketed && !outline_token_is_any(file, at + 1, "( ["))) {
        return false;
    }
    LIST_ADD(*names, at - 1);
    return true;
}

/* The index of the next comma, semicolon or closing bracket that is not inside further brackets. */
static size_t next_separator(const Outline *file, size_t at) {
    int depth = 0;
    for (; at < file->token_count; at++) {
        if (depth == 0 && outline_token_is_any(file, at, ", ; ) ] }")) {
            break;
        }
        depth += outline_token_is_any(file, at, "( [ {");
        depth -= outline_token_is_any(file, at, ") ] }");
    }
    return at;
}

static void add_parameters(const Outline *file, const Definition *function, Variables *names) {
    size_t at = outline_token_from(file, function->name_at) + 1;
    do {
        add_declared_name(file, at + 1, 1, names);
        at = next_separator(file, at + 1);
    } while (outline_token_is(file, at, ","));
}

/* Adds the variables that the statement at token `at` declares, if it is a declaration. */
static void add_locals(const Outline *file, size_t at, Variables *names) {
    if (!add_declared_name(file, at, 1, names)) {
        return;
    }
    at = next_separator(file, at);
    while (outline_token_is(file, at, ",")) {
        add_declared_name(file, at + 1, 0, names);
        at = next_separator(file, at + 1);
    }
}

Variables variables_in_scope(const Outline *file, const Definition *function, size_t offset) {
    Variables names = {0};
    add_parameters(file, function, &names);

    LIST(size_t) outer_counts = {0}; /* for each open block, how many names there were before it */
    size_t end = outline_token_from(file, offset);
    for (size_t at = outline_token_from(file, function->head_end); at < end; at++) {
        if (outline_token_is(file, at, "{")) {
            LIST_ADD(outer_counts, names.count);
        } else if (outline_token_is(file, at, "}") && outer_counts.count > 0) {
            outer_counts.count--;
            names.count = outer_counts.items[outer_counts.count];
        } else if (outline_token_is_any(file, at - 1, "; { }")) {
            add_locals(file, at, &names);
        }
    }
    return names;
}
