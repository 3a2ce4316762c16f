/* The state of one build: the copy of the student's files that it edits, and the command that
 * compiles one .c file of that copy into an object. */
#include "run/run.h"
#include "submission/internal.h"

#include <ctype.h>
#include <string.h>

/* Each edit keeps a new text and its tokens. This allows hundreds of edits to a file of the usual
 * size, and a few to one of a megabyte. */
enum { MOST_EDITED_BYTES = 120 << 20 };

/* No file of a student's is there, since hidden folders are not read. */
#define GIVEN_FOLDER ".given/"

int graded_index(const Build *build, const char *name) {
    int index = spec_function_index(build->assignment, name);
    return index < (int)build->graded.count ? index : -1;
}

const SourceFile *given_header(const Build *build) {
    return &build->files.files.items[build->files.files.count - 1];
}

bool is_given_file(const SourceFile *file) {
    return starts_with(file->name, GIVEN_FOLDER);
}

bool is_unit(const Build *build, const SourceFile *file) {
    for (size_t i = 0; i < build->unit_count; i++) {
        if (build->units[i].file == file) {
            return true;
        }
    }
    return false;
}

const Outline *build_outline(const Build *build, const SourceFile *file) {
    return &build->current[file - build->files.files.items];
}

size_t offset_of(const Build *build, const Diagnostic *diagnostic) {
    Place place = diagnostic->place;
    return outline_offset(build_outline(build, place.file), place.line, diagnostic->column);
}

const Definition *function_around(const Build *build, const Diagnostic *diagnostic) {
    const Outline *outline = build_outline(build, diagnostic->place.file);
    return outline_around(outline, offset_of(build, diagnostic));
}

const CompileError *compile_error_of(const Build *build, const char *name) {
    FOR_EACH (const CompileError *error, build->compile_errors) {
        if (error->function && equal(error->function, name)) {
            return error;
        }
    }
    return NULL;
}

Place compile_error_place(const CompileError *error) {
    return error->repairs.count > 0 ? error->repairs.items[0].place : error->error.place;
}

/* ---- Editing ---- */

Outline *build_snapshot(const Build *build) {
    size_t size = build->files.files.count * sizeof(Outline);
    return memcpy(allocate(size), build->current, size);
}

const char *source_folder(const char *folder) {
    return format("%s/source", folder);
}

void build_write_source(const char *folder, const SourceFile *file, const char *text, size_t size) {
    workspace_write(format("%s/%s", source_folder(folder), file->name), text, size);
}

void build_write_sources(const Build *build, const char *folder, const Outline *texts) {
    for (size_t i = 0; i < build->files.files.count; i++) {
        build_write_source(folder, &build->files.files.items[i], texts[i].text, texts[i].size);
    }
}

bool build_has_too_many_edits(const Build *build) {
    return build->edited_bytes > MOST_EDITED_BYTES;
}

