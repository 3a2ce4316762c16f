/* What passes between the grader and a probe.
 *
 * A probe is a server that never loads student code. For each trial it is sent descriptors, and
 * forks. The fork maps the exchange file, closes everything else, loads the stand-ins and the
 * student's library, and calls one function on each input. On the status socket the server sends
 * the fork's id and later its wait status, as two ints. If the asker stops writing, it is killed.
 */
#pragma once

#include "contract/assignment.h"
#include "contract/verdict.h"

/* The descriptors of a request. Any stand-ins follow. */
enum { SENT_STATUS, SENT_EXCHANGE, SENT_OUTPUT, SENT_STAND_INS };

enum {
    MEMORY_LIMIT = 256 << 20,
    OUTPUT_PER_CALL = 8192,
    MEMCHECK_FOUND_ERROR = 97, /* an exit status */
    TRACE_DEPTH = 6,
};

/* The files beside a probe that hold FILTER_LOADING and FILTER_SEALED, where there is seccomp. */
#define LOADING_FILTER_FILE "loading.bpf"
#define SEALED_FILTER_FILE "sealed.bpf"

typedef enum { CAPTURE_NOTHING, CAPTURE_EACH_CALL, CAPTURE_EVERYTHING } Capture;

typedef struct {
    uint32_t assignment, function, count, declared_size;
    Capture capture;
    bool swaps_buffers;
    uint64_t step_budget; /* stop after the call that passes it */
    char library[64];     /* relative to the scratch folder */
} Request;

typedef enum {
    STAGE_STARTING,
    STAGE_LOADING_STAND_INS,
    STAGE_LOADING,
    STAGE_LOAD_FAILED,
    STAGE_CALLING,
    STAGE_FINISHED,
} Stage;

typedef enum {
    MISHAP_NONE,
    MISHAP_SIGNAL,
    MISHAP_STACK_FULL,
    MISHAP_NULL,
    MISHAP_WILD_POINTER,
    MISHAP_EXIT,
    MISHAP_ABSENT_FUNCTION,
    /* From here on, what only a memory tool finds. */
    MISHAP_OUT_OF_BOUNDS,
    MISHAP_USE_AFTER_FREE,
    MISHAP_USE_AFTER_RETURN,
    MISHAP_BAD_FREE,
    MISHAP_OVERLAP,
    MISHAP_UNDEFINED,
    MISHAP_UNINITIALISED,
    MISHAP_LEAK,
} MishapKind;

/* Offsets in the student's library, innermost call first, and then zeros. */
typedef struct {
    uint32_t offsets[TRACE_DEPTH];
} Trace;

/* What went wrong in a call, apart from its answer. */
typedef struct {
    int32_t kind; /* a MishapKind */
    int32_t signal_number;
    int32_t is_write;
    int32_t buffer; /* 1 + the index of the pointer parameter that was overrun, or 0 */
    int64_t size,
        offset;       /* of the array or block in bytes, and of the access in it; 0 if unknown */
    char name[48];    /* the array's, if it has one */
    char detail[160]; /* UBSan's words, or the loader's */
    Trace at, origin; /* origin: where the block was allocated or freed, or the value made */
    int32_t origin_is_heap;
    char raw[6000]; /* the tool's own report */
} Mishap;

/* The student's code can write all of this, so the judge checks it and takes only words from it. */
typedef struct {
    uint32_t stage;    /* a Stage */
    uint32_t returned; /* how many calls have */
    uint32_t ran_out_of_memory, srand_calls;
    uint64_t steps; /* basic blocks of the student's code; counted in the sanitizers' pass only */
    uint64_t load_address;
    Mishap mishap;
} Reply;

/* The exchange file is this, the inputs, where each call's output ends, and the answers. */
typedef struct {
    Request request;
    Reply reply;
} Exchange;

typedef struct {
    size_t inputs_at, answers_at, print_ends_at, size;
} Regions;

/* An answer's first byte is one of these. */
enum { ANSWER_RETURNED = 0xa0, ANSWER_FELL_OFF = 0xa1 };

static inline Regions regions_of(const Layout *layout, size_t count) {
    Regions regions = {.inputs_at = sizeof(Exchange)};
    regions.print_ends_at = regions.inputs_at + count * layout->input_size;
    regions.answers_at = regions.print_ends_at + count * sizeof(uint32_t);
    regions.size = regions.answers_at + count * layout->answer_size;
    return regions;
}
