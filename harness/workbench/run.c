/* `make run`: builds the assignment's main.c with the student's functions, and runs it under the
 * sanitizers, so that a crash can be explained as it is in grading. */
#include "grading/grading.h"

#include "base/base.h"
#include "report/report.h"
#include "submission/submission.h"
#include "workbench/gdb.h"
#include "workbench/host_run.h"
#include "workbench/student_program.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

/* The one assignment that is selected, or else the one that the submission holds. */
static ProgramFiles find_functions(const Options *options) {
    ProgramFiles files = {spec_at(0), .submission = submission_read(options->submission)};
    const Sources *sources = grader_find_sources(options, &files.submission);
    Strings names = {0};
    for (size_t i = 0; i < spec_count(); i++) {
        if (sources[i].count > 0) {
            files.assignment = spec_at(i);
            files.sources = sources[i];
            strings_add(&names, spec_at(i)->name);
        }
    }
    if (names.count > 1) {
        refuse("say which one of %s to run%s", strings_in_words(&names),
               advice_example(advice_run(&options->advice, names.items[0])));
    }
    return files;
}

static bool defines_main(const SourceFile *file) {
    return !file->is_header && !file->is_test && outline_find(&file->outline, "main");
}

/* The student's own main, or the main.c beside their functions, or else the one handed out. */
static void add_main(ProgramFiles *files) {
    for (size_t i = 0; i < files->sources.count; i++) {
        if (defines_main(files->sources.items[i])) {
            return;
        }
    }
    const char *name = name_beside_functions(files, "main.c");
    FOR_EACH (const SourceFile *file, files->submission.files) {
        if (equal(file->name, name) && program_files_add(files, file)) {
            return;
        }
    }
    const char *beside = typed_path(files->submission.folder, name);
    const char *given = lab_file(files->assignment->name, "stubs/main.c");
    if (!program_files_add_outside(files, beside, name) &&
        !program_files_add_outside(files, given, ".given/main.c")) {
        refuse("%s has no program to run, only functions. To have one, write a main in %s.",
               files->assignment->name, printable_line(beside));
    }
}

static Strings only_main(const Build *build) {
    if (!program_find(&build->program, "main") && !compile_error_of(build, "main")) {
        refuse("main.c defines no function called main");
    }
    return strings_split("main", " ");
}

static ExitStatus run_in_gdb(const Build *build, const HostRun *run) {
    const SourceFile *file = NULL;
    for (size_t i = 0; i < build->unit_count && file == NULL; i++) {
        if (defines_main(build->units[i].file)) {
            file = build->units[i].file;
        }
    }
    puts("Stopping in main. Type next, step, print NAME, continue or quit.");
    Debuggee program = {host_command(run), host_environment(run), .is_sealed = run->is_sealed};
    return gdb_interact(&program, file, "main");
}

static int run_and_explain(const Options *options, const Build *build, const HostRun *run) {
    HostResult result = host_run(run);
    if (result.error_count > 0) {
        fputs("\n", stderr);
        print_runtime_error(options, build, run->library, &result.errors[0]);
        const char *gdb = advice_gdb_setting(&options->advice);
        if (gdb) {
            fprintf(stderr, "To follow it in the debugger, run it again with %s.\n", gdb);
        }
        return EXIT_POINTS_LOST;
    }
    if (WIFEXITED(result.status)) {
        return WEXITSTATUS(result.status);
    }
    int signal_number = WTERMSIG(result.status);
    if (signal_number != SIGINT && signal_number != SIGPIPE) {
        fprintf(stderr, "\nThe program was ended by a signal: %s.\n", strsignal(signal_number));
    }
    return 128 + signal_number; /* as a shell reports it */
}

int run_main(const Options *options) {
    ProgramFiles files = find_functions(options);
    add_main(&files);
    programs_begin(options);
    /* In gdb it runs without the sanitizers, so that gdb stops where it crashes. */
    bool has_sanitizers = !options->uses_gdb && exists(runtime_path("program-host-sanitizers"));
    const Build *build = program_compile(options, &files, has_sanitizers, only_main);
    if (build == NULL) {
        return EXIT_POINTS_LOST;
    }
    ProgramLink link = {"program.so", program_objects(build, has_sanitizers),
                        .absent = build_undefined_names(build),
                        .is_sealed = !options_has_own_code(options)};
    HostRun run = {.library = program_link(build, &link),
                   .name = files.assignment->name,
                   .arguments = options->suite_arguments,
                   .has_sanitizers = has_sanitizers,
                   .is_sealed = link.is_sealed};
    if (options->uses_gdb) {
        return (int)run_in_gdb(build, &run);
    }
    return run_and_explain(options, build, &run);
}
