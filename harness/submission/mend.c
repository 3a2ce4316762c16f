/* Gets past errors that are no fault of the function they show in: a header that was not handed in
 * or is broken, a name that the C library uses too, another function's changed type. */
#include "submission/repair.h"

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
    const Token *line =
        outline_directive_at(outline, build_offset(build, error->place, error->column));
    if (line == NULL || !(says(error, "No such file") || says(error, "not found") ||
                          says(error, "Permission denied"))) {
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
    build_replace(build, error->place.file, line->at, line->at + line->size,
                  format("#include \"%s\"", found->name));
    return true;
}

/* The header says `char get_move` and the file `int get_move`: the definition is what counts. */
static bool mend_declaration(Build *build, Unit *unit, const Diagnostic *error) {
    const Outline *outline = build_outline(build, error->place.file);
    size_t offset = build_offset(build, error->place, error->column), start, end;
    const Definition *definition = outline_around(outline, offset);
    if (!starts_with(error->message, "conflicting types") || error->earlier.file == NULL) {
        return false;
    }
    const char *name = strings_split(error->message, "'").items[1];
    int index = name ? function_index(build->assignment, name) : -1;
    size_t earlier = build_offset(build, error->earlier, error->earlier_column);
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
    const char *head =
        definition ? outline_words(outline, definition->start, definition->head_end) : NULL;
    build_replace(build, error->earlier.file, start, end, "");

    /* Declared again just before its first use, where the types that it names are known. */
    outline = build_outline(build, error->place.file);
    for (size_t i = 0; head && i < outline->definition_count; i++) {
        const Definition *user = &outline->definitions[i];
        if (outline_word_in(outline, user, name)) {
            build_replace(build, error->place.file, user->start, user->start, format("%s; ", head));
            break;
        }
    }
    return true;
}

/* A change to the whole compile is kept only if it leaves fewer errors. */
typedef struct {
    Outline *outlines;
    size_t flag_count, breakage_count;
} Before;

static Before remember(const Build *build, const Unit *unit) {
    size_t size = build->files.count * sizeof(Outline);
    return (Before){memcpy(allocate(size), build->current, size), unit->flags.count,
                    build->breakage_count};
}

static bool keep_if_better(Build *build, Unit *unit, Before before, const Compiled *failed) {
    Compiled tried = build_compile(build, unit);
    if (tried.worked || (tried.first_error && tried.error_count < failed->error_count)) {
        build->edit_count++;
        return true;
    }
    for (size_t i = 0; i < build->files.count; i++) {
        if (build->current[i].text != before.outlines[i].text) {
            build_edit(build, &build->files.files[i],
                       outline_replace(&before.outlines[i], 0, 0, ""));
        }
    }
    unit->flags.count = before.flag_count;
    build->breakage_count = before.breakage_count;

    return false;
}

/* Each of these makes its change and returns true, if the change might help with that error. */
typedef bool Change(Build *build, Unit *unit, const Diagnostic *error);

static bool add_flags(Unit *unit, const char *flags) {
    strings_add_all(&unit->flags, strings_split(flags, " "));
    return true;
}

static bool is_clash(const Diagnostic *error) {
    return says(error, "redeclar") || says(error, "redefinition") || says(error, "conflicting") ||
           says(error, "follows non-static");
}

/* GNU C has functions called index and y1. */
static bool use_posix_c(Build *build, Unit *unit, const Diagnostic *error) {
    (void)build;
    return is_clash(error) && add_flags(unit, "-std=c17 -D_POSIX_C_SOURCE=200809L");
}

/* POSIX has one called getline. */
static bool use_plain_c(Build *build, Unit *unit, const Diagnostic *error) {
    (void)build;
    return is_clash(error) && add_flags(unit, "-std=c17 -U_POSIX_C_SOURCE");
}

static bool include_our_header(Build *build, Unit *unit, const Diagnostic *error) {
    if (their_header(build) ||
        !(is_clash(error) || says(error, "unknown type") || says(error, "undeclared"))) {
        return false;
    }
    if (build->lacks_header) { /* what the lost header may have included */
        add_flags(unit, "-include stdbool.h -include stdint.h -include stdio.h -include stdlib.h "
                        "-include string.h");
    }
    return add_flags(unit, format("-include %s", our_header(build)->name));
}

static bool guard_header(Build *build, Unit *unit, const Diagnostic *error) {
    (void)unit;
    if (!is_clash(error) || !error->place.file->is_header) {
        return false;
    }
    Text text = {0};
    text_add(&text, "%s\n#pragma once\n", build_outline(build, error->place.file)->text);
    build_edit(build, error->place.file, text);
    return true;
}

