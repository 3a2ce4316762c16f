#include "assemble/jobs.h"

#include "base/base.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_AT_ONCE = 4 };

typedef struct {
    pid_t process;
    int output;
    int errors;
} Running;

static Running start(const Lab *lab, void (*job)(const Lab *lab)) {
    Running running = {.output = memory_file("", 0), .errors = memory_file("", 0)};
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

static const char *take_text(int descriptor) {
    Text text;
    read_descriptor(descriptor, &text);
    close(descriptor);
    return text.bytes;
}

static JobResult finish(const Lab *lab, Running running) {
    int status = wait_for(running.process);
    JobResult result = {WEXITSTATUS(status), take_text(running.output), take_text(running.errors)};
    if (WIFSIGNALED(status)) {
        result.status = EXIT_GRADER_FAULT;
        result.errors = format("%sThe work on %s was stopped: %s.\n", result.errors, lab->name,
                               strsignal(WTERMSIG(status)));
    }
    return result;
}

JobResult *run_for_each(Labs labs, void (*job)(const Lab *lab)) {
    Running *running = allocate(labs.count * sizeof *running);
    JobResult *results = allocate(labs.count * sizeof *results);
    size_t started = 0;
    for (size_t i = 0; i < labs.count; i++) {
        for (; started < labs.count && started < i + MOST_AT_ONCE; started++) {
            running[started] = start(&labs.items[started], job);
        }
        results[i] = finish(&labs.items[i], running[i]);
    }
    return results;
}

ExitStatus print_results(const JobResult *results, size_t count) {
    ExitStatus status = EXIT_FULL_MARKS;
    for (const JobResult *result = results; result < results + count; result++) {
        fputs(result->output, stdout);
        fflush(stdout);
        fputs(result->errors, stderr);
        if (result->status != EXIT_FULL_MARKS) {
            status = result->status;
        }
    }
    return status;
}
