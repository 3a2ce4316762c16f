/* `make run`: builds the assignment's main.c with the student's functions, and runs it under the
 * sanitizers, so that a crash can be explained as it is in grading. */
#include "workbench/internal.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

static bool defines_main(const SourceFile *file) {
    return !file->is_header && !file->is_test && outline_find(&file->outline, "main");
}

/* The student's own main, or the main.c beside their functions, or else the one handed out. */
static void add_main(StudentProgram *program) {
    FOR_EACH (const SourceFile *file, program->sources) {
        if (defines_main(file)) {
            return;
        }
    }
    const char *name = name_beside_functions(program, "main.c");
    FOR_EACH (const SourceFile *file, program->submission.files) {
        if (equal(file->name, name) && program_add_file(program, file)) {
            return;
        }
    }
    const char *beside = typed_path(program->submission.folder, name);
    const char *given = lab_file(program->assignment->name, "stubs/main.c");
    if (!program_add_outside_file(program, beside, name) &&
        !program_add_outside_file(program, given, ".given/main.c")) {
        if (spec_has_runs(program->assignment)) {
            const char *file = program->sources.items[0]->name;
            refuse("%s has no function called main, where a program starts",
                   printable_line(typed_path(program->submission.folder, file)));
        }
        refuse("%s has no program to run, only functions. To have one, write a main in %s.",
               program->assignment->name, printable_line(beside));
    }
}

/* The program runs where the command was typed, and so lacks what every graded case finds. */
static void offer_shared_files(const StudentProgram *program) {
    const char *folder = format("%s/" SHARED_FILES_FOLDER,
                                options_tables_folder(program->options, program->assignment));
    Strings names = program->is_sealed ? (Strings){0} : files_under(folder);
    FOR_EACH (const char *name, names) {
        if (!exists(name)) {
            fprintf(stderr,
                    "When it is graded it finds %s, which is not here. To copy the files:\n"
                    "  cp -rn %s .\n",
                    printable_line(name), shell_word(format("%s/.", folder)));
            return;
        }
    }
}

/* In the sandbox it gets copies of them, and what it writes is gone when it ends. */
static void supply_shared_files(StudentProgram *program, Grader *grader) {
    const AssignmentSpec *assignment = program->assignment;
    for (size_t i = 0; i < assignment->call_count && program->files == NULL; i++) {
        if (assignment->calls[i].has_files) {
            Value files = cases_shared_files(grader_cases(grader, assignment));
            workspace_write("files", files.bytes, files.size);
            program->files = workspace_path("files");
            fputs("It finds the files that every case has, and what it writes is not kept.\n",
                  stderr);
        }
    }
}

/* What a stub returns or prints would pass for the student's own mistake. */
static void mention_stubs(const StudentProgram *program) {
    const Analysis *analysis = analyse_build(program->build);
    const AssignmentSpec *assignment = program->assignment;
    Strings entries = program_entries(program);
    Reach reach = program_reach_all(&program->build->program, &entries);
    Strings stubs = {0};
    FOR_EACH (const Node *node, reach) {
        int index = graded_index(program->build, node->name);
        if (index >= 0 && analysis->functions[index].is_stub &&
            !assignment->functions[index].is_given) {
            strings_add_once(&stubs, node->name);
        }
    }
    if (stubs.count > 0) {
        strings_sort(&stubs);
        Text note = {0};
        text_add_paragraph(&note, "Note: %s %s, so the program cannot work yet.",
                           strings_in_words(&stubs),
                           stubs.count > 1 ? "are still stubs" : "is still a stub");
        fputs(note.bytes, stderr);
    }
}

static ExitStatus run_in_gdb(const StudentProgram *program, const char *library) {
    const Build *build = program->build;
    const SourceFile *file = NULL;
    for (size_t i = 0; i < build->unit_count && file == NULL; i++) {
        if (defines_main(build->units[i].file)) {
            file = build->units[i].file;
        }
    }
    puts("Stopping in main. Type next, step, print NAME, continue or quit.");
    Debuggee host = host_for(program, library, program->options->passed_arguments);
    return gdb_interact(&host, file, "main");
}

static int run_and_explain(const StudentProgram *program, const char *library) {
    HostResult result = host_run(program, library, program->options->passed_arguments, false);
    if (result.errors.count > 0) {
        const ErrorRecord *error = &result.errors.items[0];
        fputs("\n", stderr);
        print_problem(program, runtime_problem(program, &result, error));
        const char *gdb = advice_setting(&program->options->advice, "GDB=1", "--gdb");
        if (error->error.kind != ERROR_LEAK) {
            if (gdb) {
                fprintf(stderr, "To follow it in the debugger, run it again with %s.\n", gdb);
            }
            return EXIT_POINTS_LOST;
        }
        if (spec_has_runs(program->assignment)) {
            fputs("In grading, a block that main still points to at its end costs nothing.\n",
                  stderr);
        }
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

int run_main(const GraderOptions *options) {
    StudentPrograms programs = programs_find(options);
    if (programs.count > 1) {
        Strings names = {0};
        FOR_EACH (const StudentProgram *program, programs) {
            strings_add(&names, program->assignment->name);
        }
        refuse("say which one of %s to run%s", strings_in_words(&names),
               advice_example(advice_run(&options->advice, names.items[0])));
    }
    StudentProgram *program = &programs.items[0];
    add_main(program);
    Grader grader = programs_begin(options);
    if (program->is_sealed) {
        supply_shared_files(program, &grader);
    }
    /* In gdb it runs without the sanitizers, so that gdb stops where it crashes. */
    program->has_sanitizers = !options->uses_gdb && exists(runtime_path("program-host-sanitizers"));
    if (!program_compile(program)) {
        return EXIT_POINTS_LOST;
    }
    const char *library = program_link(program, "program.so", program_parts(program));
    offer_shared_files(program);
    mention_stubs(program);
    if (options->uses_gdb) {
        return (int)run_in_gdb(program, library);
    }
    return run_and_explain(program, library);
}
