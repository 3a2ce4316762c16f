/* A built lab's file `key` holds a hash of its inputs, of this program and of the compiler's flags.
 * Contents count and dates do not, so a file that is removed or renamed is noticed too. */
#include "assemble/assemble.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_AT_ONCE = 4 };

typedef struct {
    pid_t process;
    int output;
    int errors;
} RunningJob;

static RunningJob start(const Lab *lab, void (*job)(const Lab *lab)) {
    RunningJob running = {.output = memory_file("", 0), .errors = memory_file("", 0)};
    running.process = fork_or_fault();
    if (running.process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(running.output, STDOUT_FILENO);
        dup2(running.errors, STDERR_FILENO);
        setvbuf(stdout, NULL, _IONBF, 0); /* the programs that it starts write there too */
        job(lab);
        exit(EXIT_SUCCESS);
    }
    return running;
}

static JobResult finish(const Lab *lab, RunningJob running) {
    int status = wait_for(running.process);
    JobResult result = {WEXITSTATUS(status), memory_file_take(running.output),
                        memory_file_take(running.errors)};
    if (WIFSIGNALED(status)) {
        result.status = EXIT_GRADER_FAULT;
        result.errors = format("%sThe work on %s was stopped: %s.\n", result.errors, lab->name,
                               strsignal(WTERMSIG(status)));
    }
    return result;
}

JobResults run_for_each(Labs labs, void (*job)(const Lab *lab)) {
    RunningJob *running = allocate(labs.count * sizeof *running);
    JobResults results = {0};
    size_t started = 0;
    for (size_t i = 0; i < labs.count; i++) {
        for (; started < labs.count && started < i + MOST_AT_ONCE; started++) {
            running[started] = start(&labs.items[started], job);
        }
        LIST_ADD(results, finish(&labs.items[i], running[i]));
    }
    return results;
}

ExitStatus print_results(JobResults results) {
    ExitStatus status = EXIT_FULL_MARKS;
    FOR_EACH (const JobResult *result, results) {
        fputs(result->output, stdout);
        fflush(stdout);
        fputs(result->errors, stderr);
        if (result->status != EXIT_FULL_MARKS) {
            status = result->status;
        }
    }
    return status;
}

static const char *build;

const char *build_file(const char *name) {
    return format("%s/%s", build, name);
}

const char *scratch_file(const char *name) {
    return format("%s/scratch/%s", build, name);
}

/* A built checkout that this user cannot write to is used as it is. */
static bool is_read_only(void) {
    return access(build, W_OK) != 0;
}

void shelf_open(const char *build_folder) {
    build = build_folder;
    if (is_read_only()) {
        return;
    }
    const char *path = build_file("labs.lock");
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0 || flock(lock, LOCK_EX) != 0) {
        fault("cannot lock %s: %s", path, strerror(errno));
    }
    remove_tree(scratch_file(""));
}

bool is_lab_name(const char *name) {
    static const char ALLOWED[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    return name[0] != '-' && name[strspn(name, ALLOWED)] == '\0';
}

static uint64_t hash_files(uint64_t hash, Strings paths) {
    FOR_EACH (const char *path, paths) {
        MemoryMark *mark = memory_mark();
        Text content = {0};
        read_file(path, &content);
        const char *name = base_name(path);
        hash = hash_string(hash, name);
        hash = hash_bytes(hash, &content.size, sizeof content.size);
        hash = hash_bytes(hash, content.bytes, content.size);
        memory_release(mark);
    }
    return hash;
}

static uint64_t hash_of_tools(void) {
    Strings paths = command_of("/proc/self/exe harness/lab/spec.h harness/lab/include/checks.h "
                               "harness/lab/include/cases.h");
    Strings flags = command_of("../settings student.flags link.flags sanitizers.flags lab.flags");
    strings_add_all(&paths, paths_in(runtime_path("."), flags));
    return hash_files(HASH_START, paths);
}

static Labs labs_with_cases(const char *shelf) {
    Strings names = names_in("cases");
    Labs labs = {0};
    FOR_EACH (const char *name, names) {
        Lab lab = lab_built_in(format("%s/%s", shelf, name), name);
        if (is_lab_name(name) && is_folder(lab.cases)) {
            LIST_ADD(labs, lab);
        }
    }
    return labs;
}

static void remove_other_labs(const char *shelf) {
    Strings names = names_in(shelf);
    FOR_EACH (const char *name, names) {
        if (!is_folder(format("cases/%s", name))) {
            remove_tree(format("%s/%s", shelf, name));
        }
    }
}

Labs shelf_update(Recipe recipe) {
    const char *shelf = build_file("kit/labs");
    Labs labs = labs_with_cases(shelf);
    if (is_read_only()) {
        return labs;
    }
    make_folders(shelf);
    remove_other_labs(shelf);
    uint64_t tools = hash_of_tools();
    Labs drafts = {0};
    Strings keys = {0};
    FOR_EACH (const Lab *lab, labs) {
        const char *key = format("%016" PRIx64 "\n", hash_files(tools, recipe.inputs(lab)));
        Text built = {0};
        if (!read_file(built_file(lab, "key"), &built) || !equal(built.bytes, key)) {
            Lab draft = lab_built_in(scratch_file(format("labs/%s", lab->name)), lab->name);
            make_folders(work_file(&draft, ""));
            LIST_ADD(drafts, draft);
            strings_add(&keys, key);
        }
    }

    JobResults results = run_for_each(drafts, recipe.build);
    for (size_t i = 0; i < drafts.count; i++) {
        const Lab *draft = &drafts.items[i];
        const char *folder = format("%s/%s", shelf, draft->name);
        /* With no key, a lab that failed is tried again: it may have been bad luck. */
        if (results.items[i].status == EXIT_FULL_MARKS) {
            write_or_fault(built_file(draft, "key"), keys.items[i]);
        } else {
            write_or_fault(built_file(draft, "problem"),
                           with_replaced(results.items[i].errors, draft->folder, folder));
        }
        replace_folder(draft->folder, folder);
    }
    return labs;
}
