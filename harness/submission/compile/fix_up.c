/* Gets past errors that are no fault of the function they show in: a header that was not handed in
 * or is broken, a name that the C library uses too, another function's changed type, or something
 * that only some compilers refuse.
 *
 * A few fix-ups are sure to be right. The others are tried: a change is kept only if it leaves
 * fewer errors, and is otherwise undone. Each returns false, with nothing changed, if it cannot
 * help with the error. */
#include "submission/internal.h"

#include <string.h>
#include <strings.h>

/* ---- Headers ---- */

/* The last header of the student's that declares the assignment's functions, or NULL. One name
 * could be chance, unless the assignment has no more. */
static const SourceFile *students_header(const Build *build) {
    size_t fewest = spec_main_index(build->assignment) > 1 ? 2 : 1;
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
    const SourceFile *own = including->is_header ? NULL : students_header(build);
    build->lacks_header = true;
    strings_add(&build->notes,
                format("%s was not handed in, so %s stands in for it.", printable_lines(wanted),
                       own ? own->name : "the assignment's header"));
    return own ? own : given_header(build);
}

/* Points an #include that finds nothing at a renamed copy, or at the assignment's own header. */
static bool redirect_include(Build *build, const Diagnostic *error) {
    const SourceFile *including = error->place.file;
    const Token *line =
        outline_directive_at(build_outline(build, including), offset_of(build, error));
    if (line == NULL || !says_any(error, "No such file|not found|Permission denied")) {
        return false;
    }
    Strings parts = strings_split(line->text, "\"<>");
    if (parts.count < 2) {
        return false;
    }
    const char *path = parts.items[1];
    if (path[0] == '/' || source_file_at(build->files.files, path) == given_header(build)) {
        return false;
    }

    /* The path may have been written on Windows. */
    const char *backslash = strrchr(base_name(path), '\\');
    const char *wanted = backslash ? backslash + 1 : base_name(path);
    bool has_angle_brackets = line->text[strlen(parts.items[0])] == '<';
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

/* For a submission that has no header, and does not include one. */
static bool include_given_header(const Build *build, Unit *unit, const Diagnostic *error) {
    if (students_header(build) ||
        !(is_clash(error) || says_any(error, "unknown type|undeclared"))) {
        return false;
    }
    if (build->lacks_header) { /* the lost header may have included these */
        add_words(&unit->flags, "-include stdbool.h -include stdint.h -include stdio.h "
                                "-include stdlib.h -include string.h");
    }
    strings_add(&unit->flags, "-include");
    strings_add(&unit->flags, given_header(build)->name);
    return true;
}

/* For a header that has no include guard, and is included twice. */
static bool guard_header(Build *build, const Diagnostic *error) {
    const SourceFile *header = error->place.file;
    if (!is_clash(error) || !header->is_header) {
        return false;
    }
    const Outline *outline = build_outline(build, header);
    /* At the end, so that no line moves. */
    build_replace(build, header, strlen(outline->text), outline->size, "\n#pragma once\n");
    return true;
}

static bool ends_open_prototype(const Outline *outline, size_t index) {
    const Token *token = &outline->tokens[index];
    if (!outline_token_is(outline, index, ")") || outline_around(outline, token->at)) {
        return false;
    }
    const Token *next = token + 1;
    return index + 1 == outline->token_count ||
           (next->line > token->line && next->kind != TOKEN_SIGN);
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

/* For a prototype without its semicolon, which is blamed on whatever follows the #include. */
static bool close_prototypes(Build *build) {
    size_t errors_before = build->compile_errors.count;
    for (const SourceFile *file = build->files.files.items; file < given_header(build); file++) {
        if (file->is_header && !file->is_test) {
            close_prototypes_in(build, file);
        }
    }
    return build->compile_errors.count > errors_before;
}

/* ---- A function that the student declares in another way ---- */

/* Declares a function just before its first use, where the types that it names are known. */
static void declare_before_first_use(Build *build, const SourceFile *file, const char *name,
                                     const char *head) {
    const Outline *outline = build_outline(build, file);
    FOR_EACH (const Definition *user, outline->definitions) {
        if (outline_word_in(outline, user, name)) {
            build_replace(build, file, user->start, user->start, format("%s; ", head));
            return;
        }
    }
}

static void replace_declaration(Build *build, const SourceFile *file, size_t offset,
                                const char *replacement) {
    size_t start;
    size_t end;
    outline_declaration(build_outline(build, file), offset, &start, &end);
    build_replace(build, file, start, end, replacement);
}

/* The header says `char get_move` and the file `int get_move`: the definition is what counts. */
static bool follow_definition(Build *build, Unit *unit, const Diagnostic *error) {
    const char *name = quoted_in(error->message, 0);
    if (!starts_with(error->message, "conflicting types") || !error->earlier.file || !name) {
        return false;
    }
    int index = graded_index(build, name);
    Diagnostic earlier = {.place = error->earlier, .column = error->earlier_column};
    if (index < 0 || function_around(build, &earlier)) {
        return false;
    }
    const Definition *definition = function_around(build, error);
    const char *head = NULL; /* stays NULL if the conflict is between two declarations */
    if (definition != NULL) {
        if (!equal(definition->name, name) || set_has(unit->redeclared, (size_t)index)) {
            return false;
        }
        unit->redeclared |= FUNCTION_BIT(index);
        head = head_of(build_outline(build, error->place.file), definition);
    }

    if (error->earlier.file != given_header(build)) {
        Diagnostic mismatch = *error;
        mismatch.message = name;
        LIST_ADD(build->mismatches, mismatch);
    }
    replace_declaration(build, error->earlier.file, offset_of(build, &earlier), "");
    if (head != NULL) {
        declare_before_first_use(build, error->place.file, name, head);
    }
    return true;
}

static void replace_prototypes(Build *build, const SourceFile *file, const char *name,
                               const char *head) {
    Outline outline = *build_outline(build, file);
    for (size_t i = outline.token_count; i > 0; i--) { /* from the last, so that no offset moves */
        size_t at = outline.tokens[i - 1].at;
        if (outline_token_is(&outline, i - 1, name) && outline_token_is(&outline, i, "(") &&
            !outline_around(&outline, at)) {
            replace_declaration(build, file, at, head);
        }
    }
}

/* Renames the function's definition in that file (see AS_WRITTEN), and makes each declaration of it
 * `head`, so that callers which follow the contract compile. */
static void move_aside(Build *build, const SourceFile *file, const char *name, const char *head) {
    const Definition *definition = outline_find(build_outline(build, file), name);
    size_t name_end = definition->name_at + strlen(name);
    build_replace(build, file, name_end, name_end, AS_WRITTEN);
    build_replace(build, file, definition->start, definition->start, format("%s; ", head));
    FOR_EACH (const SourceFile *other, build->files.files) {
        replace_prototypes(build, other, name, head);
    }
}

/* The head that the stub has for one of the assignment's functions, if the caller calls it and the
 * same file defines it with another head. Otherwise NULL. */
static const char *head_to_restore(const Outline *outline, const Outline *stubs,
                                   const Definition *caller, const char *name) {
    const Definition *callee = outline_find(outline, name);
    const Definition *stub = outline_find(stubs, name);
    if (!callee || !stub || callee == caller || !outline_word_in(outline, caller, name)) {
        return NULL;
    }
    const char *head = head_of(stubs, stub);
    return equal(head, head_of(outline, callee)) ? NULL : head;
}

/* ---- Labels ---- */

/* Whether the colon at that index ends `case ...:`, `default:` or a label for goto. */
static bool ends_label(const Outline *outline, size_t colon) {
    if (!outline_token_is(outline, colon, ":")) {
        return false;
    }
    size_t first = colon;
    while (first > 0 && !outline_token_is_any(outline, first - 1, "; { } :")) {
        first--;
    }
    bool is_one_word = first + 1 == colon && outline_token_is_word(outline, first);
    return outline_token_is(outline, first, "case") ||
           (is_one_word && !outline_token_is(outline, first, "else"));
}

/* A declaration or a } may follow a label since gcc 11, but only since clang 18. An empty statement
 * between them suits every compiler. */
static bool end_label(Build *build, const Diagnostic *error) {
    const Outline *outline = build_outline(build, error->place.file);
    size_t token = outline_token_from(outline, offset_of(build, error));
    if (!outline_token_is(outline, token, ":")) {
        token--;
    }
    bool may_be_refused =
        outline_token_is(outline, token + 1, "}") || outline_token_is_word(outline, token + 1);
    if (!says_any(error, "expected expression|expected statement|label at end|a label can only") ||
        !may_be_refused || !ends_label(outline, token)) {
        return false;
    }
    size_t end = outline_token_end(outline, token);
    build_replace(build, error->place.file, end, end, ";");
    return true;
}

/* ---- Trying a change ---- */

/* What it takes to undo a change. */
typedef struct {
    const Outline *texts;
    size_t flag_count;
    size_t compile_error_count;
} Checkpoint;

static Checkpoint checkpoint_of(const Build *build, const Unit *unit) {
    return (Checkpoint){build_snapshot(build), unit->flags.count, build->compile_errors.count};
}

static bool keep_if_better(Build *build, Unit *unit, Checkpoint before, const Compiled *failed) {
    Compiled tried = unit_compile(build, unit, CHECKER_NATIVE);
    if (tried.worked || (tried.first_error && tried.error_count < failed->error_count)) {
        build->edit_count++; /* new flags make the objects stale, as an edit does */
        return true;
    }
    for (size_t i = 0; i < build->files.files.count; i++) {
        const Outline *text = &before.texts[i];
        if (build->current[i].text != text->text) {
            build->current[i] = *text;
            build_write_source(build->folder, &build->files.files.items[i], text->text, text->size);
        }
    }
    unit->flags.count = before.flag_count;
    build->compile_errors.count = before.compile_error_count;
    return false;
}

/* A function that calls another as the contract says must not pay for that one's wrong head. */
static bool move_callee_aside(Build *build, Unit *unit, const Compiled *failed) {
    const SourceFile *file = failed->first_error->place.file;
    Outline outline = *build_outline(build, file);
    const Definition *caller = function_around(build, failed->first_error);
    if (caller == NULL) {
        return false;
    }
    Text text = stub_text(build->assignment, "c");
    Outline stubs = outline_of(text.bytes, text.size);
    for (size_t i = 0; i < build->graded.count; i++) {
        const char *name = build->graded.items[i];
        const char *head = head_to_restore(&outline, &stubs, caller, name);
        if (head == NULL || set_has(unit->moved_aside, i)) {
            continue;
        }
        unit->moved_aside |= FUNCTION_BIT(i);
        Checkpoint before = checkpoint_of(build, unit);
        move_aside(build, file, name, head);
        if (keep_if_better(build, unit, before, failed)) {
            return true;
        }
    }
    return false;
}

static bool add_flags_for_clash(Unit *unit, const Diagnostic *error, const char *flags) {
    if (!is_clash(error)) {
        return false;
    }
    add_words(&unit->flags, flags);
    return true;
}

/* The changes that are tried once for each unit, in this order. */
typedef enum { POSIX_C, PLAIN_C, GIVEN_HEADER, INCLUDE_GUARD, CLOSED_PROTOTYPES } Trial;

static bool make_change(Build *build, Unit *unit, const Diagnostic *error, Trial trial) {
    switch (trial) {
    case POSIX_C: /* GNU C has functions called index and y1 */
        return add_flags_for_clash(unit, error, "-std=c17 -D_POSIX_C_SOURCE=200809L");
    case PLAIN_C: /* POSIX has one called getline */
        return add_flags_for_clash(unit, error, "-std=c17 -U_POSIX_C_SOURCE");
    case GIVEN_HEADER: return include_given_header(build, unit, error);
    case INCLUDE_GUARD: return guard_header(build, error);
    default: return close_prototypes(build);
    }
}

bool fix_up(Build *build, Unit *unit, const Compiled *failed) {
    const Diagnostic *error = failed->first_error;
    if (redirect_include(build, error) || follow_definition(build, unit, error) ||
        end_label(build, error)) {
        return true;
    }
    for (Trial trial = POSIX_C; trial <= CLOSED_PROTOTYPES; trial++) {
        unsigned bit = 1U << trial;
        Checkpoint before = checkpoint_of(build, unit);
        if ((unit->fix_ups_tried & bit) != 0 || !make_change(build, unit, error, trial)) {
            continue;
        }
        unit->fix_ups_tried |= bit;
        if (keep_if_better(build, unit, before, failed)) {
            return true;
        }
    }
    return move_callee_aside(build, unit, failed);
}
