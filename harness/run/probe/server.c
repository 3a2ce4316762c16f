/* probe CHECKER: serves requests on CONTROL_DESCRIPTOR until it is killed. See protocol.h.
 * probe --direct [STAND-IN]...: runs the one request whose exchange is that descriptor, for a
 * debugger. That could not find a library by a descriptor, so these come by name. */
#include "run/probe/probe.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* What the server waits on: requests, forks that end, and the status socket of each fork. */
enum { CONTROL, CHILD_ENDED, FIRST_FORK, SLOT_COUNT = FIRST_FORK + MAX_FUNCTIONS };
enum { MOST_SENT = SENT_STAND_INS + MAX_FUNCTIONS };

Probe probe;

static struct pollfd slots[SLOT_COUNT]; /* a fork's slot holds its status socket */
static pid_t forks[SLOT_COUNT];

/* Returns how many descriptors came. Ends the server once the grader has gone. */
static size_t receive(int descriptors[MOST_SENT]) {
    static union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(MOST_SENT * sizeof(int))];
    } control;
    char nothing;
    struct msghdr message = {.msg_iov = &(struct iovec){&nothing, 1},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    if (recvmsg(CONTROL_DESCRIPTOR, &message, 0) <= 0 || message.msg_controllen == 0) {
        _exit(0);
    }
    size_t size = control.header.cmsg_len - CMSG_LEN(0);
    memcpy(descriptors, CMSG_DATA(&control.header), size);
    return size / sizeof(int);
}

static void tell(size_t slot, int number) {
    send(slots[slot].fd, &number, sizeof number, MSG_NOSIGNAL);
}

static void start_fork(void) {
    int descriptors[MOST_SENT] = {0};
    size_t count = receive(descriptors);
    size_t slot = FIRST_FORK;
    while (slot < SLOT_COUNT - 1 && forks[slot] != 0) {
        slot++;
    }
    slots[slot] = (struct pollfd){descriptors[SENT_STATUS], POLLIN, 0};
    /* Valgrind is slow to load a library, so here that is done once for all the forks. The other
     * checkers leave it to each fork, whose heap then does not depend on the requests before it. */
    if (probe.checker == CHECKER_MEMCHECK) {
        probe.assignment = load_lab_of(descriptors[SENT_EXCHANGE]);
        rehearse_for(descriptors[SENT_EXCHANGE]);
    }
    forks[slot] = fork();
    if (forks[slot] == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        for (size_t i = 0; i < SLOT_COUNT; i++) {
            if (slots[i].fd >= 0) {
                close(slots[i].fd);
            }
        }
        serve_request(descriptors, count);
    }
    if (forks[slot] < 0) {
        _exit(EXIT_GRADER_FAULT);
    }
    tell(slot, forks[slot]);
    for (size_t i = SENT_EXCHANGE; i < count; i++) {
        close(descriptors[i]);
    }
}

static void reap_forks(void) {
    struct signalfd_siginfo ignored;
    if (read(slots[CHILD_ENDED].fd, &ignored, sizeof ignored) < 0) {
        _exit(EXIT_GRADER_FAULT);
    }
    int status;
    for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
        for (size_t slot = FIRST_FORK; slot < SLOT_COUNT; slot++) {
            if (forks[slot] == ended) {
                tell(slot, status);
                close(slots[slot].fd);
                slots[slot].fd = -1;
                forks[slot] = 0;
            }
        }
    }
}

/* Does once what every fork would otherwise do again: Valgrind keeps the code that it has
 * translated, and backtrace loads a library, which a sealed fork could not. */
static void warm_up(void) {
    static char output_buffer[BUFSIZ];
    setvbuf(stdout, output_buffer, _IOFBF, sizeof output_buffer);
    if (probe.checker == CHECKER_MEMCHECK) {
        rehearse_request();
    } else {
        void *address;
        backtrace(&address, 1);
    }
    srand(1);
}

static _Noreturn void serve(void) {
    sigset_t child_ended;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_ended, NULL);
    for (size_t slot = 0; slot < SLOT_COUNT; slot++) {
        slots[slot] = (struct pollfd){-1, POLLIN, 0};
    }
    slots[CONTROL].fd = CONTROL_DESCRIPTOR;
    slots[CHILD_ENDED].fd = signalfd(-1, &child_ended, 0);

    while (slots[CHILD_ENDED].fd >= 0 && poll(slots, SLOT_COUNT, -1) > 0) {
        for (size_t slot = FIRST_FORK; slot < SLOT_COUNT; slot++) {
            if (forks[slot] > 0 && slots[slot].revents) {
                kill(forks[slot], SIGKILL);
                slots[slot].events = 0;
            }
        }
        if (slots[CHILD_ENDED].revents) {
            reap_forks();
        }
        if (slots[CONTROL].revents) {
            start_fork();
        }
    }
    _exit(EXIT_GRADER_FAULT);
}

int main(int argc, char *argv[]) {
    if (argc >= 2 && equal(argv[1], "--direct")) {
        for (int i = 2; i < argc; i++) {
            if (dlopen(argv[i], RTLD_NOW | RTLD_GLOBAL) == NULL) {
                return EXIT_GRADER_FAULT;
            }
        }
        const int descriptors[] = {[SENT_EXCHANGE] = CONTROL_DESCRIPTOR,
                                   [SENT_INPUT] = dup(STDIN_FILENO),
                                   [SENT_OUTPUT] = dup(STDOUT_FILENO)};
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); /* which the seccomp filters need */
        confine_prepare(LOADING_FILTER_FILE);
        serve_request(descriptors, COUNT_OF(descriptors));
    }
    while (argc == 2 && probe.checker < CHECKER_MEMCHECK &&
           !equal(argv[1], checker_name(probe.checker))) {
        probe.checker++;
    }
    confine_prepare(LOADING_FILTER_FILE);
    warm_up();
    runtime_errors_catch();
    serve();
}