/* A prototype without its semicolon is blamed on whatever follows the #include. */
static bool close_prototypes(Build *build, Unit *unit, const Diagnostic *error) {
    (void)unit, (void)error;
    size_t before = build->breakage_count;
    for (const SourceFile *file = build->files.files; file < our_header(build); file++) {
        Outline o = *build_outline(build, file);
        for (size_t i = file->is_header ? o.token_count : 0; i-- > 0;) {
            const Token *token = &o.tokens[i];
            bool ends_line = i + 1 == o.token_count ||
                             (token[1].line > token->line && token[1].kind != TOKEN_SIGN);
            if (outline_token_is(&o, i, ")") && ends_line && !outline_around(&o, token->at)) {
                build_replace(build, file, token->at + 1, token->at + 1, ";");
                APPEND(build->breakages, build->breakage_count,
                       (Breakage){.error = {{file, token->line},
                                            .is_error = true,
                                            .message = "expected ';' after the declaration"}});
            }
        }
    }
    return build->breakage_count > before;
}

/* The definition gets another name, and the declarations become the contract's. */
static void move_aside(Build *build, const SourceFile *file, const char *name, const char *head) {
    const Definition *definition = outline_find(build_outline(build, file), name);
    size_t start = definition->start, name_end = definition->name_at + strlen(name), end;
    build_replace(build, file, name_end, name_end, AS_WRITTEN);
    build_replace(build, file, start, start, format("%s; ", head));
    for (file = build->files.files; file <= our_header(build); file++) {
        Outline outline = *build_outline(build, file);
        for (size_t i = outline.token_count; i-- > 0;) {
            if (outline_token_is(&outline, i, name) && outline_token_is(&outline, i + 1, "(") &&
                !outline_around(&outline, outline.tokens[i].at)) {
                outline_declaration(&outline, outline.tokens[i].at, &start, &end);
                build_replace(build, file, start, end, head);
            }
        }
    }
}

/* A function that calls another as the contract says must not pay for that one's wrong signature.
 */
static bool mend_call(Build *build, Unit *unit, const Compiled *failed) {
    const Diagnostic *error = failed->first_error;
    Text text = stub_text(build->assignment, "c");
    Outline stubs = outline_of(text.bytes, text.size);
    for (size_t i = 0; i < build->assignment->function_count; i++) {
        const char *name = build->assignment->functions[i].name;
        const Outline *outline = build_outline(build, error->place.file);
        const Definition *caller =
            outline_around(outline, build_offset(build, error->place, error->column));
        const Definition *callee = outline_find(outline, name), *stub = outline_find(&stubs, name);
        if (!caller || !callee || !stub || caller == callee ||
            (unit->moved_aside & FUNCTION_BIT(i)) || !outline_word_in(outline, caller, name)) {
            continue;
        }
        const char *head = outline_words(&stubs, stub->start, stub->head_end);
        if (!equal(head, outline_words(outline, callee->start, callee->head_end))) {
            unit->moved_aside |= FUNCTION_BIT(i);
            Before before = remember(build, unit);
            move_aside(build, error->place.file, name, head);
            if (keep_if_better(build, unit, before, failed)) {
                return true;
            }
        }
    }
    return false;
}

bool mend(Build *build, Unit *unit, const Compiled *failed) {
    static Change *const CHANGES[] = {use_posix_c, use_plain_c, include_our_header, guard_header,
                                      close_prototypes};
    if (mend_include(build, failed->first_error) ||
        mend_declaration(build, unit, failed->first_error)) {
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(CHANGES); i++) {
        Before before = remember(build, unit);
        if (!(unit->attempts_made & 1U << i) && CHANGES[i](build, unit, failed->first_error)) {
            unit->attempts_made |= 1U << i;
            if (keep_if_better(build, unit, before, failed)) {
                return true;
            }
        }
    }
    return mend_call(build, unit, failed);
}

void expose_static(Build *build, const SourceFile *file, FunctionSet functions) {
    const Outline outline = *build_outline(build, file);
    Strings names = function_names(build->assignment, functions);
    size_t keyword = SIZE_MAX; /* where the words being read have their `static` */
    for (size_t i = 0; i < outline.token_count; i++) {
        Token token = outline.tokens[i];
        if (outline_token_is(&outline, i, "static")) {
            keyword = token.at;
        } else if (token.kind != TOKEN_WORD && !outline_token_is(&outline, i, "*")) {
            keyword = SIZE_MAX;
        } else if (keyword != SIZE_MAX && outline_token_is(&outline, i + 1, "(") &&
                   strings_contain(&names, copy_of(outline.text + token.at, token.size))) {
            build_replace(build, file, keyword, keyword + strlen("static"), "extern");
        }
    }
}
