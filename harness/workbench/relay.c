#include "workbench/relay.h"

#include "base/base.h"
#include "run/run.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A process that copies between one of the standard streams and a pipe. */
typedef struct {
    pid_t process;
    int programs_end; /* of the pipe */
} Relay;

/* How many of the bytes come before a character that the next read may complete. */
static size_t whole_characters(const char *bytes, size_t size) {
    for (size_t back = 1; back <= 3 && back <= size; back++) {
        uint32_t character;
        if ((uint8_t)bytes[size - back] >= 0xc0) {
            return utf8_decode(bytes + size - back, back, &character) == 0 ? size - back : size;
        }
    }
    return size;
}

static void copy_input(int pipe) {
    char bytes[4096];
    ssize_t size;
    do {
        size = read(STDIN_FILENO, bytes, sizeof bytes);
    } while (size > 0 && write_all(pipe, bytes, (size_t)size));
}

static void copy_output(int pipe, int stream) {
    char bytes[4096];
    size_t held = 0;
    bool goes_on = true;
    while (goes_on) {
        ssize_t got = read(pipe, bytes + held, sizeof bytes - held);
        size_t size = held + (got > 0 ? (size_t)got : 0);
        size_t whole = got > 0 ? whole_characters(bytes, size) : size;
        MemoryMark *mark = memory_mark();
        const char *text = printable_output(bytes, whole);
        goes_on = write_all(stream, text, strlen(text)) && got > 0;
        memory_release(mark);
        held = size - whole;
        memmove(bytes, bytes + whole, held);
    }
}

/* A later relay holds the program's end of each earlier pipe, and so must be the first to end. */
static Relay relay_start(int stream) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        fault("cannot make a pipe: %s", strerror(errno));
    }
    bool is_input = stream == STDIN_FILENO;
    int own_end = ends[is_input ? 1 : 0];
    Relay relay = {workspace_fork(), ends[is_input ? 0 : 1]};
    if (relay.process == 0) {
        close(relay.programs_end);
        if (is_input) {
            copy_input(own_end);
        } else {
            copy_output(own_end, stream);
        }
        _exit(0);
    }
    close(own_end);
    return relay;
}

static void relay_finish(Relay relay) {
    if (relay.process != 0) {
        close(relay.programs_end);
        wait_for(relay.process);
    }
}

/* Then one pipe serves both, which keeps their order. */
static bool errors_go_with_output(void) {
    struct stat output;
    struct stat errors;
    return fstat(STDOUT_FILENO, &output) == 0 && fstat(STDERR_FILENO, &errors) == 0 &&
           output.st_dev == errors.st_dev && output.st_ino == errors.st_ino;
}

/* The terminal's Ctrl-Z does not reach the sandbox's process group. */
static void stop_with_the_program(int signal_number) {
    (void)signal_number;
    pid_t group = workspace_group();
    kill(-group, SIGSTOP);
    raise(SIGSTOP);
    kill(-group, SIGCONT);
}

int launch_and_relay(Launch program, bool reads_input) {
    Relay output = relay_start(STDOUT_FILENO);
    Relay errors = errors_go_with_output() ? (Relay){0} : relay_start(STDERR_FILENO);
    Relay input = reads_input ? relay_start(STDIN_FILENO) : (Relay){0};
    program.command.input = input.programs_end;
    program.command.output = output.programs_end;
    program.command.errors = errors.programs_end;
    sigaction(SIGTSTP,
              &(struct sigaction){.sa_handler = stop_with_the_program, .sa_flags = SA_RESTART},
              NULL);
    int status = wait_for(launch(&program));
    signal(SIGTSTP, SIG_DFL);
    if (input.process != 0) {
        kill(input.process, SIGKILL); /* it may be waiting for a key */
    }
    relay_finish(input);
    relay_finish(errors);
    relay_finish(output);
    return status;
}
