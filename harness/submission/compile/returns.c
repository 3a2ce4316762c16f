/* No tool notices a missing return at run time, and the junk that it leaves is often the right
 * answer. So where the compiler warns of one, a call to the probe is put in.
 *
 * C allows a function to end with no value as long as no caller uses the value. So a helper of the
 * student's own is marked only if the text shows a caller that does. */
#include "submission/internal.h"

/* How far, and through how many callers at each step, a value that is handed on is followed. */
enum { LONGEST_CHAIN = 4, MOST_CALLERS = 4 };

static bool starts_statement(const Outline *outline, size_t index) {
    if (outline_token_is(outline, index - 1, ")")) { /* it ends a condition, or else a cast */
        size_t opening = outline_partner(outline, index - 1);
        return outline_token_is(outline, index - 2, "void") ||
               outline_token_is_any(outline, opening - 1, "if for while");
    }
    return outline_token_is_any(outline, index - 1, "; { } else do") ||
           outline->tokens[index - 1].kind == TOKEN_DIRECTIVE ||
           outline_token_is(outline, index - 3, "case") ||
           outline_token_is(outline, index - 2, "default");
}

static bool needs_value(const Build *build, const SourceFile *home, const Definition *function,
                        int chain);

/* `return helper()` uses the value only if the caller's own is needed. */
static bool uses_value(const Build *build, const SourceFile *file, const char *helper, int chain) {
    const Outline *outline = build_outline(build, file);
    Strings followed = {0};
    strings_add(&followed, helper);
    for (size_t i = 1; i < outline->token_count; i++) {
        if (!outline_token_is(outline, i, helper)) {
            continue;
        }
        size_t at = outline->tokens[i].at;
        const Definition *caller = outline_around(outline, at);
        if (caller == NULL || at < caller->head_end || starts_statement(outline, i)) {
            continue;
        }
        if (!outline_token_is(outline, i - 1, "return")) {
            return true;
        }
        if (chain < LONGEST_CHAIN && !strings_contain(&followed, caller->name) &&
            followed.count <= MOST_CALLERS) {
            strings_add(&followed, caller->name);
            if (needs_value(build, file, caller, chain + 1)) {
                return true;
            }
        }
    }
    return false;
}

static bool can_call(const Build *build, const SourceFile *file, const SourceFile *home,
                     const Definition *function) {
    if (file == home) {
        return true;
    }
    bool is_visible = home->is_header || !function->is_static;
    bool has_its_own = outline_find(build_outline(build, file), function->name) != NULL;
    return is_visible && !has_its_own && !file->is_test;
}

/* `home` is the file that defines the function. */
static bool needs_value(const Build *build, const SourceFile *home, const Definition *function,
                        int chain) {
    int index = graded_index(build, function->name);
    if (index >= 0) {
        const CallSpec *call = &build->assignment->calls[index];
        return (call->result.type != NULL && !call->is_run) || call->problem != NULL;
    }
    FOR_EACH (const SourceFile *file, build->files.files) {
        if (can_call(build, file, home, function) &&
            uses_value(build, file, function->name, chain)) {
            return true;
        }
    }
    return false;
}

/* The same flags also warn of a value that is returned from a void function, which is harmless. */
static bool is_missing_return(const Diagnostic *warning) {
    return says_any(warning, "-Wreturn-type|-Wreturn-mismatch|with no value") &&
           !says_any(warning, "with a value|should not return");
}

static void mark(Build *build, const Diagnostic *warning) {
    const SourceFile *file = warning->place.file;
    const Outline *outline = build_outline(build, file);
    size_t offset = offset_of(build, warning);
    const Definition *definition = outline_around(outline, offset);
    if (definition == NULL) {
        return;
    }
    bool is_helper = !is_graded(build, definition->name);
    if (is_helper && !needs_value(build, file, definition, 0)) {
        return;
    }
    const char *call =
        format("{ extern void tttgrade_fell_off(const char *); tttgrade_fell_off(\"%s\"); }",
               is_helper ? "" : definition->name);
    size_t token = outline_token_from(outline, offset);
    size_t last_brace = definition->end - 1;
    if (outline_token_is(outline, token, "return") && outline_token_is(outline, token + 1, ";")) {
        /* `for (({ call });;) return;` is still one statement, as an `else` after it needs. */
        build_replace(build, file, offset, offset, format("for ((%s);;) ", call));
    } else if (outline->text[last_brace] == '}') {
        build_replace(build, file, last_brace, last_brace, call);
    }
}

bool mark_missing_returns(Build *build, const Compiled *compiled) {
    size_t edits_before = build->edit_count;
    /* From the last, so that no column moves. */
    for (size_t i = compiled->diagnostics.count; i > 0; i--) {
        if (is_missing_return(&compiled->diagnostics.items[i - 1])) {
            mark(build, &compiled->diagnostics.items[i - 1]);
        }
    }
    return build->edit_count > edits_before;
}
