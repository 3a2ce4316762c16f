/* build_sources does the compiling, and leaves out what does not compile. This file decides whether
 * a program can be made from the rest, and says why if it cannot. */
#include "workbench/student_program.h"

#include "base/base.h"
#include "diagnose/diagnose.h"
#include "explain/explain.h"
#include "grading/grading.h"
#include "report/report.h"
#include "run/run.h"
#include "submission/submission.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MOST_PROBLEMS = 3, MOST_WARNINGS = 4 };

static bool is_for_another_assignment(const SourceFile *file, const AssignmentSpec *assignment) {
    for (size_t i = 0; i < spec_count(); i++) {
        bool includes_it = strstr(file->outline.text, format("\"%s.h\"", spec_at(i)->name));
        if (includes_it &&
            functions_mentioned(file, spec_at(i)) > functions_mentioned(file, assignment)) {
            return true;
        }
    }
    return false;
}

bool program_files_add(ProgramFiles *files, const SourceFile *file) {
    if (is_for_another_assignment(file, files->assignment)) {
        return false;
    }
    Sources more = {.notes = files->sources.notes};
    for (size_t i = 0; i < files->sources.count; i++) {
        if (files->sources.items[i] == file) {
            return true;
        }
        LIST_ADD(more, files->sources.items[i]);
    }
    LIST_ADD(more, file);
    files->sources = more;
    return true;
}

bool program_files_add_outside(ProgramFiles *files, const char *path, const char *name) {
    if (!exists(path) || is_folder(path)) {
        return false;
    }
    Submission outside = submission_read(path);
    if (outside.files.count == 0 || outside.files.items[0].is_header ||
        is_for_another_assignment(&outside.files.items[0], files->assignment)) {
        return false;
    }
    /* The sources point into the submission's array, which has to grow. */
    const SourceFile *old = files->submission.files.items;
    size_t count = files->submission.files.count;
    SourceFile *all = allocate((count + 1) * sizeof *all);
    memcpy(all, old, count * sizeof *all);
    all[count] = outside.files.items[0];
    all[count].name = name;
    Sources moved = {.notes = files->sources.notes};
    for (size_t i = 0; i < files->sources.count; i++) {
        LIST_ADD(moved, &all[files->sources.items[i] - old]);
    }
    LIST_ADD(moved, &all[count]);
    files->submission.files.items = all;
    files->submission.files.count = count + 1;
    files->sources = moved;
    return true;
}

const char *name_beside_functions(const ProgramFiles *files, const char *name) {
    return typed_path(folder_of(files->sources.items[0]->name), name);
}

void programs_begin(const Options *options) {
    bool is_sealed = !options_has_own_code(options);
    if (is_sealed && !guard_is_on(GUARD_SECCOMP)) {
        fault("code from outside student_stubs runs only in the sandbox, and this machine has no "
              "seccomp. If you trust the code, copy it into student_stubs.");
    }
    grader_begin(options);
    workspace_allow_interrupt();
    if (is_sealed) {
        fputs("This code is not in student_stubs, so it runs in the sandbox, with no files.\n",
              stderr);
    }
}

void print_problem(const Options *options, const Build *build, FunctionResult problem) {
    const char *folder = printable_line(build->files.folder);
    problem.verdict = VERDICT_CRASH;
    problem.max_score = 1; /* so that it is marked as a failure that counts */
    char *details = format("%s", text_with_typed_paths(folder, problem.details));
    if (ends_with(details, "\n\n")) {
        details[strlen(details) - 1] = '\0';
    }
    problem.details = details;
    if (problem.file && problem.file[0] == '.') { /* one of the grader's own: .given/main.c */
        problem.file = format("the given %s", base_name(problem.file));
    } else {
        problem.file = typed_path(folder, problem.file);
    }
    Style style = options_style(options);
    style.has_colour &= isatty(STDERR_FILENO);
    Text text = {0};
    text_add_failure(&text, &style, &problem);
    fputs(for_terminal(&style, text.bytes), stderr);
}