void build_replace(Build *build, const SourceFile *file, size_t start, size_t end,
                   const char *replacement) {
    if (build_has_too_many_edits(build)) {
        return;
    }
    Outline *current = &build->current[file - build->files.files.items];
    Text text = outline_replace(current, start, end, replacement);
    *current = outline_of(text_string(&text), text.size);
    build->edit_count++;
    build->edited_bytes += 2 * current->size + current->token_count * sizeof(Token);
    build_write_source(build->folder, file, current->text, current->size);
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

/* A student may hand in only the file that they edited, so all the others are at hand. */
static void add_given_files(SourceFiles *files, const AssignmentSpec *assignment) {
    const char *header_name = format("%s.h", assignment->name);
    SourceFiles stubs = stub_files(assignment);
    FOR_EACH (SourceFile *file, stubs) {
        if (!equal(file->name, format("%s.c", assignment->name)) &&
            !equal(file->name, header_name) && !equal(file->name, "main.c")) {
            file->name = format(GIVEN_FOLDER "%s", file->name);
            LIST_ADD(*files, *file);
        }
    }
    Text header = stub_text(assignment, "h");
    LIST_ADD(*files, (SourceFile){format(GIVEN_FOLDER "%s", header_name),
                                  outline_of(header.bytes, header.size), .is_header = true});
}

Build *build_begin(const Submission *submission, const AssignmentSpec *assignment,
                   const char *folder) {
    Build *build = allocate(sizeof *build);
    *build =
        (Build){assignment, spec_code_names(assignment), folder, .files.folder = submission->folder,
                .units = allocate(MOST_UNITS * sizeof(Unit))};
    SourceFiles *files = &build->files.files;
    FOR_EACH (const SourceFile *file, submission->files) {
        LIST_ADD(*files, *file);
    }
    add_given_files(files, assignment);

    build->current = allocate(files->count * sizeof *build->current);
    for (size_t i = 0; i < files->count; i++) {
        build->current[i] = without_line_directives(&files->items[i].outline);
    }
    remove_tree(workspace_path(folder));
    build_write_sources(build, folder, build->current);
    return build;
}

/* ---- Compiling a unit ---- */

const char *unit_object_name(const Build *build, const Unit *unit, Checker checker) {
    const char *kind = checker == CHECKER_SANITIZERS ? "sanitizers" : "native";
    return format("%td-%s.o", unit->file - build->files.files.items, kind);
}

const char *build_object(const Build *build, const Unit *unit, Checker checker) {
    return workspace_path(format("%s/%s", build->folder, unit_object_name(build, unit, checker)));
}

/* Each folder that has a header. The assignment's own header is on the path only if there is no
 * other. Otherwise a fix-up decides on it, after looking for a renamed copy of the student's. */
Strings header_folders(const Build *build) {
    Strings flags = {0};
    strings_add(&flags, "-iquote.");
    FOR_EACH (const SourceFile *file, build->files.files) {
        const char *flag = format("-iquote./%s", folder_of(file->name));
        bool is_wanted = is_given_file(file) ? flags.count == 1 : !file->is_test;
        if (file->is_header && is_wanted && !strings_contain(&flags, flag)) {
            strings_add(&flags, flag);
        }
    }
    return flags;
}

/* The compiler works out a call such as abs(2) by itself, and <ctype.h> has macros for its
 * functions. Such a call must stay a call if it is forbidden, or if the student writes it. */
static void keep_calls(const AssignmentSpec *assignment, Strings *flags) {
    if (assignment->restrictions.forbids_all_calls) {
        add_words(flags, "-fno-builtin -D__NO_CTYPE");
        return;
    }
    Strings names = {0};
    if (assignment->restrictions.forbidden_calls != NULL) {
        add_words(&names, assignment->restrictions.forbidden_calls);
    }
    strings_add_all(&names, library_named_functions(assignment));
    FOR_EACH (const char *name, names) {
        strings_add(flags, format("-fno-builtin-%s", name));
    }
    if (names.count > 0) {
        strings_add(flags, "-D__NO_CTYPE");
    }
}

Strings unit_arguments(const Build *build, const Unit *unit, Checker checker, const char *more) {
    Strings arguments = compiler_flags("student");
    strings_add_all(&arguments, header_folders(build));
    keep_calls(build->assignment, &arguments);
    strings_add_all(&arguments, unit->flags);
    if (checker == CHECKER_SANITIZERS) {
        strings_add_all(&arguments, compiler_flags("sanitizers"));
    }
    add_words(&arguments,
              format("%s -c -o ../%s -x c", more, unit_object_name(build, unit, checker)));
    strings_add(&arguments, format("./%s", unit->file->name));
    return arguments;
}

Compiled unit_compile(const Build *build, const Unit *unit, Checker checker) {
    Strings arguments = unit_arguments(build, unit, checker, "");
    return compiler_run(source_folder(build->folder), &arguments, &build->files);
}

Compiling unit_start(const Build *build, const Unit *unit, Checker checker, const char *folder,
                     const char *more) {
    Strings arguments = unit_arguments(build, unit, checker, more);
    return compiler_start(source_folder(folder), &arguments, &build->files, ONE_OF_TWO);
}
