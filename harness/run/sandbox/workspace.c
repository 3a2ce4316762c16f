/* Makes a grading's scratch folder and process group, and sees that both go when it ends.
 *
 * The cleanup process kills the group and removes the folder. On any ending that the grader can
 * catch, it waits for that, and for its own children. It never waits for "any child": a shell's
 * `> >(tee log)` hands it one that ends only after the grader has. */
#include "run/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

/* ---- The cleanup process ----
 * It has a session of its own and blocks every signal, so nothing that is sent to the program or to
 * its process group reaches it. */

static pid_t cleanup_owner; /* the process that called cleanup_start */
static pid_t cleaner;       /* 0 once it has finished */
static int pipe_end = -1;   /* the writing end, to which nothing is ever written */

/* Returns the mask as it was. */
static sigset_t block_every_signal(void) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    return before;
}

/* make passes SIGTERM on to its children, but cannot pass on SIGKILL. Any other parent, such as the
 * shell that ran nohup, may end first on purpose. */
static void end_with_make(void) {
    pid_t parent = getppid();
    Text name;
    if (!read_file(format("/proc/%d/comm", parent), &name)) {
        return;
    }
    if (equal(name.bytes, "make\n") || equal(name.bytes, "gmake\n")) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        if (getppid() != parent) {
            raise(SIGTERM);
        }
    }
}

static _Noreturn void run_cleaner(int watched, void (*clean_up)(void)) {
    setsid();
    char nothing;
    while (read(watched, &nothing, 1) > 0) {
    }
    clean_up();
    hiding_undo();
    _exit(0);
}

void cleanup_start(void (*clean_up)(void)) {
    signal(SIGCHLD, SIG_DFL); /* if it were ignored, no child could be waited for */
    sigset_t before = block_every_signal();
    hiding_begin();
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        fault("cannot make a pipe: %s", strerror(errno));
    }
    cleaner = fork_or_fault();
    if (cleaner == 0) {
        close(ends[1]);
        run_cleaner(ends[0], clean_up);
    }
    close(ends[0]);
    pipe_end = ends[1];
    cleanup_owner = getpid();
    atexit(cleanup_finish);
    end_with_make();
    sigprocmask(SIG_SETMASK, &before, NULL);
}

/* After this, the cleanup does not wait for this process. */
static void close_cleanup_pipe(void) {
    close(pipe_end);
    pipe_end = -1;
}

void cleanup_finish(void) {
    if (getpid() != cleanup_owner || cleaner == 0) {
        return;
    }
    close_cleanup_pipe();
    while (waitpid(cleaner, NULL, 0) < 0 && errno == EINTR) {
    }
    cleaner = 0;
}

void cleanup_waits_for_me(void) {
    fcntl(pipe_end, F_SETFD, 0);
}

/* ---- What a grading needs of the machine ----
 * Sandboxed processes inherit the resource limits that the grader itself was started under, as
 * `ulimit` sets them. So a low one could fail a right submission. */

typedef struct {
    unsigned resource;
    char flag; /* of the shell's ulimit */
    const char *what;
    rlim_t unit;           /* in which ulimit counts */
    rlim_t least;          /* in that unit */
    bool stops_sanitizers; /* they reserve terabytes of addresses, so any such limit does */
} Need;

static const Need NEEDS[] = {
    {RLIMIT_NOFILE, 'n', "open files", 1, 128, false},
    {RLIMIT_AS, 'v', "kB of address space", 1024, 1000000, true},
    {RLIMIT_DATA, 'd', "kB of data", 1024, 500000, true},
    {RLIMIT_STACK, 's', "kB of stack", 1024, 8192, false},
    {RLIMIT_CPU, 't', "seconds of CPU time", 1, 10, false},
};

/* Lifts a soft limit that is in the way. A hard limit under which no grading is sound is a fault
 * that names it. One that stops only the sanitizers is named on stderr. */
