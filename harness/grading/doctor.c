/* `make doctor`: shows the protections and tools of this machine, and tries each checker. */
#include "grading/grading.h"

#include "run/run.h"

#include <stdio.h>

static void show_row(const char *state, const char *name, const char *words) {
    printf("  %-8s %-11s %s\n", state, name, words);
}

/* Returns `is_good`. */
static bool show(bool is_good, const char *name, const char *words) {
    show_row(is_good ? "ok" : "MISSING", name, words);
    return is_good;
}

static bool request_finishes(const JudgeInput *input, ProbeRequest request) {
    request.cases = input->cases;
    request.seconds_per_call = 10;
    request.seconds_in_all = 10;
    return probe_run(&input->setup, &request).ending == ENDING_FINISHED;
}

static const AssignmentSpec *first_usable_assignment(void) {
    for (size_t i = 0; i < spec_count(); i++) {
        if (spec_at(i)->problem == NULL) {
            return spec_at(i);
        }
    }
    fault("%s", spec_count() > 0 ? spec_at(0)->problem : "there is no assignment");
}

/* Loads the stubs of one assignment in each probe. */
static bool show_checkers(const GraderOptions *options) {
    static const char *const PURPOSES[] = {"runs every case for its answer", "ASan and UBSan",
                                           "Memcheck"};
    Grader grader = grader_begin(options);
    const AssignmentSpec *assignment = first_usable_assignment();
    servers_add_lab(assignment);
    servers_start();
    Submission stubs = submission_read(lab_file(assignment->name, "stubs"));
    Judgement prepared =
        grader_prepare(&grader, &stubs, assignment, sources_of(&stubs, assignment, ANY_MENTION));

    bool all_work = true;
    for (Checker checker = 0; checker < CHECKER_COUNT; checker++) {
        bool works = request_finishes(prepared.input, (ProbeRequest){.checker = checker});
        bool is_broken = !works && server_is_installed(checker);
        all_work &= show(works, checker_name(checker),
                         is_broken ? "is installed, but does not run here" : PURPOSES[checker]);
    }
    FunctionSet stand_ins = 0;
    for (size_t i = 0; i < assignment->function_count; i++) {
        if (!assignment->functions[i].has_no_stand_in) {
            stand_ins |= FUNCTION_BIT(i);
        }
    }
    all_work &= show(request_finishes(prepared.input, (ProbeRequest){.stand_ins = stand_ins}),
                     "stand-ins", "take the place of a helper that fails");
    return all_work;
}

static void show_protections(void) {
    static const char *const PURPOSES[] = {
        [GUARD_LANDLOCK] = "limits the files that the compiler and the probes can use",
        [GUARD_SECCOMP] = "no sockets, signals, new processes or opening of files",
        [GUARD_USER] = "a user of its own for each grading, when started as root",
        [GUARD_RLIMITS] = "limits on memory, compile time and file size",
    };
    for (Guard guard = 0; guard < GUARD_COUNT; guard++) {
        show_row(guard_is_on(guard) ? "on" : "off", guard_name(guard), PURPOSES[guard]);
    }
    if (guards_are_enough()) {
        puts("  These keep every promise in docs/security.md.");
    } else {
        puts("  These are NOT enough for code that you do not trust.");
    }
}

/* `path` is NULL for a tool that is not installed. */
static void show_tool(const char *name, const char *path, const char *if_missing) {
    show(path != NULL, name, path ? path : if_missing);
}

ExitStatus run_doctor(const GraderOptions *options) {
    puts("tttgrade " VERSION "\n\nProtections");
    show_protections();

    puts("\nTools");
    show_tool("compiler", compiler_path(), compiler_flags("compiler").items[0]);
    show_tool("valgrind", find_program("valgrind"), "sudo apt-get install valgrind");
    show_tool("gdb", find_program("gdb"), "grading does not need it: sudo apt-get install gdb");

    puts("\nCheckers");
    fflush(stdout);
    bool all_work = compiler_path() != NULL && show_checkers(options);
    return all_work ? EXIT_FULL_MARKS : EXIT_GRADER_FAULT;
}
