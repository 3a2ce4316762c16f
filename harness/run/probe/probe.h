/* What the parts of the probe share. All of it is on the untrusted side.
 *
 * server.c forks for each request. The fork narrows its sandbox (confine.c), loads the student's
 * code (request.c), calls it (calls.c) and takes its answers (answers.c), or records why there are
 * none (runtime_errors.c, sanitizers.c). That code calls back into hooks.c, and a stand-in of the
 * student's form into look_up.c. trials.c serves the search for a hint. */
#pragma once

#include "run/probe/protocol.h"

/* The heap block that a pointer parameter points to. Its size is exact, so an overrun shows. */
typedef struct {
    uint8_t *bytes;
    size_t size;
    ValueId holds; /* the argument that is known to be in it still, or NULL_VALUE_ID */
} Buffer;

typedef struct {
    Checker checker;
    bool has_threads;   /* as a program of run/host/ may */
    Exchange *exchange; /* NULL in the server */
    Request request;    /* a copy, which a stray write to the exchange cannot change */
    const AssignmentSpec *assignment;
    void *library; /* the student's, from dlopen */
    Buffer buffers[MOST_PARAMETERS];
    bool fell_off; /* in this call, a function reached its closing brace with no value */
    bool main_returns_status;
    uint64_t steps;
    long blocks_held; /* allocated by the student's code and not yet freed */
    void (*abandon_trial)(void);
} Probe;

extern Probe probe;

/* request.c: loads the student's code, makes the calls of one request, and ends the process. */
_Noreturn void serve_request(const int *descriptors, size_t count);

/* request.c: loads the lab that the request in that exchange file names. */
const AssignmentSpec *load_lab_of(int exchange);

/* request.c: runs the call loop on a dummy function before any fork, so that Valgrind translates
 * it once. */
void rehearse_request(void);

/* request.c: the same for what most programs ask of the C library, before the first run. */
void rehearse_for(int exchange);

/* request.c */
void fill_stack_with_junk(void);
_Noreturn void finish_request(void);

/* calls.c: the call loop. `functions` holds the address for each CallSpec that the request uses. */
typedef void (*FunctionAddress)(void);
void make_calls(const FunctionAddress *functions);

/* One call that has returned. Its buffers are in `probe`. */
typedef struct {
    const CallSpec *spec;
    const CallWord *arguments;
    const char *pool;
    Value result;
    CallEnding ending;
    ResultPlace place;
} FinishedCall;

/* case_surroundings.c: gives a call the input and the files of its case. */
void begin_surroundings(const CallSpec *spec, const CallWord *arguments, const char *pool);

/* answers.c: appends the call's record at `end`, and returns the new end. */
uint8_t *record_answers(const FinishedCall *call, uint8_t *end);

/* answers.c: makes Memcheck object if any bit of an answer is uninitialised. */
void require_initialised_answers(const FinishedCall *call);

/* answers.c: whether the answer has no padding, and no room that may be left unused. */
bool every_byte_counts(const ValueSpec *answer);

/* answers.c: copies what a returned pointer points to into `room`, sets call->result, and
 * frees the block if it is the caller's. */
void take_pointer_result(FinishedCall *call, const uint8_t *pointer, uint8_t *room);

/* confine.c. `loading_file` is LOADING_FILTER_FILE or WORKER_FILTER_FILE. */
void confine_prepare(const char *loading_file);
void confine_loading(size_t exchange_size);

/* confine.c: call this before any confining. */
void locale_prepare(void);

/* hooks.c: the `watch` of an AdaptedCall. */
AnyFunction *watch_calls(const char *name, AnyFunction *watcher);

/* hooks.c: the heap as the student's code sees it. */
void *__wrap_malloc(size_t size);
void __wrap_free(void *block);
bool block_is_live(const void *block);

/* hooks.c: the variables of the student's library and its tables of addresses, made writable. */
typedef struct {
    void *start;
    size_t size;
    size_t loaded_size; /* the rest starts as zeros */
} LibraryData;

LibraryData library_data(void);

/* trials.c: how many steps the library of a search for a hint may still take in this call. */
extern int64_t tttgrade_steps_left;

/* trials.c: sets the switches for the next call, from that value of the pool. */
void variant_select(ValueId variant, const char *pool, bool is_run);

/* trials.c: makes one call of a request that has trials. */
void trial_make(void (*call)(void), bool writes_to_heap);
_Noreturn void trial_end(void);

/* Ends a trial with no answer. It returns if the fork has to end instead. */
static inline void abandon_any_trial(void) {
    if (probe.abandon_trial != NULL) {
        probe.abandon_trial();
    }
}

/* runtime_errors.c */
void runtime_errors_catch(void);

/* Call this before the first call, which may damage the loader's records on the heap. */
void runtime_errors_find_library(void);
RuntimeError *runtime_error_begin(RuntimeErrorKind kind);
Trace trace_of(void *const *addresses, size_t count);

/* Does what memcpy does. Both memory checkers replace memcpy by something that is much slower for
 * the few bytes of a typical value. */
static inline void copy_bytes(uint8_t *to, const uint8_t *from, size_t size) {
    size_t at = 0;
    for (; at + 8 <= size; at += 8) {
        __builtin_memcpy(to + at, from + at, 8);
    }
    for (; at < size; at++) {
        ((volatile uint8_t *)to)[at] = from[at];
    }
}

/* Memcheck objects to an uninitialised bit in an address. Using the bytes in one is far cheaper
 * than asking Memcheck about them. */
static inline void require_initialised_word(uint64_t word) {
    static volatile uint8_t table[256];
    word ^= word >> 32;
    word ^= word >> 16;
    word ^= word >> 8;
    table[0] = table[(uint8_t)word];
}

static inline void require_initialised_bytes(const uint8_t *bytes, size_t size) {
    uint64_t mixed = 0;
    size_t at = 0;
    for (; at + sizeof mixed <= size; at += sizeof mixed) {
        uint64_t word;
        __builtin_memcpy(&word, bytes + at, sizeof word);
        mixed ^= word;
    }
    for (; at < size; at++) {
        mixed ^= bytes[at];
    }
    require_initialised_word(mixed);
}
