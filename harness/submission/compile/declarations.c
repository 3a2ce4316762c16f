#include "submission/compile/declarations.h"

#include <string.h>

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

bool follow_definition(Build *build, Unit *unit, const Diagnostic *error) {
    const char *name = quoted_in(error->message, 0);
    if (!starts_with(error->message, "conflicting types") || !error->earlier.file || !name) {
        return false;
    }
    int index = spec_function_index(build->assignment, name);
    size_t earlier = build_offset(build, error->earlier, error->earlier_column);
    if (index < 0 || outline_around(build_outline(build, error->earlier.file), earlier)) {
        return false;
    }
    const Outline *outline = build_outline(build, error->place.file);
    const Definition *definition =
        outline_around(outline, build_offset(build, error->place, error->column));
    const char *head = NULL; /* stays NULL if the conflict is between two declarations */
    if (definition != NULL) {
        if (!equal(definition->name, name) || set_has(unit->redeclared, (size_t)index)) {
            return false;
        }
        unit->redeclared |= FUNCTION_BIT(index);
        head = outline_words(outline, definition->start, definition->head_end);
    }

    if (error->earlier.file != given_header(build)) {
        Diagnostic mismatch = *error;
        mismatch.message = name;
        LIST_ADD(build->mismatches, mismatch);
    }
    replace_declaration(build, error->earlier.file, earlier, "");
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

void move_aside(Build *build, const SourceFile *file, const char *name, const char *head) {
    const Definition *definition = outline_find(build_outline(build, file), name);
    size_t name_end = definition->name_at + strlen(name);
    build_replace(build, file, name_end, name_end, AS_WRITTEN);
    build_replace(build, file, definition->start, definition->start, format("%s; ", head));
    for (size_t i = 0; i < build->files.files.count; i++) {
        replace_prototypes(build, &build->files.files.items[i], name, head);
    }
}

/* The index of the name that the words after a `static` lead up to, as in `static char *name(`. */
static size_t name_after_static(const Outline *outline, size_t index) {
    for (size_t next = index + 1; next < outline->token_count; next++) {
        bool continues_head =
            outline->tokens[next].kind == TOKEN_WORD || outline_token_is(outline, next, "*");
        if (!continues_head || outline_token_is(outline, next, "static")) {
            return next - 1;
        }
    }
    return index;
}

void expose_static(Build *build, const SourceFile *file, FunctionSet functions) {
    Outline outline = *build_outline(build, file);
    Strings names = spec_function_names(build->assignment, functions);
    for (size_t i = outline.token_count; i > 0; i--) { /* from the last, so that no offset moves */
        if (names.count == 0 || !outline_token_is(&outline, i - 1, "static")) {
            continue;
        }
        size_t name = name_after_static(&outline, i - 1);
        if (outline_token_is(&outline, name + 1, "(") &&
            strings_contain(&names, outline_token_text(&outline, name))) {
            size_t at = outline.tokens[i - 1].at;
            build_replace(build, file, at, at + strlen("static"), "extern");
        }
    }
}

void drop_repeated_functions(Build *build, Unit *unit) {
    const SourceFile *file = unit->file;
    for (size_t i = 0; i < build->assignment->function_count; i++) {
        const char *name = build->assignment->functions[i].name;
        const Definition *again = outline_find(build_outline(build, file), name);
        bool is_taken = program_find(&build->program, name) || compile_error_of(build, name);
        if (again != NULL && !again->is_static && is_taken) {
            build_replace(build, file, again->head_end, again->end, ";");
            unit->repeats_functions = true;
        }
    }
}

bool rename_clashing_names(const Build *build, Unit *unit, const char *object) {
    if (build->unit_count == 1) {
        return false;
    }
    Strings graded = spec_all_function_names(build->assignment);
    Program own = {0};
    program_add(&own, object);
    size_t flags_before = unit->flags.count;
    FOR_EACH (const Node *node, own.nodes) {
        if (!node->is_global || node->kind == NODE_OUTSIDE || equal(node->name, "main") ||
            strings_contain(&graded, node->name)) {
            continue;
        }
        const Node *earlier = program_find(&build->program, node->name);
        if (earlier != NULL &&
            program_hash(&build->program, earlier, &graded) != program_hash(&own, node, &graded)) {
            strings_add(&unit->flags,
                        format("-D%s=%s_%zu", node->name, node->name, build->unit_count));
        }
    }
    return unit->flags.count > flags_before;
}