static void check_ulimit(const Need *need) {
    struct rlimit limit;
    if (getrlimit(need->resource, &limit) != 0) {
        return;
    }
    rlim_t least = need->least * need->unit;
    unsigned long long most = limit.rlim_max / need->unit;
    if (limit.rlim_max < least) {
        fault("`ulimit -%c` allows %llu %s, and grading needs at least %llu. Grade from a shell "
              "without that limit.",
              need->flag, most, need->what, (unsigned long long)need->least);
    }
    if (need->stops_sanitizers && limit.rlim_max != RLIM_INFINITY) {
        fprintf(stderr,
                "%s: `ulimit -%c` allows %llu %s, and the sanitizers cannot start under any such "
                "limit. For a full check, grade from a shell without it.\n",
                program_invocation_short_name, need->flag, most, need->what);
    }
    if (need->stops_sanitizers) {
        limit.rlim_cur = limit.rlim_max;
    } else if (limit.rlim_cur < least) {
        limit.rlim_cur = least;
    }
    setrlimit(need->resource, &limit);
}

/* Whether the sandbox's own user may enter the folder and every folder above it. */
static bool sandbox_can_reach(const char *folder) {
    for (const char *at = folder; !equal(at, "/"); at = folder_of(at)) {
        struct stat status;
        if (stat(at, &status) != 0) {
            return false;
        }
        mode_t right_to_enter = status.st_gid == SANDBOX_GROUP ? S_IXGRP : S_IXOTH;
        if (!(status.st_mode & right_to_enter)) {
            return false;
        }
    }
    return true;
}

/* TMPDIR, or /tmp if that is not set or the sandbox's user could not get there. */
static const char *temporary_folder(void) {
    const char *setting = getenv("TMPDIR");
    if (setting == NULL || *setting == '\0') {
        return "/tmp";
    }
    const char *folder = real_path(setting);
    if (folder == NULL) {
        fault("TMPDIR names a folder that does not exist: %s", setting);
    }
    if (guard_is_on(GUARD_USER) && !sandbox_can_reach(folder)) {
        return "/tmp";
    }
    return folder;
}

static void check_that_programs_can_run_in(const char *folder) {
    struct statvfs file_system;
    if (statvfs(folder, &file_system) == 0 && (file_system.f_flag & ST_NOEXEC)) {
        fault("%s is mounted noexec, so the compiled code cannot run there. Set TMPDIR to a folder "
              "on another file system, such as /var/tmp.",
              folder);
    }
}

/* ---- The workspace ---- */

enum { MOST_CHILDREN = 256, REMOVAL_TRIES = 100, REMOVAL_PAUSE_MICROSECONDS = 10000 };

static const int ENDING_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

/* A trusted process that the workspace outlives. Its slot is free once it has been waited for. */
typedef struct {
    pid_t process;
    bool ends_by_itself;
} Child;

static char *scratch;
static pid_t owner; /* the process that called workspace_begin */
static pid_t group;
static Child children[MOST_CHILDREN];
static volatile sig_atomic_t may_be_interrupted;

/* Runs in the cleanup process. */
static void remove_workspace(void) {
    kill(-group, SIGKILL);
    for (int tries = 0; !remove_tree(scratch) && tries < REMOVAL_TRIES; tries++) {
        usleep(REMOVAL_PAUSE_MICROSECONDS); /* a dying process made one more file */
    }
}

/* Whether the process is a child of this one that has not been waited for. */
static bool is_child(pid_t process) {
    siginfo_t state;
    return process > 0 && waitid(P_PID, (id_t)process, &state, WEXITED | WNOHANG | WNOWAIT) == 0;
}

/* Safe in a signal handler. */
static void end_workspace(void) {
    if (getpid() != owner) {
        return;
    }
    block_every_signal();
    for (const Child *child = children; child < children + MOST_CHILDREN; child++) {
        if (is_child(child->process) && !child->ends_by_itself) {
            kill(child->process, SIGTERM);
            kill(child->process, SIGCONT);
        }
    }
    cleanup_finish();
    for (const Child *child = children; child < children + MOST_CHILDREN; child++) {
        if (is_child(child->process)) {
            waitpid(child->process, NULL, 0);
        }
    }
    /* This process adopts the orphans in the group, so it can wait until all of them are gone. */
    while (waitpid(-group, NULL, 0) > 0) {
    }
}

static void on_ending_signal(int signal_number) {
    static const char MESSAGE[] = "tttgrade: interrupted, so no grade was given. This is not "
                                  "the submission's fault.\n";
    (void)signal_number;
    end_workspace();
    if (getpid() == owner) {
        write_all(STDERR_FILENO, "\n", 1); /* ends the line on which the terminal showed ^C */
    }
    if (may_be_interrupted) {
        _exit(0);
    }
    if (getpid() == owner) {
        write_all(STDERR_FILENO, MESSAGE, strlen(MESSAGE));
    }
    _exit(EXIT_GRADER_FAULT);
}

