/* One grading, in a process and a folder of its own, and the graders that several share in turn. */
#pragma once

#include "course/import/submissions.h"
#include "course/options.h"

#include <jansson.h>
#include <sys/types.h>

/* The tttgrade that lies beside this program. */
const char *worker_program(void);

/* A `tttgrade --batch`, which grades one submission after another and so starts Valgrind only once.
 * It starts as {0}. Like a worker, it ends when this program does, however that comes about. */
typedef struct {
    pid_t process; /* 0 unless it is running */
    int socket;    /* its standard input, output and error */
} BatchGrader;

void batch_grader_stop(BatchGrader *grader);

/* Starts grading a submission in `folder`, which lies in work/. `grader` must be idle, and is
 * started if it is not running. */
pid_t worker_start(const Options *options, BatchGrader *grader, const Submission *submission,
                   const char *folder);

/* Starts grading the untouched stubs in `folder`, with a tttgrade of its own. */
pid_t worker_start_on_stubs(const Options *options, const char *folder);

typedef struct {
    Status status;
    const char *reason; /* unless graded */
    json_t *record;     /* what to store, which the caller takes over; NULL for a fault */
} WorkerResult;

/* Reads what came of a worker that ended with this status from wait, and removes its folder. */
WorkerResult worker_finish(const char *folder, int wait_status);
