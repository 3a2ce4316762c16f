#include "submission/compile/working_copy.h"

#include "base/base.h"
#include "run/run.h"

#include <ctype.h>
#include <string.h>

/* Each edit keeps a new text and its tokens. This allows hundreds of edits to a file of the usual
 * size, and a few to one of a megabyte. */
enum { MOST_EDITED_BYTES = 120 << 20 };

/* No file of a student's is there, since hidden folders are not read. */
#define GIVEN_FOLDER ".given/"

const SourceFile *given_header(const Build *build) {
    return &build->files.files.items[build->files.files.count - 1];
}

const Outline *build_outline(const Build *build, const SourceFile *file) {
    return &build->current[file - build->files.files.items];
}

size_t build_offset(const Build *build, Place place, int column) {
    return outline_offset(build_outline(build, place.file), place.line, column);
}

Outline *build_snapshot(const Build *build) {
    size_t size = build->files.files.count * sizeof(Outline);
    return memcpy(allocate(size), build->current, size);
}

void build_write_source(const char *folder, const SourceFile *file, const char *text, size_t size) {
    workspace_write(format("%s/source/%s", folder, file->name), text, size);
}

void build_write_sources(const Build *build, const char *folder, const Outline *texts) {
    for (size_t i = 0; i < build->files.files.count; i++) {
        build_write_source(folder, &build->files.files.items[i], texts[i].text, texts[i].size);
    }
}

bool build_has_too_many_edits(const Build *build) {
    return build->edited_bytes > MOST_EDITED_BYTES;
}

void build_edit(Build *build, const SourceFile *file, Text text) {
    if (build_has_too_many_edits(build)) {
        return;
    }
    Outline outline = outline_of(text_string(&text), text.size);
    build->current[file - build->files.files.items] = outline;
    build->edit_count++;
    build->edited_bytes += 2 * outline.size + outline.token_count * sizeof(Token);
    build_write_source(build->folder, file, outline.text, outline.size);
}

void build_replace(Build *build, const SourceFile *file, size_t start, size_t end,
                   const char *replacement) {
    if (!build_has_too_many_edits(build)) {
        const Outline *outline = build_outline(build, file);
        build_edit(build, file, outline_replace(outline, start, end, replacement));
    }
}

void build_add_error(Build *build, const Unit *unit, const Diagnostic *error,
                     const Definition *function) {
    CompileError added = {.error = *error, .texts = build_snapshot(build), .unit.file = unit->file};
    strings_add_all(&added.unit.flags, unit->flags);
    if (function != NULL) {
        added.function = function->name;
        added.place = (Place){error->place.file, function->line};
    }
    LIST_ADD(build->compile_errors, added);
}

const CompileError *compile_error_of(const Build *build, const char *name) {
    FOR_EACH (const CompileError *error, build->compile_errors) {
        if (error->function && equal(error->function, name)) {
            return error;
        }
    }
    return NULL;
}

static bool is_line_directive(const Outline *outline, const Token *token) {
    if (token->kind != TOKEN_DIRECTIVE) {
        return false;
    }
    const char *word = outline->text + token->at;
    word += strspn(word, "# \t");
    return starts_with(word, "line") || isdigit((unsigned char)*word);
}

/* #line would make the compiler point at other lines than the file's own. */
static Outline without_line_directives(const Outline *outline) {
    char *text = NULL;
    for (size_t i = 0; i < outline->token_count; i++) {
        const Token *token = &outline->tokens[i];
        if (!is_line_directive(outline, token)) {
            continue;
        }
        if (text == NULL) {
            text = copy_of(outline->text, outline->size);
        }
        memset(text + token->at, ' ', strcspn(text + token->at, "\n"));
    }
    return text ? outline_of(text, outline->size) : *outline;
}

bool is_given_file(const SourceFile *file) {
    return starts_with(file->name, GIVEN_FOLDER);
}

/* A student may hand in only the file that they edited, so all the others are at hand. */
static void add_given_files(Build *build) {
    const char *name = build->assignment->name;
    Submission stubs = stub_files(build->assignment);
    for (size_t i = 0; i < stubs.files.count; i++) {
        SourceFile file = stubs.files.items[i];
        if (!equal(file.name, format("%s.c", name)) && !equal(file.name, format("%s.h", name))) {
            file.name = format(GIVEN_FOLDER "%s", file.name);
            LIST_ADD(build->files.files, file);
        }
    }
    Text header = stub_text(build->assignment, "h");
    LIST_ADD(build->files.files,
             (SourceFile){format(GIVEN_FOLDER "%s.h", name), outline_of(header.bytes, header.size),
                          .is_header = true});
}

Build *build_begin(const Submission *submission, const AssignmentSpec *assignment,
                   const char *folder) {
    Build *build = allocate(sizeof *build);
    build->assignment = assignment;
    build->folder = folder;
    build->files.folder = submission->folder;
    for (size_t i = 0; i < submission->files.count; i++) {
        LIST_ADD(build->files.files, submission->files.items[i]);
    }
    add_given_files(build);

    build->current = allocate(build->files.files.count * sizeof *build->current);
    for (size_t i = 0; i < build->files.files.count; i++) {
        build->current[i] = without_line_directives(&build->files.files.items[i].outline);
    }
    remove_tree(workspace_path(folder));
    build_write_sources(build, folder, build->current);
    return build;
}

Place compile_error_place(const CompileError *error) {
    return error->repairs.count > 0 ? error->repairs.items[0].place : error->error.place;
}
