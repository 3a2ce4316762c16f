/* Grades the submissions that have no stored result, several at once.
 *
 * A worker is a fork that unpacks one submission in a folder of its own, names that folder to a
 * batch grader, and exits with the status that it gets back. The folder then holds result.json and
 * log. The queue blocks the signals that matter and waits for them, so that it needs no handler and
 * no polling. */
#include "course/internal.h"

#include "lab/lab.h"
#include "run/run.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LOG_LINES = 20, LINE_WIDTH = 50 };

/* A `tttgrade --batch`, which grades one submission after another and so starts Valgrind only once.
 * It starts as {0}. Like a worker, it ends when this program does, however that comes about. */
typedef struct {
    pid_t process; /* 0 unless it is running */
    int socket;    /* its standard input, output and error */
} BatchGrader;

typedef struct {
    HandinStatus status;
    const char *reason; /* unless graded */
    json_t *record;     /* what to store, which the caller takes over; NULL for a fault */
} WorkerResult;

/* The tttgrade that lies beside this program. */
static const char *worker_program(void) {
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
static Command tttgrade_command(const CourseOptions *options, const char *submission,
                                bool is_batch) {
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
    return (Command){command, "tttgrade", .environment = strings_of("LC_ALL=C.UTF-8")};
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

static void batch_grader_start(BatchGrader *grader, const CourseOptions *options,
                               const char *folder) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        fault("cannot make a socket: %s", strerror(errno));
    }
    grader->process =
        start_in(folder, tttgrade_command(options, UNPACKED_FOLDER, true), ends[1], ends[1]);
    grader->socket = ends[0];
}

