/* No tool notices a missing return at run time, and the junk that it leaves is often the right
 * answer. So where the compiler warns of one, a call to the probe is put in. */
#include "submission/repair.h"

/* How far, and through how many callers at each step, a value that is handed on is followed. */
enum { LONGEST_CHAIN = 4, MOST_CALLERS = 4 };

/* The index of the "(" that a ")" closes, or 0. */
static size_t opening_of(const Outline *outline, size_t close) {
    size_t at = close;
    for (int depth = 1; depth > 0 && at > 0;) {
        at--;
        depth += outline_token_is(outline, at, ")") - outline_token_is(outline, at, "(");
    }
    return at;
}

static bool is_one_of(const Outline *outline, size_t index, const char *words) {
    Strings list = strings_split(words, " ");
    for (size_t i = 0; i < list.count; i++) {
        if (outline_token_is(outline, index, list.items[i])) {
            return true;
        }
    }
    return false;
}

static bool starts_statement(const Outline *outline, size_t index) {
    if (outline_token_is(outline, index - 1, ")")) { /* unless it ends a cast to a value's type */
        return outline_token_is(outline, index - 2, "void") ||
               is_one_of(outline, opening_of(outline, index - 1) - 1, "if for while");
    }
    return is_one_of(outline, index - 1, "; { } else do") ||
           outline->tokens[index - 1].kind == TOKEN_DIRECTIVE ||
           outline_token_is(outline, index - 3, "case") ||
           outline_token_is(outline, index - 2, "default");
}

static bool needs_value(const Build *build, const SourceFile *home, const Definition *function,
                        int chain);

/* `return helper()` uses the value only if the caller's own is needed. */
static bool uses_value(const Build *build, const SourceFile *file, const char *helper, int chain) {
    const Outline *outline = build_outline(build, file);
    Strings asked = {0};
    strings_add(&asked, helper);
    for (size_t i = 1; i < outline->token_count; i++) {
        size_t at = outline->tokens[i].at;
        const Definition *caller =
            outline_token_is(outline, i, helper) ? outline_around(outline, at) : NULL;
        if (caller == NULL || at < caller->head_end || starts_statement(outline, i)) {
            continue;
        }
        if (!outline_token_is(outline, i - 1, "return")) {
            return true;
        }
        if (chain < LONGEST_CHAIN && !strings_contain(&asked, caller->name) &&
            asked.count <= MOST_CALLERS) {
            strings_add(&asked, caller->name);
            if (needs_value(build, file, caller, chain + 1)) {
                return true;
            }
        }
    }
    return false;
}

/* A helper that is only ever called as a statement needs none. */
static bool needs_value(const Build *build, const SourceFile *home, const Definition *function,
                        int chain) {
    int index = function_index(build->assignment, function->name);
    if (index >= 0) {
        return build->assignment->functions[index].result != NULL;
    }
    for (const SourceFile *file = build->files.files;
         file < build->files.files + build->files.count; file++) {
        bool can_call = file == home || ((home->is_header || !function->is_static) &&
                                         !outline_find(build_outline(build, file), function->name));
        if (can_call && uses_value(build, file, function->name, chain)) {
            return true;
        }
    }
    return false;
}

bool mark_open_ends(Build *build, const Compiled *compiled) {
    size_t edits_before = build->edit_count;
    for (size_t i = compiled->count; i-- > 0;) { /* from the last, so that no column moves */
        const Diagnostic *warning = &compiled->diagnostics[i];
        if (!says(warning, "-Wreturn-type") && !says(warning, "with no value")) {
            continue;
        }
        const Outline *outline = build_outline(build, warning->place.file);
        size_t offset = build_offset(build, warning->place, warning->column);
        const Definition *definition = outline_around(outline, offset);
        bool is_graded = definition && function_index(build->assignment, definition->name) >= 0;
        if (definition == NULL ||
            !(is_graded || needs_value(build, warning->place.file, definition, 0))) {
            continue;
        }
        const char *mark =
            format("{ extern void tttgrade_fell_off(const char *); tttgrade_fell_off(\"%s\"); }",
                   is_graded ? definition->name : "");
        size_t brace = definition->end - 1;
        if (starts_with(outline->text + offset, "return;")) {
            /* `for (({ mark });;) return;` is still one statement, as an `else` after it needs. */
            build_replace(build, warning->place.file, offset, offset,
                          format("for ((%s);;) ", mark));
        } else if (outline->text[brace] == '}') {
            build_replace(build, warning->place.file, brace, brace, mark);
        }
    }
    return build->edit_count > edits_before;
}
