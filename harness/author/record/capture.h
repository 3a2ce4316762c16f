/* Copies the arguments and the answers of a call out of the memory of calls.c. */
#pragma once

#include "lab/lab.h"

/* One call. Its storage is used again for the next. */
typedef struct {
    const CallSpec *call;
    void *buffers[MOST_PARAMETERS]; /* what calls.c passed for each pointer parameter */
    size_t buffer_sizes[MOST_PARAMETERS];
    Value arguments[MOST_PARAMETERS];
    Value answers[MOST_ANSWERS];
    size_t answer_count;
    Text argument_storage[MOST_PARAMETERS];
    Text answer_storage[MOST_ANSWERS];
} Capture;

/* Before the call. `arguments` holds each pointer argument itself, and the address of each other.
 * This fills the `out` buffers with junk. Returns NULL, or why the call cannot be a case. */
const char *capture_arguments(Capture *capture, const CallSpec *call, void *const *arguments);

/* After the call. `result` is the address of the result. Returns the same. */
const char *capture_answers(Capture *capture, const void *result, Value printed);
