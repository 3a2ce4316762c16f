/* Builds a student's functions with a main.c or a test.c, for `make run` and `make check`.
 *
 * The files are found and compiled exactly as for grading, so whatever earns its points also builds
 * here. build_sources leaves out what does not compile. This file decides whether a program can be
 * made from the rest, and says why if it cannot. The result is a library, for a host to load. */
#include "workbench/internal.h"

#include <stdio.h>
#include <string.h>
#include <sys/param.h>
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

StudentPrograms programs_find(const GraderOptions *options) {
    FoundWork work = grader_find_work(options);
    StudentPrograms programs = {0};
    for (size_t i = 0; i < spec_count(); i++) {
        if (work.sources[i].count > 0) {
            LIST_ADD(programs,
                     (StudentProgram){options, spec_at(i), work.submission, work.sources[i],
                                      .is_sealed = !options_has_own_code(options)});
        }
    }
    return programs;
}

bool program_add_file(StudentProgram *program, const SourceFile *file) {
    if (is_for_another_assignment(file, program->assignment)) {
        return false;
    }
    FOR_EACH (const SourceFile *source, program->sources) {
        if (source == file) {
            return true;
        }
    }
    LIST_ADD(program->sources, file);
    return true;
}

bool program_add_outside_file(StudentProgram *program, const char *path, const char *name) {
    if (!exists(path) || is_folder(path)) {
        return false;
    }
    Submission outside = submission_read(path);
    if (outside.files.count == 0 || outside.files.items[0].is_header ||
        is_for_another_assignment(&outside.files.items[0], program->assignment)) {
        return false;
    }
    /* The sources point into the submission's array, which has to grow. */
    const SourceFile *old = program->submission.files.items;
    size_t count = program->submission.files.count;
    SourceFile *all = allocate((count + 1) * sizeof *all);
    memcpy(all, old, count * sizeof *all);
    all[count] = outside.files.items[0];
    all[count].name = name;
    for (size_t i = 0; i < program->sources.count; i++) {
        program->sources.items[i] = &all[program->sources.items[i] - old];
    }
    LIST_ADD(program->sources, &all[count]);
    program->submission.files.items = all;
    program->submission.files.count = count + 1;
    return true;
}

const char *name_beside_functions(const StudentProgram *program, const char *name) {
    return typed_path(folder_of(program->sources.items[0]->name), name);
}

Grader programs_begin(const GraderOptions *options) {
    bool is_sealed = !options_has_own_code(options);
    if (is_sealed && !guard_is_on(GUARD_SECCOMP)) {
        fault("code from outside student_stubs runs only in the sandbox, and this machine has no "
              "seccomp. If you trust the code, copy it into student_stubs.");
    }
    Grader grader = grader_begin(options);
    workspace_allow_interrupt();
    if (is_sealed) {
        fputs("This code is not in student_stubs, so it runs in a sandbox, without your files.\n",
              stderr);
    }
    return grader;
}

void print_problem(const StudentProgram *program, Problem found) {
    Place place = found.place;
    FunctionResult problem = found.result;
    const char *folder = printable_line(program->build->files.folder);
    problem.verdict = VERDICT_CRASH;
    problem.max_score = 1; /* so that it is marked as a failure that counts */
    char *details = format("%s", text_with_typed_paths(folder, problem.details));
    if (ends_with(details, "\n\n")) {
        details[strlen(details) - 1] = '\0';
    }
    problem.details = details;
    problem.line = place.line;
    if (place.file && place.file->name[0] == '.') { /* one of the grader's own: .given/main.c */
        problem.file = format("the given %s", base_name(place.file->name));
    } else if (place.file) {
        problem.file = typed_path(folder, place.file->name);
    }
    Style style = options_style(program->options);
    style.has_colour &= isatty(STDERR_FILENO);
    Text text = {0};
    text_add_failure(&text, &style, &problem);
    fputs(for_terminal(&style, text.bytes), stderr);
}

Problem problem_in_words(Place place, const char *name, const char *summary, const char *words) {
    Text details = {0};
    text_add_paragraph(&details, "%s", words);
    return (Problem){place, {name, .summary = summary, .details = details.bytes}};
}

static void print_compile_error(const StudentProgram *program, const CompileError *error) {
    const SourceFile *file = error->error.place.file;
    const char *name = error->function;
    if (name == NULL || (file && file->is_test)) {
        name = file ? base_name(file->name) : program->assignment->name;
    }
    FunctionResult result = {name, .summary = "does not compile",
                             .details = compile_error_words(error)};
    print_problem(program, (Problem){error->error.place, result});
}

static void print_compile_errors(const StudentProgram *program) {
    size_t count = program->build->compile_errors.count;
    size_t shown = program->options->shows_all ? count : MIN(count, MOST_PROBLEMS);
    for (size_t i = 0; i < shown; i++) {
        print_compile_error(program, &program->build->compile_errors.items[i]);
    }
    if (shown < count) {
        fprintf(stderr, "%zu more not shown. Fix these first.\n", count - shown);
    }
}