static void catch_ending_signals(void) {
    struct sigaction action = {.sa_handler = on_ending_signal};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(ENDING_SIGNALS); i++) {
        struct sigaction old;
        sigaction(ENDING_SIGNALS[i], &action, &old);
        bool is_under_nohup = ENDING_SIGNALS[i] == SIGHUP && old.sa_handler == SIG_IGN;
        if (is_under_nohup) {
            sigaction(SIGHUP, &old, NULL);
        }
    }
}

void workspace_allow_interrupt(void) {
    may_be_interrupted = true;
}

static _Noreturn void cannot_write(const char *path) {
    fault("cannot write %s: %s", path, strerror(errno));
}

/* Makes the path private to the user that sandboxed processes run as. */
static void give_to_sandbox(const char *path) {
    if (chmod(path, 0700) != 0) {
        cannot_write(path);
    }
    if (guard_is_on(GUARD_USER) && chown(path, sandbox_user(), SANDBOX_GROUP) != 0) {
        cannot_write(path);
    }
}

/* The group's leader ends at once. It is not waited for, and that keeps the group in being. */
static pid_t new_process_group(void) {
    pid_t leader = fork_or_fault();
    if (leader == 0) {
        _exit(setpgid(0, 0) != 0);
    }
    siginfo_t ending;
    if (waitid(P_PID, (id_t)leader, &ending, WEXITED | WNOWAIT) != 0 || ending.si_status != 0) {
        fault("cannot make a process group");
    }
    return leader;
}

/* For a fault between making the folder and starting the cleanup process. */
static void remove_empty_folder(void) {
    if (getpid() == owner) {
        rmdir(scratch);
    }
}

void workspace_begin(void) {
    signal(SIGCHLD, SIG_DFL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    for (size_t i = 0; i < COUNT_OF(NEEDS); i++) {
        check_ulimit(&NEEDS[i]);
    }
    const char *parent_folder = temporary_folder();
    check_that_programs_can_run_in(parent_folder);

    sigset_t before = block_every_signal();
    owner = getpid();
    group = new_process_group();
    scratch = format("%s/tttgrade-XXXXXX", parent_folder);
    if (mkdtemp(scratch) == NULL) {
        fault("cannot make a folder in %s: %s", parent_folder, strerror(errno));
    }
    atexit(remove_empty_folder);
    cleanup_start(remove_workspace);
    atexit(end_workspace);
    catch_ending_signals();
    sigprocmask(SIG_SETMASK, &before, NULL);
    give_to_sandbox(scratch);
}

static void remember(Child child) {
    for (Child *slot = children; slot < children + MOST_CHILDREN; slot++) {
        if (slot->process == child.process || !is_child(slot->process)) {
            *slot = child;
            return;
        }
    }
    fault("cannot run more than %d parts of the grader at once", MOST_CHILDREN);
}

pid_t workspace_fork(void) {
    pid_t child = fork_or_fault();
    if (child == 0) {
        close_cleanup_pipe();
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    } else {
        remember((Child){.process = child});
    }
    return child;
}

static const char *end_with_the_grader(const void *context) {
    (void)context;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGPIPE, SIG_DFL);
    return NULL;
}

pid_t workspace_spawn(Command command) {
    command.prepare = end_with_the_grader;
    pid_t child = spawn(command);
    remember((Child){.process = child});
    return child;
}

void workspace_wait_at_end(pid_t child) {
    remember((Child){.process = child, .ends_by_itself = true});
}

pid_t workspace_group(void) {
    return group;
}

char *workspace_path(const char *name) {
    return format("%s/%s", scratch, name);
}

static void make_folder(const char *name) {
    const char *path = workspace_path(name);
    if (equal(name, ".") || is_folder(path)) {
        return;
    }
    make_folder(folder_of(name));
    if (mkdir(path, 0700) != 0 && errno != EEXIST) {
        cannot_write(path);
    }
    give_to_sandbox(path);
}

void workspace_write(const char *name, const void *bytes, size_t size) {
    make_folder(folder_of(name));
    const char *path = workspace_path(name);
    if (!write_file(path, bytes, size)) {
        cannot_write(path);
    }
    give_to_sandbox(path);
}

void workspace_copy(const char *name, const char *from) {
    Text content = read_or_fault(from);
    workspace_write(name, content.bytes, content.size);
}
