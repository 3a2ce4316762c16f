/* What the parts of the probe share. All of it is on the untrusted side. */
#pragma once

#include "probe/protocol.h"

typedef struct {
    Pass pass;
    Exchange *exchange; /* NULL in the server */
    const Function *function;
    Call call;
    bool fell_off; /* the function under test reached its closing brace */
    uint64_t steps;
    long blocks_held; /* allocated by the student's code and not yet freed */
} Probe;

extern Probe probe;

/* run.c: makes the calls of one trial, and ends the process. */
_Noreturn void run_trial(const int *descriptors, size_t count);

/* run.c: goes through the same code with nobody's function, and returns. */
void rehearse_trial(void);

/* confine.c */
void confine_prepare(void);
void confine_loading(size_t exchange_size);

/* hooks.c: the heap as the student's code sees it. */
extern const Heap WATCHED_HEAP;

/* mishaps.c */
void mishaps_catch(void);
Mishap *mishap_begin(MishapKind kind);
Trace trace_of(void *const *addresses, size_t count);