static void print_compile_error(const Options *options, const Build *build,
                                const CompileError *error) {
    const SourceFile *file = error->error.place.file;
    const char *name = error->function;
    if (name == NULL || (file && file->is_test)) {
        name = file ? base_name(file->name) : build->assignment->name;
    }
    print_problem(options, build,
                  (FunctionResult){.name = name,
                                   .summary = "does not compile",
                                   .details = compile_error_words(error),
                                   .file = file ? file->name : NULL,
                                   .line = error->error.place.line});
}

static void print_compile_errors(const Options *options, const Build *build) {
    size_t shown = 0;
    while (shown < build->compile_errors.count && (shown < MOST_PROBLEMS || options->shows_all)) {
        print_compile_error(options, build, &build->compile_errors.items[shown]);
        shown++;
    }
    if (shown < build->compile_errors.count) {
        fprintf(stderr, "%zu more not shown. Fix these first.\n",
                build->compile_errors.count - shown);
    }
}

static void print_warnings(const Options *options, const Build *build) {
    Style style = options_style(options);
    size_t shown = 0;
    for (size_t i = 0; i < build->warnings.count && (shown < MOST_WARNINGS || style.shows_all);
         i++) {
        const Diagnostic *warning = &build->warnings.items[i];
        const char *words = warning_note(warning);
        if (words && warning->place.file->name[0] != '.') {
            Note note = {words,
                         typed_path(printable_line(build->files.folder), warning->place.file->name),
                         .line = warning->place.line};
            Text lines = {0};
            text_add_paragraph(&lines, "Note: %s", note_text(&note));
            fputs(for_terminal(&style, lines.bytes), stderr);
            shown++;
        }
    }
}

/* Whether something does not compile that the student would expect the program to hold. */
static bool lacks_wanted_code(const Build *build) {
    FOR_EACH (const CompileError *error, build->compile_errors) {
        const SourceFile *file = error->error.place.file;
        if (file == NULL || file->is_test || equal(base_name(file->name), "main.c")) {
            return true;
        }
        if (error->function && spec_function_index(build->assignment, error->function) >= 0) {
            return true;
        }
    }
    return false;
}

/* Where the code of `user` first names something. */
static Place first_use(const Build *build, const char *user, const char *name) {
    Place anywhere = {0};
    for (size_t u = 0; u < build->unit_count; u++) {
        const SourceFile *file = build->units[u].file;
        FOR_EACH (const Definition *definition, file->outline.definitions) {
            const Token *word = outline_word_in(&file->outline, definition, name);
            if (word && equal(definition->name, user)) {
                return (Place){file, word->line};
            }
            if (word && anywhere.file == NULL) {
                anywhere = (Place){file, word->line};
            }
        }
    }
    return anywhere;
}

static const char *why_undefined(const Build *build, const char *name) {
    if (program_find(&build->program, format("%s" AS_WRITTEN, name))) {
        return format("%s is defined with other parameters than the assignment gives it.", name);
    }
    Strings known = {0};
    for (size_t i = 0; i < build->program.nodes.count; i++) {
        if (build->program.nodes.items[i].kind == NODE_FUNCTION &&
            *build->program.nodes.items[i].name) {
            strings_add(&known, build->program.nodes.items[i].name);
        }
    }
    return undefined_name_words(name, &known);
}

static void print_undefined(const Options *options, const Build *build, const char *user,
                            const char *name) {
    Place place = first_use(build, user, name);
    Text details = {0};
    text_add_paragraph(&details, "%s", why_undefined(build, name));
    print_problem(options, build,
                  (FunctionResult){.name = name,
                                   .summary = "is used, but not defined",
                                   .details = details.bytes,
                                   .file = place.file ? place.file->name : NULL,
                                   .line = place.line});
}

static bool is_criterions(const char *name) {
    return starts_with(name, "cr_") || starts_with(name, "cri_") || starts_with(name, "criterion_");
}