static void print_warnings(const StudentProgram *program) {
    const char *folder = printable_line(program->build->files.folder);
    Style style = options_style(program->options);
    size_t shown = 0;
    FOR_EACH (const Diagnostic *warning, program->build->warnings) {
        const char *words = shown < MOST_WARNINGS || style.shows_all ? warning_note(warning) : NULL;
        if (words && warning->place.file->name[0] != '.') {
            Note note = {words, typed_path(folder, warning->place.file->name), warning->place.line};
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
        if (error->function && graded_index(build, error->function) >= 0) {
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
    FOR_EACH (const Node *node, build->program.nodes) {
        if (node->kind == NODE_FUNCTION && *node->name) {
            strings_add(&known, node->name);
        }
    }
    return undefined_name_words(name, &known);
}

static bool is_criterions(const char *name) {
    return starts_with(name, "cr_") || starts_with(name, "cri_") || starts_with(name, "criterion_");
}

/* Explains each name that the entry needs and nothing defines, and adds it to `missing`. */
static void find_missing(const StudentProgram *program, const Node *entry, Strings *missing) {
    const Build *build = program->build;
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
                const char *words = why_undefined(build, used->name);
                Place place = first_use(build, user->name, used->name);
                print_problem(program, problem_in_words(place, used->name,
                                                        "is used, but not defined", words));
            }
        }
    }
}

Strings program_entries(const StudentProgram *program) {
    const Build *build = program->build;
    if (!program->is_for_tests) {
        if (!program_find(&build->program, "main") && !compile_error_of(build, "main")) {
            refuse("main.c defines no function called main");
        }
        return strings_split("main", " ");
    }
    Strings names = {0};
    FOR_EACH (const Node *node, build->program.nodes) {
        if (node->kind == NODE_FUNCTION && node->is_global &&
            ends_with(node->name, TEST_BODY_SUFFIX)) {
            strings_add(&names, node->name);
        }
    }
    return names;
}

bool program_compile(StudentProgram *program) {
    Build *build = build_sources(&program->submission, program->assignment, program->sources,
                                 program->has_sanitizers);
    program->build = build;
    find_compile_repairs(build);
    if (build->failure) {
        print_compile_error(program, build->failure);
        return false;
    }
    print_compile_errors(program);
    if (lacks_wanted_code(build)) {
        return false;
    }
    Strings entries = program_entries(program);
    Strings missing = {0};
    FOR_EACH (const char *name, entries) {
        const Node *entry = program_find(&build->program, name);
        if (entry == NULL) {
            return false; /* it is among the compile errors */
        }
        find_missing(program, entry, &missing);
    }
    if (missing.count > 0) {
        return false;
    }
    if (build->compile_errors.count > 0) {
        fputs("The program does not need that code, and is built without it.\n\n", stderr);
    }
    print_warnings(program);
    return true;
}

ProgramParts program_parts(const StudentProgram *program) {
    const Build *build = program->build;
    Checker checker = program->has_sanitizers ? CHECKER_SANITIZERS : CHECKER_NATIVE;
    ProgramParts parts = {.absent = build_undefined_names(build)};
    for (size_t i = 0; i < build->unit_count; i++) {
        strings_add(&parts.objects, build_object(build, &build->units[i], checker));
    }
    return parts;
}

static const char *copy_into_build(const Build *build, const char *path) {
    const char *copy = format("%s/%s", build->folder, base_name(path));
    workspace_copy(copy, path);
    return workspace_path(copy);
}

const char *program_link(const StudentProgram *program, const char *library, ProgramParts parts) {
    const Build *build = program->build;
    /* With -Bsymbolic, a helper that is called `index` is used in place of the C library's. */
    Strings arguments =
        strings_split("-shared -Wl,-Bsymbolic,--allow-multiple-definition,--no-as-needed", " ");
    strings_add(&arguments, "-Wl,-init=tttgrade_start");
    if (program->is_sealed) {
        strings_add(&arguments, "-Wl,--wrap=setlocale");
    }
    if (program->files != NULL) {
        strings_add(&arguments, "-Wl,--wrap=fopen,--wrap=fopen64,--wrap=freopen,--wrap=fclose,"
                                "--wrap=tmpfile,--wrap=remove,--wrap=rename");
    }
    strings_add(&arguments, format("-o%s", library));
    strings_add(&arguments, copy_into_build(build, runtime_path("student_init.o")));
    strings_add_all(&arguments, parts.objects);
    FOR_EACH (const char *stand_in, parts.stand_ins) {
        strings_add(&arguments, copy_into_build(build, stand_in));
    }
    FOR_EACH (const char *name, parts.absent) {
        if (!is_criterions(name) && strpbrk(name, ",=\"@ ") == NULL) {
            strings_add(&arguments, format("-Wl,--defsym=\"%s\"=tttgrade_absent", name));
        }
    }
    if (program->is_for_tests) { /* see run/host/tests_main.c */
        strings_add(&arguments, "-Wl,--wrap=exit,--wrap=criterion_internal_test_setup,"
                                "--wrap=criterion_internal_test_teardown");
    }
    if (!compiler_run(build->folder, &arguments, &build->files).worked) {
        fault("the program compiles, but cannot be linked");
    }
    return workspace_path(format("%s/%s", build->folder, library));
}
