/* Makes a file compile. What is no fault of the student's (a header that was not handed in, a
 * harmless change of type) is mended. What is, is cut out and recorded as a Breakage. */
#include "submission/build.h"

#include "base/files.h"

#include <string.h>
#include <strings.h>

static const SourceFile *our_header(const Build *build) {
    return &build->files.files[build->files.count - 1];
}

/* The last header of the student's that declares the assignment's functions, or NULL. */
static const SourceFile *their_header(const Build *build) {
    for (size_t i = build->files.count - 1; i-- > 0;) {
        const SourceFile *file = &build->files.files[i];
        if (file->is_header && functions_mentioned(file, build->assignment) >= 2) {
            return file;
        }
    }
    return NULL;
}

static size_t offset_of(const Build *build, Place place, int column) {
    return outline_offset(build_outline(build, place.file), place.line, column);
}

static void replace(Build *build, const SourceFile *file, size_t start, size_t end,
                    const char *with) {
    build_edit(build, file, outline_replace(build_outline(build, file), start, end, with));
}

static const Token *directive_around(const Outline *outline, size_t offset) {
    for (const Token *token = outline->tokens;
         token && token < outline->tokens + outline->token_count; token++) {
        if (token->kind == TOKEN_DIRECTIVE && offset >= token->at &&
            offset <= token->at + token->size) {
            return token;
        }
    }
    return NULL;
}

/* "base3-1.h" and "Base3 (2).h" are what downloads make of "base3.h". */
static bool is_copy_of(const char *name, const char *wanted) {
    const char *ending = strrchr(wanted, '.');
    size_t stem = ending ? (size_t)(ending - wanted) : 0;
    if (stem == 0 || strncasecmp(name, wanted, stem) != 0) {
        return false;
    }
    name += stem;
    name += *name == '-' || *name == ' ' || *name == '(' ? strspn(name, "- ()0123456789") : 0;
    return strcasecmp(name, ending) == 0;
}

static bool mend_include(Build *build, const Diagnostic *error) {
    const Outline *outline = build_outline(build, error->place.file);
    const Token *line = directive_around(outline, offset_of(build, error->place, error->column));
    if (line == NULL ||
        !(strstr(error->message, "No such file") || strstr(error->message, "not found") ||
          strstr(error->message, "Permission denied"))) {
        return false;
    }
    const char *text = copy_of(outline->text + line->at, line->size);
    Strings parts = strings_split(text, "\"<>");
    if (parts.count < 2 || parts.items[1][0] == '/' ||
        submission_file(&build->files, parts.items[1]) == our_header(build)) {
        return false;
    }
    const char *wanted = base_name(parts.items[1]);
    wanted = strrchr(wanted, '\\') ? strrchr(wanted, '\\') + 1 : wanted;
    const SourceFile *found = NULL;
    for (const SourceFile *file = build->files.files; file < our_header(build); file++) {
        found =
            is_copy_of(base_name(file->name), wanted) && file != error->place.file ? file : found;
    }
    bool is_system =
        text[strlen(parts.items[0])] == '<' && !equal(wanted, base_name(our_header(build)->name));
    if (found == NULL && ends_with(wanted, ".h") && !is_system) {
        found = their_header(build) && !error->place.file->is_header ? their_header(build)
                                                                     : our_header(build);
        build->lacks_header |= found == our_header(build);
        strings_add(&build->notes,
                    format("%s was not handed in, so %s stands in for it.", printable_lines(wanted),
                           build->lacks_header ? "the assignment's header" : found->name));
    }
    if (found == NULL || equal(parts.items[1], found->name)) {
        return false;
    }
    replace(build, error->place.file, line->at, line->at + line->size,
            format("#include \"%s\"", found->name));
    return true;
}

/* The header says `char get_move` and the file `int get_move`: the definition is what counts. */
static bool mend_declaration(Build *build, Unit *unit, const Diagnostic *error) {
    const Outline *outline = build_outline(build, error->place.file);
    size_t offset = offset_of(build, error->place, error->column), start, end;
    const Definition *definition = outline_around(outline, offset);
    if (!starts_with(error->message, "conflicting types") || error->earlier.file == NULL) {
        return false;
    }
    const char *name = strings_split(error->message, "'").items[1];
    int index = name ? function_index(build->assignment, name) : -1;
    size_t earlier = offset_of(build, error->earlier, error->earlier_column);
    if (index < 0 || (definition && !equal(definition->name, name)) ||
        (definition && (unit->redeclared & FUNCTION_BIT(index))) ||
        outline_around(build_outline(build, error->earlier.file), earlier)) {
        return false;
    }
    unit->redeclared |= definition ? FUNCTION_BIT(index) : 0;
    if (error->earlier.file != our_header(build)) {
        Diagnostic mismatch = *error;
        mismatch.message = name;
        APPEND(build->mismatches, build->mismatch_count, mismatch);
    }
    outline_declaration(build_outline(build, error->earlier.file), earlier, &start, &end);
    replace(build, error->earlier.file, start, end,
            definition ? outline_words(outline, definition->start, definition->head_end) : "");
    return true;
}

typedef enum { STRICT_C, ADD_OUR_HEADER, GUARD_HEADER, REPLACE_HEADER, ATTEMPT_COUNT } Attempt;

static bool says(const Diagnostic *error, const char *words) {
    return strstr(error->message, words) != NULL;
}

/* The flags that the attempt adds, or else the file that it rewrites. Neither, if it cannot help.
 */