/* Explains each name that the entry needs and nothing defines, and adds it to `missing`. */
static void find_missing(const Options *options, const Build *build, const Node *entry,
                         Strings *missing) {
    Reach reach = program_reach(&build->program, entry, &(Strings){0});
    FOR_EACH (const Node *user, reach) {
        for (size_t r = 0; r < user->references.count; r++) {
            const Node *used = &build->program.nodes.items[user->references.items[r].node];
            if (used->kind != NODE_OUTSIDE || is_supplied(build, used->name) ||
                is_criterions(used->name) || strings_contain(missing, used->name)) {
                continue;
            }
            strings_add(missing, used->name);
            if (!compile_error_of(build, used->name) && missing->count <= MOST_PROBLEMS) {
                print_undefined(options, build, user->name, used->name);
            }
        }
    }
}

Build *program_compile(const Options *options, const ProgramFiles *files, bool with_sanitizers,
                       Strings (*entries)(const Build *build)) {
    Build *build =
        build_sources(&files->submission, files->assignment, files->sources, with_sanitizers);
    find_compile_repairs(build);
    if (build->failure) {
        print_compile_error(options, build, build->failure);
        return NULL;
    }
    print_compile_errors(options, build);
    if (lacks_wanted_code(build)) {
        return NULL;
    }
    Strings names = entries(build);
    Strings missing = {0};
    for (size_t i = 0; i < names.count; i++) {
        const Node *entry = program_find(&build->program, names.items[i]);
        if (entry == NULL) {
            return NULL; /* it is among the compile errors */
        }
        find_missing(options, build, entry, &missing);
    }
    if (missing.count > 0) {
        return NULL;
    }
    if (build->compile_errors.count > 0) {
        fputs("The program does not need that code, and is built without it.\n\n", stderr);
    }
    print_warnings(options, build);
    return build;
}

Strings program_objects(const Build *build, bool has_sanitizers) {
    Checker checker = has_sanitizers ? CHECKER_SANITIZERS : CHECKER_NATIVE;
    Strings objects = {0};
    for (size_t i = 0; i < build->unit_count; i++) {
        strings_add(&objects, build_object(build, &build->units[i], checker));
    }
    return objects;
}

static const char *copy_into_build(const Build *build, const char *path) {
    const char *copy = format("%s/%s", build->folder, base_name(path));
    workspace_copy(copy, path);
    return workspace_path(copy);
}

const char *program_link(const Build *build, const ProgramLink *link) {
    /* With -Bsymbolic, a helper that is called `index` is used in place of the C library's. */
    Strings arguments =
        strings_split("-shared -Wl,-Bsymbolic,--allow-multiple-definition,--no-as-needed", " ");
    strings_add(&arguments, "-Wl,-init=tttgrade_start");
    if (link->is_sealed) {
        strings_add(&arguments, "-Wl,--wrap=setlocale");
    }
    strings_add(&arguments, format("-o%s", link->name));
    strings_add(&arguments, copy_into_build(build, runtime_path("student_init.o")));
    strings_add_all(&arguments, link->objects);
    for (size_t i = 0; i < link->stand_ins.count; i++) {
        strings_add(&arguments, copy_into_build(build, link->stand_ins.items[i]));
    }
    FOR_EACH (const char *name, link->absent) {
        if (!is_criterions(name) && strpbrk(name, ",=\"@ ") == NULL) {
            strings_add(&arguments, format("-Wl,--defsym=\"%s\"=tttgrade_absent", name));
        }
    }
    if (link->is_for_tests) { /* see host/tests_main.c */
        strings_add(&arguments, "-Wl,--wrap=exit,--wrap=criterion_internal_test_setup,"
                                "--wrap=criterion_internal_test_teardown");
    }
    if (!compiler_run(build->folder, &arguments, &build->files).worked) {
        fault("the program compiles, but cannot be linked");
    }
    return workspace_path(format("%s/%s", build->folder, link->name));
}
