/* Runs the reference's main for a RUN, in a fork, so that each run starts fresh. */
#include "author/record/internal.h"

#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

static struct {
    const char *lab;
    AnyFunction *main;
    uintptr_t load_address;
    bool returns_status;
} program;

/* What the fork hands back. */
static struct {
    Effects effects;
    int status;
} * ending;

void runs_start(const Lab *lab, const char *library) {
    const char *path = work_file(lab, "runs.so");
    copy_file(library, path);
    struct link_map *copy = dlopen(path, RTLD_NOW);
    if (copy == NULL) {
        fault("%s", dlerror());
    }
    DebugInfo reference = debug_read(work_file(lab, "reference.so"), (SourceFiles){0});
    program.lab = lab->name;
    program.main = (AnyFunction *)dlsym(copy, "main");
    program.load_address = copy->l_addr;
    program.returns_status = is_c_integer(debug_global_function(&reference, "main")->result);
    ending = shared_memory(sizeof *ending);
}

static void finish(int status) {
    ending->effects = effects_after_call();
    ending->status = status;
    _exit(0);
}

Effects run_main(const CallSpec *call, Value arguments, Surroundings surroundings, int *status) {
    if (watch_fork_again(program.load_address)) {
        effects_move_to(program.load_address);
        effects_before_call(call, surroundings);
        program_run((ProgramRun){program.main, program_arguments(program.lab, arguments),
                                 &program.returns_status, finish});
    }
    *status = ending->status;
    return ending->effects;
}
