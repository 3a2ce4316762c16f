/* Leaves out what does not compile, so that the rest can be graded.
 *
 * The compiler often notices an error later than it was made. So before the function that holds the
 * error is blamed, this looks for an unclosed function or an unfinished declaration above it. */
#include "submission/internal.h"

#include <string.h>

static bool text_holds(const Outline *outline, const Definition *definition, const char *text) {
    size_t size = definition->end - definition->start;
    return memmem(outline->text + definition->start, size, text, strlen(text)) != NULL;
}

/* GNU C allows a function inside another. The outline takes its head for the next function's, so
 * the outer one seems to be unclosed. `offset` is the error's. */
static bool holds_nested_function(const Outline *outline, size_t index, size_t offset) {
    if (index + 1 == outline->definitions.count) {
        return false;
    }
    const Definition *next = &outline->definitions.items[index + 1];
    bool is_next_indented = next->start > 0 && outline->text[next->start - 1] != '\n';
    bool is_error_at_end = offset + 2 >= outline->size;
    return is_next_indented && !next->is_unclosed && !is_error_at_end &&
           !text_holds(outline, &outline->definitions.items[index], "\n}");
}

/* The first function that starts before the offset and never closes, or NULL. */
static const Definition *unclosed_before(const Outline *outline, size_t offset) {
    for (size_t i = 0; i < outline->definitions.count; i++) {
        const Definition *definition = &outline->definitions.items[i];
        if (definition->start > offset) {
            break;
        }
        /* Both branches of an #if may open the same brace. */
        if (definition->is_unclosed && !text_holds(outline, definition, "#el") &&
            !holds_nested_function(outline, i, offset)) {
            return definition;
        }
    }
    return NULL;
}

/* Records an error in the unit, before anything is edited because of it. `function` is NULL for an
 * error outside every function. */
static void record_error(Build *build, const Unit *unit, const Diagnostic *error,
                         const Definition *function) {
    CompileError added = {.error = *error, .texts = build_snapshot(build), .unit.file = unit->file};
    strings_add_all(&added.unit.flags, unit->flags);
    if (function != NULL) {
        added.function = function->name;
        added.place = (Place){error->place.file, function->line};
    }
    LIST_ADD(build->compile_errors, added);
}

static bool has_error_on_line(const Build *build, Place place) {
    FOR_EACH (const CompileError *known, build->compile_errors) {
        if (is_same_place(known->error.place, place)) {
            return true;
        }
    }
    return false;
}

static bool follows_unfinished_declaration(const Outline *outline, const Definition *definition) {
    size_t start;
    size_t end;
    outline_declaration(outline, definition->start, &start, &end);
    return start < end;
}

/* The end of the error's line, or the start of a function that begins on it. */
static size_t end_of_stray_text(const Outline *outline, const Diagnostic *error) {
    size_t end = outline_offset(outline, error->place.line, INT32_MAX);
    const Definition *function = end > 0 ? outline_around(outline, end - 1) : NULL;
    return function ? function->start : end;
}

/* Before a sign, a semicolon would make a declaration of its first half: a table without its
 * values. */
static bool lacks_semicolon(const Outline *outline, const Diagnostic *error, size_t offset) {
    size_t next = outline_token_from(outline, offset);
    bool is_before_sign = next < outline->token_count && outline->tokens[next].kind == TOKEN_SIGN &&
                          !outline_token_is(outline, next, "}");
    is_before_sign |= outline_token_starts_with(outline, next, "."); /* as in `double half .5;` */
    return says(error, "expected") && says(error, "';'") && !is_before_sign;
}

/* A missing semicolon is put in at the first try. Anything else is cut out. `next` is the function
 * in whose head the compiler noticed the error, or NULL. */
static bool cut_outside_functions(Build *build, const Unit *unit, const Diagnostic *error,
                                  size_t offset, const Definition *next) {
    const SourceFile *file = error->place.file;
    const Outline *outline = build_outline(build, file);
    bool is_first_try = !has_error_on_line(build, error->place);
    if (is_first_try) {
        record_error(build, unit, error, NULL);
    }
    const Token *directive = outline_directive_at(outline, offset);
    if (directive) {
        build_replace(build, file, directive->at, directive->at + directive->size, "");
        return true;
    }
    size_t noticed_at = next ? next->start : offset;
    if (is_first_try && (next || lacks_semicolon(outline, error, offset))) {
        build_replace(build, file, noticed_at, noticed_at, ";");
        return true;
    }

    size_t start;
    size_t end;
    outline_declaration(outline, noticed_at, &start, &end);
    if (start > offset || end <= offset) { /* a stray character, or an open comment */
        bool ends_declaration = start < end && end == offset;
        if (!ends_declaration) {
            start = offset;
        }
        end = end_of_stray_text(outline, error);
    }
    if (start >= end) {
        return false;
    }
    build_replace(build, file, start, end, "");
    return true;
}

bool leave_out(Build *build, const Unit *unit, const Diagnostic *error) {
    const SourceFile *file = error->place.file;
    const Outline *outline = build_outline(build, file);
    size_t offset = offset_of(build, error);
    const Definition *definition = unclosed_before(outline, offset);
    if (definition == NULL) {
        definition = outline_around(outline, offset);
    }
    /* Cutting out a function leaves its directives, so a faulty one comes up a second time. */
    bool is_leftover_directive =
        outline_directive_at(outline, offset) && has_error_on_line(build, error->place);
    if (definition == NULL || is_leftover_directive) {
        return cut_outside_functions(build, unit, error, offset, NULL);
    }
    if (offset < definition->head_end && follows_unfinished_declaration(outline, definition)) {
        return cut_outside_functions(build, unit, error, offset, definition);
    }
    record_error(build, unit, error, definition);
    /* If the head is sound, it stays as a declaration, which the function's callers need. */
    if (offset > definition->head_end && outline->text[definition->head_end - 1] == ')') {
        build_replace(build, file, definition->head_end, definition->end, ";");
    } else {
        build_replace(build, file, definition->start, definition->end, "");
    }
    return true;
}
