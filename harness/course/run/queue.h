/* Runs a worker for each submission, several at once. */
#pragma once

#include "course/run/record.h"

typedef struct {
    Submission *submission;
    uint64_t input_hash;
} Task;

/* Stores each result as it comes, and sets the submission's status. On Ctrl-C or SIGTERM it ends
 * the workers, cleans up, and ends the program. */
void queue_run(const Options *options, const Setup *setup, const Task *tasks, size_t count);
