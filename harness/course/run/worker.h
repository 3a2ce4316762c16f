/* One run of tttgrade, in a process and a folder of its own. */
#pragma once

#include "course/options.h"
#include "course/roster.h"

#include <jansson.h>
#include <sys/types.h>

/* The tttgrade that lies beside this program. */
const char *worker_program(void);

/* Starts grading a student in `folder`, or the untouched stubs if `student` is NULL. The process
 * ends when this one does, however that comes about. */
pid_t worker_start(const Options *options, const Student *student, const char *folder);

typedef struct {
    Status status;
    const char *reason; /* unless graded */
    json_t *record;     /* what to store, which the caller takes over; NULL for a fault */
} Outcome;

/* Reads what came of a worker that ended with this status from wait, and removes its folder. */
Outcome worker_finish(const char *folder, int wait_status);
