/* Leaves out what does not compile, so that the rest can be graded. */
#include "submission/repair.h"

#include <string.h>

/* A function that never closes makes the compiler complain of a later one. Two kinds only seem to:
 * one whose braces are in both arms of an #if, and one that holds an indented GNU nested function.
 */
static const Definition *unclosed_before(const Outline *outline, size_t offset) {
    for (size_t i = 0; i < outline->definition_count && outline->definitions[i].start <= offset;
         i++) {
        const Definition *definition = &outline->definitions[i];
        const char *body = outline->text + definition->start;
        size_t size = definition->end - definition->start;
        bool has_nested_function = i + 1 < outline->definition_count && definition[1].start > 0 &&
                                   outline->text[definition[1].start - 1] != '\n' &&
                                   !definition[1].is_unclosed && offset < outline->size - 2 &&
                                   memmem(body, size, "\n}", 2) == NULL;
        bool has_else_directive = memmem(body, size, "#el", 3) != NULL;
        if (definition->is_unclosed && !has_else_directive && !has_nested_function) {
            return definition;
        }
    }
    return NULL;
}

static void cut_function(Build *build, const Definition *definition, const Diagnostic *error,
                         size_t offset) {
    Breakage breakage = {definition->name,
                         {error->place.file, definition->line},
                         *error,
                         definition->is_unclosed &&
                             (offset + 1 >= definition->end || says(error, "end of input"))};
    APPEND(build->breakages, build->breakage_count, breakage);
    const Outline *outline = build_outline(build, error->place.file);
    bool keeps_head =
        offset > definition->head_end && outline->text[definition->head_end - 1] == ')';
    build_replace(build, error->place.file, keeps_head ? definition->head_end : definition->start,
                  definition->end, keeps_head ? ";" : "");
}

static bool is_known_line(const Build *build, Place place) {
    for (size_t i = 0; i < build->breakage_count; i++) {
        Place known = build->breakages[i].error.place;
        if (known.file == place.file && known.line == place.line) {
            return true;
        }
    }
    return false;
}

/* Whether something unfinished stands just before the function, so that the error is not its own.
 */
static bool follows_open_declaration(const Outline *outline, const Definition *definition) {
    size_t start, end;
    outline_declaration(outline, definition->start, &start, &end);
    return start < end;
}

static bool cut_outside_functions(Build *build, const Diagnostic *error, size_t offset,
                                  const Definition *next) {
    const SourceFile *file = error->place.file;
    const Outline *outline = build_outline(build, file);
    bool is_first_try = !is_known_line(build, error->place);
    if (is_first_try) {
        APPEND(build->breakages, build->breakage_count, (Breakage){.error = *error});
    }
    const Token *directive = outline_directive_at(outline, offset);
    size_t start, end;
    outline_declaration(outline, next ? next->start : offset, &start, &end);
    if (directive) {
        start = directive->at, end = directive->at + directive->size;
    } else if (is_first_try && (next || (says(error, "expected") && says(error, "';'")))) {
        build_replace(build, file, next ? next->start : offset, next ? next->start : offset, ";");
        return true;
    } else if (start > offset || end <= offset) { /* a stray character, or an open comment */
        start = start < end && end == offset ? start : offset;
        end = outline_offset(outline, error->place.line, INT32_MAX);
        const Definition *after = outline_around(outline, end - (end > 0));
        end = after ? after->start : end;
    }
    if (start >= end) {
        return false;
    }
    build_replace(build, file, start, end, "");
    return true;
}

bool cut_out(Build *build, const Diagnostic *error) {
    const Outline *outline = build_outline(build, error->place.file);
    size_t offset = build_offset(build, error->place, error->column);
    const Definition *definition = unclosed_before(outline, offset);
    definition = definition ? definition : outline_around(outline, offset);
    if (definition == NULL ||
        (outline_directive_at(outline, offset) && is_known_line(build, error->place))) {
        return cut_outside_functions(build, error, offset, NULL);
    }
    if (offset < definition->head_end && follows_open_declaration(outline, definition)) {
        return cut_outside_functions(build, error, offset, definition);
    }
    cut_function(build, definition, error, offset);
    return true;
}
