#include "course/grading.h"

#include "course/out.h"
#include "course/progress.h"
#include "course/record.h"
#include "course/worker.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    Student *student;
    uint64_t fingerprint;
    const char *folder;
    pid_t worker; /* 0 unless it is running */
} Task;

typedef struct {
    Basis basis;
    Task *tasks;
    size_t count, started;
    size_t oldest; /* no task before this one is running */
    Progress progress;
} Queue;

/* A mistyped selector, rubric or example would count against each student, as if their doing.
 * Grading the stubs first finds it. */
static void rehearse(const Options *options) {
    const char *folder = out_state_path(format("work/%d-stubs", getpid()));
    int status = 0;
    waitpid(worker_start(options, NULL, folder), &status, 0);
    Outcome outcome = worker_finish(folder, status);
    size_t i;
    json_t *assignment;
    json_array_foreach(record_assignments(outcome.record), i, assignment) {
        if (*string_at(assignment, "contradiction")) {
            outcome.status = STATUS_FAULT;
            outcome.reason = format("%s", string_at(assignment, "contradiction"));
        }
    }
    json_decref(outcome.record);
    if (outcome.status != STATUS_GRADED) {
        out_clear_work();
        (outcome.status == STATUS_REFUSED ? refuse : fault)("%s", outcome.reason);
    }
}

static void finish(Queue *queue, Task *task, int wait_status) {
    char reason[2048] = ""; /* outlives the mark */
    MemoryMark *mark = memory_mark();
    Outcome outcome = worker_finish(task->folder, wait_status);
    if (outcome.record) {
        record_store(&queue->basis, task->student, task->fingerprint, outcome.record);
    }
    snprintf(reason, sizeof reason, "%s", outcome.reason);
    memory_release(mark);

    task->worker = 0;
    if (outcome.status == STATUS_GRADED) {
        task->student->status = STATUS_GRADED;
    } else {
        student_fail(task->student, outcome.status, reason);
    }
}

static void collect_ended(Queue *queue) {
    for (Task *task = queue->tasks + queue->oldest; task < queue->tasks + queue->started; task++) {
        int status;
        if (task->worker && waitpid(task->worker, &status, WNOHANG) > 0) {
            finish(queue, task, status);
            progress_advance(&queue->progress);
        }
    }
    while (queue->oldest < queue->started && queue->tasks[queue->oldest].worker == 0) {
        queue->oldest++;
    }
}

static _Noreturn void stop(Queue *queue, int signal_number, const sigset_t *usual) {
    for (Task *task = queue->tasks + queue->oldest; task < queue->tasks + queue->started; task++) {
        int status;
        if (task->worker && kill(task->worker, SIGTERM) == 0 &&
            waitpid(task->worker, &status, 0) > 0) {
            finish(queue, task, status);
        }
    }
    out_clear_work();
    fputs("\ntttcourse: interrupted. Run the same command again to go on from here.\n", stderr);
    raise(signal_number);
    sigprocmask(SIG_SETMASK, usual, NULL);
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

static void run(Queue *queue, const Options *options) {
    sigset_t awaited = awaited_signals(), usual;
    sigprocmask(SIG_BLOCK, &awaited, &usual);
    queue->progress = (Progress){0, queue->count, seconds_now()};
    while (queue->progress.done < queue->count) {
        while (queue->started < queue->count &&
               queue->started - queue->progress.done < options->jobs) {
            Task *task = &queue->tasks[queue->started++];
            /* Named for this run, since the workers of a killed one may not have ended yet. */
            task->folder = out_state_path(format("work/%d-%zu", getpid(), queue->started));
            task->worker = worker_start(options, task->student, task->folder);
        }
        int signal_number = sigwaitinfo(&awaited, NULL);
        if (signal_number > 0 && signal_number != SIGCHLD) {
            stop(queue, signal_number, &usual);
        }
        collect_ended(queue);
    }
    sigprocmask(SIG_SETMASK, &usual, NULL);
}

void grade_roster(const Options *options, Roster *roster) {
    signal(SIGCHLD, SIG_DFL);
    Queue queue = {.basis = basis_of(options, worker_program())};
    size_t unchanged = 0;
    for (Student *student = roster->students; student < roster->students + roster->count;
         student++) {
        if (student->status != STATUS_WAITING) {
            continue;
        }
        Task task = {student, fingerprint_of(&queue.basis, student), NULL, 0};
        if (record_recall(&queue.basis, student, task.fingerprint)) {
            unchanged++;
        } else {
            APPEND(queue.tasks, queue.count, task);
        }
    }
    if (queue.count > 0) {
        rehearse(options);
    }
    printf("%zu student%s: %zu to grade, %zu unchanged since the last run.\n", roster->count,
           roster->count == 1 ? "" : "s", queue.count, unchanged);
    run(&queue, options);
    json_decref(queue.basis.cases);
}
