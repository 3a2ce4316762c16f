/* An attempt: one function, with one set of stand-ins, read one way, through the passes. */
#pragma once

#include "judge/docket.h"

typedef struct {
    const Docket *docket;
    size_t function;
    const Slip *reading; /* NULL for the contract as written */
    Finding finding;
    bool is_right;   /* every call returned the right answer */
    bool is_settled; /* the memory passes have run, or could not change the verdict */
    double seconds;
    uint8_t *answers;
    bool *wrong;
} Attempt;

/* attempt.c: the native pass, which holds each answer to its row. */
Attempt attempt_answers(const Docket *docket, size_t function, FunctionSet stand_ins,
                        const Slip *reading);

/* attempt.c: takes the verdict and its details from a run that did not finish. */
void attempt_stopped(Attempt *attempt, const Run *run, Pass pass, size_t index);

/* memory.c: the other two passes. */
void attempt_memory(Attempt *attempt);

/* independence.c: tries the function with its own helpers and with stand-ins, and returns the
 * attempt that counts. It waits for the findings on the functions that this one calls. */
Attempt best_attempt(const Docket *docket, size_t function);
