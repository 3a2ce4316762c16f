/* A worker is a fork that unpacks the submission, names its folder to a batch grader, and exits
 * with the status that it gets back. The folder then holds result.json and log. */
#include "course/run/worker.h"

#include "base/base.h"
#include "course/import/unpack.h"
#include "course/run/record.h"
#include "course/run/sources.h"
#include "lab/lab.h"
#include "run/run.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

const char *worker_program(void) {
    const char *program = find_program(format("%s/tttgrade", program_folder()));
    if (program == NULL) {
        fault("there is no tttgrade beside tttcourse");
    }
    return program;
}

/* Ties this process to its parent, and to nothing else of the instructor's terminal. */
static const char *detach(const void *parent) {
    signal(SIGTERM, SIG_DFL);
    signal(SIGALRM, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setpgid(0, 0); /* Ctrl-Z must not stop a grading while its deadline runs */
    if (prctl(PR_SET_PDEATHSIG, SIGTERM) != 0 || getppid() != *(const pid_t *)parent) {
        _exit(EXIT_GRADER_FAULT);
    }
    cleanup_waits_for_me();
    return NULL;
}

/* Makes the folder, and opens its log. */
static int open_log(const char *folder) {
    int log = -1;
    if (make_folders(folder)) {
        log = open(format("%s/log", folder), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    }
    if (log < 0) {
        fault("cannot make %s: %s", folder, strerror(errno));
    }
    return log;
}

/* The feedback is read on a course site, where there is no command to advise. */
static Command tttgrade_command(const Options *options, const char *submission, bool is_batch) {
    Strings command =
        strings_split("tttgrade --all --advice=none --format class --output result.json", " ");
    strings_add(&command, format("--submission=%s", submission));
    if (!options->has_own_cases) {
        strings_add(&command, format("--cases=%s", options->cases));
    }
    if (options->is_lenient) {
        strings_add(&command, "--lenient");
    }
    if (is_batch) {
        strings_add(&command, "--batch");
    }
    strings_add(&command, "--");
    strings_add_all(&command, options->selectors);
    command.items[0] = worker_program();
    return (Command){command, "tttgrade", .environment = strings_split("LC_ALL=C.UTF-8", "")};
}

/* Closes `output`, which is the program's now. */
static pid_t start_in(const char *folder, Command command, int input, int output) {
    pid_t parent = getpid();
    command.folder = folder;
    command.input = input;
    command.output = output;
    command.errors = output;
    command.prepare = detach;
    command.context = &parent;
    pid_t child = spawn(command);
    close(output);
    return child;
}

static void batch_grader_start(BatchGrader *grader, const Options *options, const char *folder) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        fault("cannot make a socket: %s", strerror(errno));
    }
    grader->process =
        start_in(folder, tttgrade_command(options, UNPACKED_FOLDER, true), ends[1], ends[1]);
    grader->socket = ends[0];
}

void batch_grader_stop(BatchGrader *grader) {
    if (grader->process != 0) {
        kill(grader->process, SIGTERM);
        close(grader->socket);
        wait_for(grader->process);
        grader->process = 0;
    }
}

/* Returns the grading's exit status. Any other line is the grader's complaint, and is logged. */
static int ask_to_grade(const BatchGrader *grader, const char *folder_name) {
    const char *request = format("%s\n", folder_name);
    send(grader->socket, request, strlen(request), MSG_NOSIGNAL);
    FILE *replies = fdopen(grader->socket, "r");
    char line[2048];
    while (replies != NULL && fgets(line, sizeof line, replies) != NULL) {
        long status;
        if (parse_number(trim_blanks(line), 0, UINT8_MAX, &status)) {
            return (int)status;
        }
        fprintf(stderr, "%s\n", line);
    }
    return EXIT_GRADER_FAULT;
}

pid_t worker_start(const Options *options, BatchGrader *grader, const Submission *submission,
                   const char *folder) {
    int log = open_log(folder);
    if (grader->process == 0) {
        batch_grader_start(grader, options, folder_of(folder));
    }
    pid_t parent = getpid();
    pid_t worker = fork_or_fault();
    if (worker == 0) {
        detach(&parent);
        if (chdir(folder) != 0 || dup2(log, STDOUT_FILENO) < 0 || dup2(log, STDERR_FILENO) < 0) {
            _exit(EXIT_GRADER_FAULT);
        }
        unpack_submission(submission);
        _exit(ask_to_grade(grader, base_name(folder)));
    }
    close(log);
    return worker;
}

pid_t worker_start_on_stubs(const Options *options, const char *folder) {
    Command command = tttgrade_command(options, labs_folder(), false);
    return start_in(folder, command, null_device(), open_log(folder));
}

/* The first thing that the worker complained of, without the program's name. */
static const char *complaint(const char *folder, int wait_status) {
    if (WIFSIGNALED(wait_status)) {
        return format("Grading ended early (%s).", strsignal(WTERMSIG(wait_status)));
    }
    Text log = {0};
    read_file(format("%s/log", folder), &log);
    Strings lines = strings_split(text_string(&log), "\n");
    if (lines.count == 0) {
        return "Grading ended early, with no message. The disk may be full.";
    }
    const char *line = lines.items[0];
    const char *colon = strstr(line, ": ");
    if (colon != NULL && starts_with(line, "ttt")) {
        line = colon + strlen(": ");
    }
    return printable_line(line);
}

/* A full disk is never the student's doing, whatever status it gave. */
static bool is_refusal(const char *folder, int exit_status) {
    Text log;
    return exit_status == EXIT_BAD_INPUT && read_file(format("%s/log", folder), &log) &&
           log.size > 0 && strstr(log.bytes, strerror(ENOSPC)) == NULL &&
           strstr(log.bytes, strerror(EDQUOT)) == NULL;
}

WorkerResult worker_finish(const char *folder, int wait_status) {
    int exit_status = WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : EXIT_GRADER_FAULT;
    json_t *json = json_load_file(format("%s/result.json", folder), 0, NULL);
    bool is_complete = json_is_true(json_object_get(json, "complete"));
    WorkerResult result = {.status = STATUS_FAULT, .reason = complaint(folder, wait_status)};
    const char *files = format("%s/" UNPACKED_FOLDER, folder);
    if (is_refusal(folder, exit_status)) {
        result.status = STATUS_REFUSED;
        result.record = json_pack("{ss so}", "refusal", result.reason, "sources",
                                  sources_of_refusal(files, result.reason));
    } else if (!is_complete && *string_at(json, "warning") != '\0') {
        result.reason = printable_lines(string_at(json, "warning"));
    } else if (is_complete && exit_status <= EXIT_POINTS_LOST) {
        result.status = STATUS_GRADED;
        result.record =
            json_pack("{sO so}", "result", json, "sources", sources_of_result(files, json));
    }
    json_decref(json);
    remove_tree(folder);
    return result;
}
