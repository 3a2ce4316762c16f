/* Shows what works on this machine, by trying each pass. */
#include "grader/grader.h"

#include "base/files.h"
#include "sandbox/guards.h"
#include "trial/servers.h"

#include <stdio.h>

static bool show(bool is_good, const char *name, const char *words) {
    printf("  %-8s %-11s %s\n", is_good ? "ok" : "MISSING", name, words);
    return is_good;
}

/* Makes one call of one stub through each probe. */
static bool show_passes(const Options *options) {
    Grader grader = grader_begin(options);
    servers_start();
    const Assignment *assignment = assignment_at(0);
    Submission stubs = submission_read(kit_path("stubs"));
    Prepared prepared =
        grader_prepare(&grader, &stubs, assignment, sources_of(&stubs, assignment, ONE_FUNCTION));
    static const char *const PURPOSES[] = {"runs every case for its answer", "ASan and UBSan",
                                           "Memcheck"};
    bool all_work = true;
    for (Pass pass = 0; pass < PASS_COUNT; pass++) {
        Trial trial = {0,
                       pass,
                       .inputs = docket_cases(prepared.docket, 0).inputs,
                       .count = 1,
                       .seconds_per_call = 10,
                       .seconds_in_all = 10};
        bool works = trial_run(&prepared.docket->stand, &trial).ending == ENDING_FINISHED;
        all_work &=
            show(works, pass_name(pass),
                 works || !server_is_installed(pass) ? PURPOSES[pass]
                                                     : "is installed, but does not run here");
    }
    Trial trial = {0, PASS_NATIVE, FUNCTION_BIT(assignment->function_count - 1),
                   .seconds_per_call = 10, .seconds_in_all = 10};
    all_work &= show(trial_run(&prepared.docket->stand, &trial).ending == ENDING_FINISHED,
                     "stand-ins", "take the place of a helper that fails");
    debug_close(&prepared.survey->debug);
    return all_work;
}

ExitStatus run_doctor(const Options *options) {
    static const char *const PURPOSES[] = {
        [GUARD_LANDLOCK] = "limits the files that the compiler and the probes can use",
        [GUARD_SECCOMP] = "no sockets, signals, new processes or opening of files",
        [GUARD_USER] = "a user of its own for each job, when started as root",
        [GUARD_RLIMITS] = "limits on memory, compile time and file size",
    };
    printf("tttgrade " VERSION "\n\nProtections\n");
    for (Guard guard = 0; guard < GUARD_COUNT; guard++) {
        printf("  %-8s %-11s %s\n", guard_is_on(guard) ? "on" : "off", guard_name(guard),
               PURPOSES[guard]);
    }
    puts(guards_are_enough() ? "  These keep every promise in docs/security.md."
                             : "  These are NOT enough for code that you do not trust.");

    printf("\nTools\n");
    const char *compiler = compiler_path(), *valgrind = find_program("valgrind"),
               *gdb = find_program("gdb");
    show(compiler, "compiler", compiler ? compiler : compiler_flags("compiler").items[0]);
    show(valgrind, "valgrind", valgrind ? valgrind : "sudo apt-get install valgrind");
    show(gdb, "gdb", gdb ? gdb : "only make debug GDB=1 needs it");

    printf("\nPasses\n");
    fflush(stdout);
    return compiler && show_passes(options) ? EXIT_FULL_MARKS : EXIT_GRADER_FAULT;
}
