#include "submission/compile/headers.h"

#include "base/base.h"

#include <string.h>
#include <strings.h>

/* The last header of the student's that declares the assignment's functions, or NULL. One name
 * could be chance, unless the assignment has no more. */
static const SourceFile *students_header(const Build *build) {
    size_t fewest = build->assignment->function_count > 1 ? 2 : 1;
    const SourceFile *found = NULL;
    for (const SourceFile *file = build->files.files.items; file < given_header(build); file++) {
        if (file->is_header && !file->is_test && !is_given_file(file) &&
            functions_mentioned(file, build->assignment) >= fewest) {
            found = file;
        }
    }
    return found;
}

/* "base3-1.h" and "Base3 (2).h" are what downloads make of "base3.h". */
static bool is_copy_of(const char *name, const char *wanted) {
    const char *ending = strrchr(wanted, '.');
    if (ending == NULL || ending == wanted) {
        return false;
    }
    size_t stem_size = (size_t)(ending - wanted);
    if (strncasecmp(name, wanted, stem_size) != 0) {
        return false;
    }
    const char *rest = name + stem_size;
    if (strspn(rest, "- (") > 0) {
        rest += strspn(rest, "- ()0123456789");
    }
    return strcasecmp(rest, ending) == 0;
}

static const SourceFile *find_copy(const Build *build, const char *wanted,
                                   const SourceFile *including) {
    const SourceFile *found = NULL;
    for (const SourceFile *file = build->files.files.items; file < given_header(build); file++) {
        bool is_second_best = found != NULL && is_given_file(file);
        if (file != including && !is_second_best && is_copy_of(base_name(file->name), wanted)) {
            found = file;
        }
    }
    return found;
}

/* The header to use for one that was not handed in. The student gets a note. */
static const SourceFile *substitute_for(Build *build, const char *wanted,
                                        const SourceFile *including) {
    const SourceFile *header = students_header(build);
    const char *description;
    if (header != NULL && !including->is_header) {
        description = header->name;
    } else {
        header = given_header(build);
        description = "the assignment's header";
    }
    build->lacks_header = true;
    strings_add(&build->notes, format("%s was not handed in, so %s stands in for it.",
                                      printable_lines(wanted), description));
    return header;
}

/* The last part of a path that may have been written on Windows. */
static const char *file_name_in(const char *path) {
    const char *name = base_name(path);
    const char *backslash = strrchr(name, '\\');
    return backslash ? backslash + 1 : name;
}

bool redirect_include(Build *build, const Diagnostic *error) {
    const SourceFile *including = error->place.file;
    const Outline *outline = build_outline(build, including);
    const Token *line =
        outline_directive_at(outline, build_offset(build, error->place, error->column));
    if (line == NULL || !says_any(error, "No such file|not found|Permission denied")) {
        return false;
    }
    const char *text = line->text;
    Strings parts = strings_split(text, "\"<>");
    if (parts.count < 2) {
        return false;
    }
    const char *path = parts.items[1];
    if (path[0] == '/' || submission_file(&build->files, path) == given_header(build)) {
        return false;
    }

    const char *wanted = file_name_in(path);
    bool has_angle_brackets = text[strlen(parts.items[0])] == '<';
    bool is_system = has_angle_brackets && !equal(wanted, base_name(given_header(build)->name));
    const SourceFile *found = find_copy(build, wanted, including);
    if (found == NULL && ends_with(wanted, ".h") && !is_system) {
        found = substitute_for(build, wanted, including);
    }
    if (found == NULL || (equal(path, found->name) && !has_angle_brackets)) {
        return false;
    }
    build_replace(build, including, line->at, line->at + line->size,
                  format("#include \"%s\"", found->name));
    return true;
}

bool include_given_header(Build *build, Unit *unit, const Diagnostic *error) {
    static const char USUAL_HEADERS[] = "-include stdbool.h -include stdint.h -include stdio.h "
                                        "-include stdlib.h -include string.h";
    if (students_header(build) ||
        !(is_clash(error) || says_any(error, "unknown type|undeclared"))) {
        return false;
    }
    if (build->lacks_header) { /* the lost header may have included these */
        strings_add_all(&unit->flags, strings_split(USUAL_HEADERS, " "));
    }
    strings_add(&unit->flags, "-include");
    strings_add(&unit->flags, given_header(build)->name);
    return true;
}

bool guard_header(Build *build, Unit *unit, const Diagnostic *error) {
    (void)unit;
    const SourceFile *header = error->place.file;
    if (!is_clash(error) || !header->is_header) {
        return false;
    }
    Text text = {0};
    text_add(&text, "%s\n#pragma once\n", build_outline(build, header)->text);
    build_edit(build, header, text);
    return true;
}

static bool ends_open_prototype(const Outline *outline, size_t index) {
    const Token *token = &outline->tokens[index];
    if (!outline_token_is(outline, index, ")") || outline_around(outline, token->at)) {
        return false;
    }
    if (index + 1 == outline->token_count) {
        return true;
    }
    const Token *next = token + 1;
    return next->line > token->line && next->kind != TOKEN_SIGN;
}

static void close_prototypes_in(Build *build, const SourceFile *header) {
    Outline outline = *build_outline(build, header);
    for (size_t i = outline.token_count; i > 0; i--) { /* from the last, so that no offset moves */
        if (!ends_open_prototype(&outline, i - 1)) {
            continue;
        }
        size_t end = outline_token_end(&outline, i - 1);
        build_replace(build, header, end, end, ";");
        Diagnostic error = {.place = {header, outline.tokens[i - 1].line},
                            .is_error = true,
                            .message = "expected ';' after the declaration"};
        CompileError closed = {.error = error};
        LIST_ADD(closed.repairs,
                 (Repair){"missing-semicolon", "A declaration must end with a semicolon.",
                          error.place, 0});
        LIST_ADD(build->compile_errors, closed);
    }
}

bool close_prototypes(Build *build, Unit *unit, const Diagnostic *error) {
    (void)unit;
    (void)error;
    size_t errors_before = build->compile_errors.count;
    for (const SourceFile *file = build->files.files.items; file < given_header(build); file++) {
        if (file->is_header && !file->is_test) {
            close_prototypes_in(build, file);
        }
    }
    return build->compile_errors.count > errors_before;
}
