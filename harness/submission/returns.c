/* No tool notices a missing return at run time, and the junk that it leaves is often the right
 * answer. So where the compiler warns of one, a call to the probe is put in. */
#include "submission/repair.h"

/* Whether some call of the helper is more than a statement by itself. If none is, it needs no
 * value. */
static bool is_value_used(const Outline *outline, const Definition *helper) {
    static const char *const BEFORE_A_STATEMENT[] = {";", "{", "}", ")", "else", "do"};
    for (size_t i = 1; i < outline->token_count; i++) {
        size_t at = outline->tokens[i].at;
        const Definition *caller =
            outline_token_is(outline, i, helper->name) ? outline_around(outline, at) : NULL;
        bool is_used = caller && at >= caller->head_end &&
                       outline->tokens[i - 1].kind != TOKEN_DIRECTIVE &&
                       !outline_token_is(outline, i - 3, "case") &&
                       !outline_token_is(outline, i - 2, "default");
        for (size_t b = 0; is_used && b < COUNT_OF(BEFORE_A_STATEMENT); b++) {
            is_used = !outline_token_is(outline, i - 1, BEFORE_A_STATEMENT[b]);
        }
        if (is_used) {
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
        if (definition == NULL || !(is_graded || is_value_used(outline, definition))) {
            continue;
        }
        const char *mark =
            format("{ extern void tttgrade_fell_off(const char *); tttgrade_fell_off(\"%s\"); }",
                   is_graded ? definition->name : "");
        size_t brace = definition->end - 1;
        if (starts_with(outline->text + offset, "return;")) { /* still one statement */
            build_replace(build, warning->place.file, offset, offset,
                          format("for ((%s);;) ", mark));
        } else if (outline->text[brace] == '}') {
            build_replace(build, warning->place.file, brace, brace, mark);
        }
    }
    return build->edit_count > edits_before;
}
