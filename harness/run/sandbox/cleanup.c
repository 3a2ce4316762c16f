/* The cleanup process has a session of its own and blocks every signal, so nothing that is sent to
 * the program or to its process group reaches it. */
#include "run/sandbox/cleanup.h"

#include "base/base.h"
#include "run/sandbox/hiding.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t owner;       /* the process that called cleanup_start */
static pid_t cleaner;     /* 0 once it has finished */
static int pipe_end = -1; /* the writing end, to which nothing is ever written */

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
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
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
    owner = getpid();
    atexit(cleanup_finish);
    end_with_make();
    sigprocmask(SIG_SETMASK, &before, NULL);
}

void cleanup_finish(void) {
    if (getpid() != owner || cleaner == 0) {
        return;
    }
    cleanup_ignores_me();
    while (waitpid(cleaner, NULL, 0) < 0 && errno == EINTR) {
    }
    cleaner = 0;
}

void cleanup_waits_for_me(void) {
    fcntl(pipe_end, F_SETFD, 0);
}

void cleanup_ignores_me(void) {
    close(pipe_end);
    pipe_end = -1;
}