static Strings plan_attempt(const Build *build, Attempt attempt, const Diagnostic *error,
                            const SourceFile **file, Text *text) {
    bool is_clash = says(error, "redeclar") || says(error, "redefinition") ||
                    says(error, "conflicting") || says(error, "follows non-static");
    bool is_unknown = says(error, "unknown type") || says(error, "undeclared");
    if (attempt == STRICT_C && is_clash) { /* GNU C has functions called index and y1 */
        return strings_split("-std=c17", " ");
    }
    if (attempt == ADD_OUR_HEADER && (is_unknown || is_clash) && !their_header(build)) {
        const char *usual =
            " stdbool.h -include stdint.h -include stdio.h -include stdlib.h "
            "-include string.h -include"; /* what the lost header may have included */
        return strings_split(
            format("-include%s %s", build->lacks_header ? usual : "", our_header(build)->name),
            " ");
    }
    if (attempt == GUARD_HEADER && is_clash && error->place.file->is_header) {
        *file = error->place.file;
        text_add(text, "%s\n#pragma once\n", build_outline(build, *file)->text);
    }
    /* A prototype without its semicolon is blamed on whatever follows the #include. */
    if (attempt == REPLACE_HEADER && their_header(build) &&
        !equal(their_header(build)->outline.text, our_header(build)->outline.text)) {
        *file = their_header(build);
        text_add(text, "%s", our_header(build)->outline.text);
    }
    return (Strings){0};
}

/* Changes to the whole compile, each kept only if it leaves fewer errors. */
static bool mend_by_trying(Build *build, Unit *unit, const Compiled *failed) {
    for (Attempt attempt = 0; attempt < ATTEMPT_COUNT; attempt++) {
        const SourceFile *file = NULL;
        Text text = {0}, before = {0};
        Strings flags = plan_attempt(build, attempt, failed->first_error, &file, &text);
        if ((unit->attempts_made & 1U << attempt) || (flags.count == 0 && file == NULL)) {
            continue;
        }
        unit->attempts_made |= 1U << attempt;
        size_t flag_count = unit->flags.count;
        for (size_t i = 0; i < flags.count; i++) {
            strings_add(&unit->flags, flags.items[i]);
        }
        if (file) {
            text_add(&before, "%s", build_outline(build, file)->text);
            build_edit(build, file, text);
        }
        Compiled tried = build_compile(build, unit);
        bool is_better =
            tried.worked || (tried.first_error && tried.error_count < failed->error_count);
        if (is_better && attempt == REPLACE_HEADER) {
            const Diagnostic *error = failed->first_error;
            strings_add(&build->notes, format("%s does not compile, so the assignment's header was "
                                              "used instead. The first error was at %s:%d: %s",
                                              file->name, error->place.file->name,
                                              error->place.line, error->message));
        }
        if (is_better) {
            build->edit_count++;
            return true;
        }
        unit->flags.count = flag_count;
        if (file) {
            build_edit(build, file, before);
        }
    }
    return false;
}

/* A function that never closes makes the compiler complain of a later one. */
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
        if (definition->is_unclosed && !memmem(body, size, "#el", 3) && !has_nested_function) {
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
    replace(build, error->place.file, keeps_head ? definition->head_end : definition->start,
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
    const Token *directive = directive_around(outline, offset);
    size_t start, end;
    outline_declaration(outline, next ? next->start : offset, &start, &end);
    if (directive) {
        start = directive->at, end = directive->at + directive->size;
    } else if (is_first_try && (next || (says(error, "expected") && says(error, "';'")))) {
        replace(build, file, next ? next->start : offset, next ? next->start : offset, ";");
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
    replace(build, file, start, end, "");
    return true;
}

bool repair(Build *build, Unit *unit, const Compiled *failed) {
    const Diagnostic *error = failed->first_error;
    if (mend_include(build, error) || mend_declaration(build, unit, error) ||
        mend_by_trying(build, unit, failed)) {
        return true;
    }
    const Outline *outline = build_outline(build, error->place.file);
    size_t offset = offset_of(build, error->place, error->column);
    const Definition *definition = unclosed_before(outline, offset);
    definition = definition ? definition : outline_around(outline, offset);
    if (definition == NULL ||
        (directive_around(outline, offset) && is_known_line(build, error->place))) {
        return cut_outside_functions(build, error, offset, NULL);
    }
    if (offset < definition->head_end && follows_open_declaration(outline, definition)) {
        return cut_outside_functions(build, error, offset, definition);
    }
    cut_function(build, definition, error, offset);
    return true;
}

bool mark_open_ends(Build *build, const Compiled *compiled) {
    static const char MARK[] =
        "{ extern void tttgrade_fell_off(const char *); tttgrade_fell_off(__func__); }";
    bool is_marked = false;
    for (size_t i = compiled->count; i-- > 0;) { /* from the last, so that no column moves */
        const Diagnostic *warning = &compiled->diagnostics[i];
        if (!says(warning, "-Wreturn-type")) {
            continue;
        }
        const Outline *outline = build_outline(build, warning->place.file);
        size_t offset = offset_of(build, warning->place, warning->column);
        const Definition *definition = outline_around(outline, offset);
        if (definition && offset == definition->end - 1 && outline->text[offset] == '}' &&
            function_index(build->assignment, definition->name) >= 0) {
            replace(build, warning->place.file, offset, offset, MARK);
            is_marked = true;
        }
    }
    return is_marked;
}
