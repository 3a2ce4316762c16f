#include "course/worker.h"

#include "base/files.h"
#include "course/unpack.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

const char *worker_program(void) {
    const char *self = real_path("/proc/self/exe");
    const char *program = self ? find_program(format("%s/tttgrade", folder_of(self))) : NULL;
    if (program == NULL) {
        fault("there is no tttgrade beside tttcourse, or /proc is not mounted");
    }
    return program;
}

/* Ties this process to its parent, and to nothing else of the instructor's session. */
static void detach(pid_t parent, const char *folder) {
    signal(SIGTERM, SIG_DFL);
    signal(SIGALRM, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setpgid(0, 0); /* Ctrl-Z must not stop a job while its deadline runs */
    if (prctl(PR_SET_PDEATHSIG, SIGTERM) != 0 || getppid() != parent || chdir(folder) != 0) {
        _exit(EXIT_GRADER_FAULT);
    }
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    int log = open("log", O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (nothing < 0 || log < 0 || dup2(nothing, STDIN_FILENO) < 0 || dup2(log, STDOUT_FILENO) < 0 ||
        dup2(log, STDERR_FILENO) < 0) {
        _exit(EXIT_GRADER_FAULT);
    }
    unsetenv("SUBMISSION");
    setenv("LC_ALL", "C.UTF-8", 1);
}

static _Noreturn void become_tttgrade(const Options *options, const char *submission) {
    Strings command = strings_split(
        "tttgrade --all --format json --output result.json --save text:feedback.txt", " ");
    strings_add(&command, format("--submission=%s", submission));
    strings_add(&command, format("--cases=%s", options->cases));
    if (options->is_lenient) {
        strings_add(&command, "--lenient");
    }
    strings_add(&command, "--");
    strings_add_all(&command, options->selectors);
    execv(worker_program(), (char *const *)command.items);
    fault("cannot start tttgrade: %s", strerror(errno));
}

pid_t worker_start(const Options *options, const Student *student, const char *folder) {
    fflush(NULL);
    pid_t parent = getpid(), child = make_folders(folder) ? fork() : -1;
    if (child < 0) {
        fault("cannot start a process in %s: %s", folder, strerror(errno));
    }
    if (child == 0) {
        detach(parent, folder);
        become_tttgrade(options, student ? unpack_student(student) : kit_path("stubs"));
    }
    return child;
}

/* The first thing that it complained of, without the program's name. */
static const char *complaint(const char *folder, int wait_status) {
    Text log = {0};
    read_file(format("%s/log", folder), &log);
    Strings lines = strings_split(text_string(&log), "\n");
    if (WIFSIGNALED(wait_status) || lines.count == 0) {
        return format("Grading ended early (%s).",
                      WIFSIGNALED(wait_status) ? strsignal(WTERMSIG(wait_status)) : "no message");
    }
    const char *line = lines.items[0], *colon = strstr(line, ": ");
    line = colon && starts_with(line, "ttt") ? colon + 2 : line;
    return printable_line(line);
}

Outcome worker_finish(const char *folder, int wait_status) {
    int code = WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : EXIT_GRADER_FAULT;
    json_t *result = json_load_file(format("%s/result.json", folder), 0, NULL);
    Outcome outcome = {STATUS_FAULT, complaint(folder, wait_status), NULL};
    Text feedback;
    if (code == EXIT_BAD_INPUT) {
        outcome.status = STATUS_REFUSED;
        outcome.record = json_pack("{ss}", "refusal", outcome.reason);
    } else if (code <= EXIT_POINTS_LOST && json_is_true(json_object_get(result, "complete")) &&
               read_file(format("%s/feedback.txt", folder), &feedback)) {
        outcome.status = STATUS_GRADED;
        outcome.record =
            json_pack("{sO ss}", "result", result, "feedback", printable_lines(feedback.bytes));
    }
    json_decref(result);
    remove_tree(folder);
    return outcome;
}