static void batch_grader_stop(BatchGrader *grader) {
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

/* Starts grading a submission in `folder`, which lies in work/. `grader` must be idle, and is
 * started if it is not running. */
static pid_t worker_start(const CourseOptions *options, BatchGrader *grader,
                          const Handin *submission, const char *folder) {
    int log = open_log(folder);
    if (grader->process == 0) {
        batch_grader_start(grader, options, folder_of(folder));
    }
    pid_t parent = getpid();
    pid_t worker = fork_or_fault();
    if (worker == 0) {
        detach(&parent);
        if (chdir(folder) != 0 || dup2(null_device(), STDIN_FILENO) < 0 ||
            dup2(log, STDOUT_FILENO) < 0 || dup2(log, STDERR_FILENO) < 0) {
            _exit(EXIT_GRADER_FAULT);
        }
        unpack_submission(submission);
        _exit(ask_to_grade(grader, base_name(folder)));
    }
    close(log);
    return worker;
}

/* The first thing that the worker complained of, without the program's name. */
static const char *complaint(const char *log, int wait_status) {
    if (WIFSIGNALED(wait_status)) {
        return format("Grading ended early (%s).", strsignal(WTERMSIG(wait_status)));
    }
    Strings lines = strings_split(log, "\n");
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
static bool is_refusal(Text log, int exit_status) {
    return exit_status == EXIT_BAD_INPUT && log.size > 0 &&
           strstr(log.bytes, strerror(ENOSPC)) == NULL &&
           strstr(log.bytes, strerror(EDQUOT)) == NULL;
}

/* Reads what came of a worker that ended with this status from wait, and removes its folder. */
static WorkerResult worker_finish(const char *folder, int wait_status) {
    int exit_status = WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : EXIT_GRADER_FAULT;
    json_t *json = json_load_file(format("%s/result.json", folder), 0, NULL);
    bool is_complete = json_is_true(json_object_get(json, "complete"));
    Text log = {0};
    read_file(format("%s/log", folder), &log);
    WorkerResult result = {STATUS_FAULT, .reason = complaint(text_string(&log), wait_status)};
    const char *files = format("%s/" UNPACKED_FOLDER, folder);
    if (is_refusal(log, exit_status)) {
        result.status = STATUS_REFUSED;
        result.record = record_of_refusal(files, result.reason);
    } else if (!is_complete && *string_at(json, "warning") != '\0') {
        result.reason = printable_lines(string_at(json, "warning"));
    } else if (is_complete && exit_status <= EXIT_POINTS_LOST) {
        result.status = STATUS_GRADED;
        result.record = record_of_result(files, json);
    }
    json_decref(json);
    remove_tree(folder);
    return result;
}

/* ---- The queue ---- */

/* Grades one submission at a time. There are as many as --jobs says. */
typedef struct {
    BatchGrader grader;
    Handin *submission; /* NULL while it is idle */
    const char *folder;
    pid_t worker;
} GradingSlot;

typedef LIST(GradingSlot) GradingSlots;

static const char *duration(double seconds) {
    long whole = lround(ceil(seconds));
    if (whole < 60) {
        return format("%ld s", whole);
    }
    return format("%ld min %02ld s", whole / 60, whole % 60);
}

/* On stderr, where a terminal gets one line that changes, and a log twenty at most. The time left
 * comes from the mean time that a submission has taken so far. */
static void show_progress(size_t done, size_t total, double seconds_spent) {
    double seconds_left = seconds_spent / (double)done * (double)(total - done);
    const char *line = format("%zu of %zu, about %s left", done, total, duration(seconds_left));
    if (done == total) {
        line = format("%zu of %zu, in %s", done, total, duration(seconds_spent));
    }
    if (isatty(STDERR_FILENO)) {
        fprintf(stderr, "\r%-*s%s", LINE_WIDTH, line, done == total ? "\n" : "");
    } else if (done * LOG_LINES / total > (done - 1) * LOG_LINES / total) {
        fprintf(stderr, "%s\n", line);
    }
}

static void finish(GradingSlot *slot, int wait_status) {
    Handin *submission = slot->submission;
    char reason[2048]; /* outlives the mark */
    MemoryMark *mark = memory_mark();
    WorkerResult result = worker_finish(slot->folder, wait_status);
    if (result.record != NULL) {
        record_store(submission, result.record);
    }
    snprintf(reason, sizeof reason, "%s", result.reason);
    memory_release(mark);

    slot->submission = NULL;
    if (result.status == STATUS_FAULT) { /* whatever went wrong must not reach the next student */
        batch_grader_stop(&slot->grader);
    }
    if (result.status == STATUS_GRADED) {
        submission->status = STATUS_GRADED;
    } else {
        submission_fail(submission, result.status, reason);
    }
}

static void stop_slots(GradingSlots slots) {
    FOR_EACH (GradingSlot *slot, slots) {
        batch_grader_stop(&slot->grader);
        int status;
        if (slot->submission != NULL && kill(slot->worker, SIGTERM) == 0 &&
            waitpid(slot->worker, &status, 0) > 0) {
            finish(slot, status);
        }
    }
}

/* Ends the program by the signal that it got, as its caller expects. */
static _Noreturn void stop(GradingSlots slots, int signal_number, const sigset_t *usual_mask) {
    stop_slots(slots);
    cleanup_finish();
    fputs("\ntttcourse: interrupted. Run the same command again to go on from here.\n", stderr);
    raise(signal_number);
    sigprocmask(SIG_SETMASK, usual_mask, NULL);
    exit(EXIT_GRADER_FAULT);
}

/* SIGCHLD, and the signals that would end the program: under nohup, SIGHUP is not one. */
static sigset_t awaited_signals(void) {
    static const int ENDING[] = {SIGINT, SIGTERM, SIGHUP};
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    for (size_t i = 0; i < COUNT_OF(ENDING); i++) {
        struct sigaction action;
        if (sigaction(ENDING[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            sigaddset(&signals, ENDING[i]);
        }
    }
    return signals;
}

/* Stores each result as it comes, and sets the submission's status. On Ctrl-C or SIGTERM it ends
 * the workers, cleans up, and ends the program. */
static void queue_run(const CourseOptions *options, Handins waiting) {
    GradingSlots slots = {allocate(options->jobs * sizeof(GradingSlot)), options->jobs};
    double start = seconds_now();
    size_t started = 0;
    size_t done = 0;
    sigset_t awaited = awaited_signals();
    sigset_t usual_mask;
    sigprocmask(SIG_BLOCK, &awaited, &usual_mask);
    while (done < waiting.count) {
        FOR_EACH (GradingSlot *slot, slots) {
            if (slot->submission == NULL && started < waiting.count) {
                slot->submission = waiting.items[started];
                slot->folder = out_state_path(format("work/%zu", started));
                slot->worker = worker_start(options, &slot->grader, slot->submission, slot->folder);
                started++;
            }
        }
        int signal_number = sigwaitinfo(&awaited, NULL);
        if (signal_number > 0 && signal_number != SIGCHLD) {
            stop(slots, signal_number, &usual_mask);
        }
        FOR_EACH (GradingSlot *slot, slots) {
            int status;
            if (slot->submission != NULL && waitpid(slot->worker, &status, WNOHANG) > 0) {
                finish(slot, status);
                done++;
                show_progress(done, waiting.count, seconds_now() - start);
            }
        }
    }
    stop_slots(slots);
    sigprocmask(SIG_SETMASK, &usual_mask, NULL);
}

/* ---- What to grade ---- */

/* A submission that has the same files as another, and takes that one's result. */
typedef struct {
    Handin *submission;
    const Handin *original;
} Duplicate;

typedef struct {
    Handins to_grade;
    LIST(Duplicate) duplicates;
    size_t unchanged_count;
} GradingPlan;

/* A mistyped selector, rubric or example, or a table that lacks cases, would give every student a
 * wrong grade. Grading the stubs first finds it. */
static void check_setup(const CourseOptions *options) {
    const char *folder = out_state_path("work/stubs");
    Command command = tttgrade_command(options, labs_folder(), false);
    int status = wait_for(start_in(folder, command, null_device(), open_log(folder)));
    WorkerResult result = worker_finish(folder, status);
    if (result.status == STATUS_REFUSED) {
        refuse("%s", result.reason);
    }
    if (result.status != STATUS_GRADED) {
        fault("%s", result.reason);
    }
    size_t i;
    json_t *assignment;
    json_array_foreach(record_assignments(result.record), i, assignment) {
        if (*string_at(assignment, "contradiction") != '\0') {
            fault("%s", string_at(assignment, "contradiction"));
        }
    }
    json_decref(result.record);
}

static bool is_same_file(const DownloadEntry *first, const DownloadEntry *second) {
    MemoryMark *mark = memory_mark();
    Text one;
    Text other;
    bool is_same = equal(first->path, second->path) && read_file(first->source, &one) &&
                   read_file(second->source, &other) && one.size == other.size &&
                   memcmp(one.bytes, other.bytes, one.size) == 0;
    memory_release(mark);
    return is_same;
}

static bool have_same_files(const Handin *first, const Handin *second) {
    if (first->files.count != second->files.count) {
        return false;
    }
    for (size_t i = 0; i < first->files.count; i++) {
        if (!is_same_file(first->files.items[i], second->files.items[i])) {
            return false;
        }
    }
    return true;
}

/* Sorts the waiting submissions into those that are unchanged, duplicates, and the rest. */
static GradingPlan plan_of(Handins submissions) {
    GradingPlan plan = {0};
    Map originals = {0}; /* from an input hash to a submission */
    FOR_EACH (Handin *submission, submissions) {
        if (submission->status == STATUS_WAITING && record_recall(submission)) {
            map_put(&originals, submission->input_hash, submission);
            plan.unchanged_count++;
        }
    }
    FOR_EACH (Handin *submission, submissions) {
        if (submission->status != STATUS_WAITING) {
            continue;
        }
        const Handin *original = map_get(&originals, submission->input_hash);
        if (original != NULL && have_same_files(original, submission)) {
            LIST_ADD(plan.duplicates, (Duplicate){submission, original});
        } else {
            map_put(&originals, submission->input_hash, submission);
            LIST_ADD(plan.to_grade, submission);
        }
    }
    return plan;
}

void grade_submissions(const CourseOptions *options, Handins submissions) {
    records_open(options, worker_program());
    GradingPlan plan = plan_of(submissions);
    if (plan.to_grade.count > 0) {
        check_setup(options);
    }
    printf("%zu %s: %zu to grade, %zu unchanged since the last run.\n", submissions.count,
           submissions.count == 1 ? "submission" : "submissions",
           plan.to_grade.count + plan.duplicates.count, plan.unchanged_count);
    if (plan.duplicates.count > 0) {
        printf("Files that are the same byte for byte are graded once, which leaves %zu.\n",
               plan.to_grade.count);
    }
    queue_run(options, plan.to_grade);
    FOR_EACH (const Duplicate *duplicate, plan.duplicates) {
        const Handin *original = duplicate->original;
        if (original->status != STATUS_FAULT) {
            record_store(duplicate->submission, record_load(original));
        }
        duplicate->submission->status = original->status;
        duplicate->submission->reason = original->reason;
    }
}
