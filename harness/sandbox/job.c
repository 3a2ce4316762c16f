#include "sandbox/job.h"

#include "base/files.h"
#include "sandbox/guards.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const int ENDING_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

static char *scratch;
static pid_t owner, group;
static volatile sig_atomic_t may_be_interrupted;
static int lifeline = -1; /* the janitor starts work when this pipe closes */

static _Noreturn void be_janitor(int watched) {
    setsid(); /* out of reach of whatever is sent to the grader's group */
    char nothing;
    while (read(watched, &nothing, 1) > 0) {
    }
    kill(-group, SIGKILL);
    for (int tries = 0; !remove_tree(scratch) && tries < 100; tries++) {
        usleep(10000); /* a dying process made one more file */
    }
    _exit(0);
}

/* Returns when no descendant is left. Safe in a signal handler. */
static void end_job(void) {
    if (getpid() == owner) {
        close(lifeline);
        while (wait(NULL) > 0 || errno == EINTR) {
        }
    }
}

static void on_ending_signal(int signal_number) {
    static const char MESSAGE[] = "\ntttgrade: interrupted, so no grade was given. This is not "
                                  "the submission's fault.\n";
    (void)signal_number;
    if (getpid() == owner) {
        end_job();
        write_all(STDERR_FILENO, MESSAGE, may_be_interrupted ? 1 : sizeof MESSAGE - 1);
    }
    _exit(may_be_interrupted ? 0 : EXIT_GRADER_FAULT);
}

void job_allow_interrupt(void) {
    may_be_interrupted = true;
}

/* TMPDIR, unless the job's user could not get there. */
static const char *temporary_folder(void) {
    const char *setting = getenv("TMPDIR");
    const char *folder = setting && *setting ? real_path(setting) : "/tmp";
    if (folder == NULL) {
        fault("TMPDIR names a folder that does not exist: %s", setting);
    }
    for (const char *at = folder; guard_is_on(GUARD_USER) && !equal(at, "/"); at = folder_of(at)) {
        struct stat status;
        if (stat(at, &status) != 0 ||
            !(status.st_mode & (status.st_gid == JOB_GROUP ? S_IXGRP : S_IXOTH))) {
            return "/tmp";
        }
    }
    return folder;
}

static void hand_over(const char *path, bool is_made) {
    if (!is_made || chmod(path, 0700) != 0 ||
        (guard_is_on(GUARD_USER) && chown(path, job_user(), JOB_GROUP) != 0)) {
        fault("cannot write %s: %s", path, strerror(errno));
    }
}

/* A child that ends at once and is not waited for keeps its process group in being. */
static pid_t new_group(void) {
    pid_t leader = fork();
    if (leader == 0) {
        _exit(setpgid(0, 0) != 0);
    }
    siginfo_t ending;
    bool is_made = leader > 0 && waitid(P_PID, (id_t)leader, &ending, WEXITED | WNOWAIT) == 0;
    return is_made && ending.si_status == 0 ? leader : -1;
}

void job_begin(void) {
    signal(SIGCHLD, SIG_DFL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    scratch = format("%s/tttgrade-XXXXXX", temporary_folder());

    struct sigaction action = {.sa_handler = on_ending_signal};
    sigfillset(&action.sa_mask);
    sigset_t before;
    sigprocmask(SIG_BLOCK, &action.sa_mask, &before);
    if (mkdtemp(scratch) == NULL) {
        fault("cannot make a folder in %s: %s", folder_of(scratch), strerror(errno));
    }
    int ends[2];
    group = new_group();
    pid_t janitor = group > 0 && pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (janitor < 0) {
        rmdir(scratch);
        fault("cannot start a process: %s", strerror(errno));
    }
    if (janitor == 0) {
        close(ends[1]);
        be_janitor(ends[0]);
    }
    close(ends[0]);
    lifeline = ends[1];
    owner = getpid();
    atexit(end_job);
    for (size_t i = 0; i < COUNT_OF(ENDING_SIGNALS); i++) {
        sigaction(ENDING_SIGNALS[i], &action, NULL);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    hand_over(scratch, true);
}

pid_t job_fork(void) {
    fflush(NULL);
    pid_t child = fork();
    if (child < 0) {
        fault("cannot start a process: %s", strerror(errno));
    }
    if (child == 0) {
        close(lifeline);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    }
    return child;
}

pid_t job_group(void) {
    return group;
}

char *job_path(const char *name) {
    return format("%s/%s", scratch, name);
}

static void job_make_folder(const char *name) {
    const char *path = job_path(name);
    if (!equal(name, ".") && !is_folder(path)) {
        job_make_folder(folder_of(name));
        hand_over(path, mkdir(path, 0700) == 0);
    }
}

void job_write(const char *name, const void *bytes, size_t size) {
    job_make_folder(folder_of(name));
    hand_over(job_path(name), write_file(job_path(name), bytes, size));
}

void job_copy(const char *name, const char *from) {
    Text content = read_or_fault(from);
    job_write(name, content.bytes, content.size);
}
