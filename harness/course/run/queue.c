/* Blocks the signals that matter and waits for them, so that it needs no handler and no polling. */
#include "course/run/queue.h"

#include "course/run/out.h"
#include "course/run/progress.h"
#include "course/run/worker.h"
#include "run/run.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

/* Runs one task at a time. There are as many as --jobs says. */
typedef struct {
    BatchGrader grader;
    const Task *task; /* NULL while it is idle */
    const char *folder;
    pid_t worker;
} Slot;

typedef struct {
    const Setup *setup;
    Slot *slots;
    size_t slot_count;
    Progress progress;
} Queue;

static void finish(Queue *queue, Slot *slot, int wait_status) {
    const Task *task = slot->task;
    char reason[2048]; /* outlives the mark */
    MemoryMark *mark = memory_mark();
    WorkerResult result = worker_finish(slot->folder, wait_status);
    if (result.record != NULL) {
        record_store(queue->setup, task->submission, task->input_hash, result.record);
    }
    snprintf(reason, sizeof reason, "%s", result.reason);
    memory_release(mark);

    slot->task = NULL;
    if (result.status == STATUS_FAULT) { /* whatever went wrong must not reach the next student */
        batch_grader_stop(&slot->grader);
    }
    if (result.status == STATUS_GRADED) {
        task->submission->status = STATUS_GRADED;
    } else {
        submission_fail(task->submission, result.status, reason);
    }
}

static void collect_ended(Queue *queue) {
    for (Slot *slot = queue->slots; slot < queue->slots + queue->slot_count; slot++) {
        int status;
        if (slot->task != NULL && waitpid(slot->worker, &status, WNOHANG) > 0) {
            finish(queue, slot, status);
            progress_advance(&queue->progress);
        }
    }
}

static void stop_slots(Queue *queue) {
    for (Slot *slot = queue->slots; slot < queue->slots + queue->slot_count; slot++) {
        batch_grader_stop(&slot->grader);
        int status;
        if (slot->task != NULL && kill(slot->worker, SIGTERM) == 0 &&
            waitpid(slot->worker, &status, 0) > 0) {
            finish(queue, slot, status);
        }
    }
}

/* Ends the program by the signal that it got, as its caller expects. */
static _Noreturn void stop(Queue *queue, int signal_number, const sigset_t *usual_mask) {
    stop_slots(queue);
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

void queue_run(const Options *options, const Setup *setup, const Task *tasks, size_t count) {
    Queue queue = {.setup = setup,
                   .slots = allocate(options->jobs * sizeof(Slot)),
                   .slot_count = options->jobs,
                   .progress = {.total = count, .start = seconds_now()}};
    size_t started = 0;
    sigset_t awaited = awaited_signals();
    sigset_t usual_mask;
    sigprocmask(SIG_BLOCK, &awaited, &usual_mask);
    while (queue.progress.done < count) {
        for (Slot *slot = queue.slots; slot < queue.slots + queue.slot_count; slot++) {
            if (slot->task == NULL && started < count) {
                slot->task = &tasks[started];
                slot->folder = out_state_path(format("work/%zu", started));
                slot->worker =
                    worker_start(options, &slot->grader, slot->task->submission, slot->folder);
                started++;
            }
        }
        int signal_number = sigwaitinfo(&awaited, NULL);
        if (signal_number > 0 && signal_number != SIGCHLD) {
            stop(&queue, signal_number, &usual_mask);
        }
        collect_ended(&queue);
    }
    stop_slots(&queue);
    sigprocmask(SIG_SETMASK, &usual_mask, NULL);
}
