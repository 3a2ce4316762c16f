/* What passes between the grader and a probe.
 *
 * A probe is a server that never loads student code. For each request it is sent descriptors, and
 * forks. The fork maps the exchange file, closes everything else, loads the stand-ins and the
 * student's library, and makes the calls. On the status socket the server sends the fork's id and
 * later its wait status, as two ints. If the grader stops writing to it, the fork is killed.
 *
 * The exchange file has four parts:
 *
 *   Exchange   the request, and the reply that the fork keeps up to date
 *   calls      for each call: a CallHead, and a word for each argument: an integer, or a ValueId
 *   pool       their values, each buffer whole with its junk. No expected answer is ever here
 *   answers    a record for each call that has returned, written by the native checker alone
 */
#pragma once

#include "lab/lab.h"

/* The descriptors that come with a request. One for each stand-in follows. */
enum { SENT_STATUS, SENT_EXCHANGE, SENT_INPUT, SENT_OUTPUT, SENT_STAND_INS };

enum {
    MEMORY_LIMIT = 256 << 20,
    MEMCHECK_FOUND_ERROR = 97, /* an exit status */
    TRACE_DEPTH = 6,
};

/* If this is set, a native probe or host limits its own memory. */
#define LIMIT_MEMORY_VARIABLE "LIMIT_MEMORY"

/* The files beside a probe that hold these filters, where there is seccomp. */
#define WORKER_FILTER_FILE "worker.bpf"
#define LOADING_FILTER_FILE "loading.bpf"
#define SEALED_FILTER_FILE "sealed.bpf"

/* Beside a probe, the library of the lab NAME has this after its name. */
#define LAB_ENDING ".lab"

/* A function's result as the student declares it, which may differ from the header. */
typedef struct {
    uint8_t size; /* 0 if no result is wanted */
    bool is_signed;
} DeclaredResult;

typedef struct {
    char assignment[256];
    uint32_t function;
    uint32_t count; /* of calls */
    DeclaredResult declared;
    uint8_t swapped[2];      /* two parameters to pass the other way round; equal for none */
    uint8_t junk;            /* the byte that fills the stack */
    bool shows_output;       /* keep all that is printed, on stderr too, even if the call crashes */
    uint32_t longest_result; /* a string that is returned is cut off after this many bytes */
    uint32_t longest_output; /* and so is what one call prints */
    uint64_t step_budget;    /* stop after the call that passes it */
    int32_t variant;         /* for tttgrade_variant */
    bool has_variants;       /* that of each CallHead counts instead */
    bool answers_are_right;
    bool looks_closer;      /* for an adapter */
    FunctionSet watchable;  /* likewise */
    bool uses_library;      /* the calls can reach an unusual function of the C library */
    int64_t steps_per_call; /* for tttgrade_steps_left */
    uint32_t seed_offset;
    char library[320];      /* relative to the workspace */
    char symbol_suffix[32]; /* follows the name of the function under test */
    uint64_t calls_at;      /* this and answers_at are whole pages into the file */
    uint64_t pool_at;
    uint64_t answers_at;
} Request;

typedef enum {
    STAGE_STARTING,
    STAGE_LOADING_STAND_INS,
    STAGE_LOADING,
    STAGE_LOAD_FAILED,
    STAGE_CALLING,
    STAGE_READING_RESULT, /* what a returned pointer points to */
    STAGE_FREEING_RESULT,
    STAGE_FINISHED,
} Stage;

typedef enum {
    ERROR_NONE,
    ERROR_SIGNAL,
    ERROR_STACK_FULL,
    ERROR_NULL,
    ERROR_WILD_POINTER,
    ERROR_EXIT,
    ERROR_ABSENT_FUNCTION,
    ERROR_NO_ANSWER, /* from a stand-in: see look_up.c */
    /* Only a memory checker finds the rest. */
    ERROR_OUT_OF_BOUNDS,
    ERROR_USE_AFTER_FREE,
    ERROR_USE_AFTER_RETURN,
    ERROR_BAD_FREE,
    ERROR_OVERLAP,
    ERROR_UNDEFINED,
    ERROR_UNINITIALISED,
    ERROR_LEAK,
} RuntimeErrorKind;

/* Offsets in the student's library, innermost call first, and then zeros. */
typedef struct {
    uint32_t offsets[TRACE_DEPTH];
} Trace;

/* What went wrong in a call, apart from its answer. */
typedef struct {
    int32_t kind; /* a RuntimeErrorKind */
    int32_t signal_number;
    int32_t is_write;
    int32_t buffer;   /* 1 + the position of the parameter that was overrun, or 0 */
    int64_t size;     /* of the array or block in bytes; 0 if it is not known */
    int64_t offset;   /* of the access in it */
    char name[48];    /* the array's, or UBSan's name for the error */
    char detail[160]; /* UBSan's words, or the loader's */
    Trace at;
    Trace origin; /* where the block was allocated or freed, or the uninitialised value made */
    int32_t origin_is_heap;
    int32_t origin_is_out_buffer;
    char raw[6000]; /* the checker's own report */
} RuntimeError;

typedef struct {
    uint32_t call;   /* the index of its CallSpec */
    int32_t variant; /* for tttgrade_variant */
} CallHead;

typedef union {
    CallHead head;
    long integer;
    uint64_t value; /* a ValueId */
} CallWord;

/* The student's code can write all of this, so the runner checks it before anyone uses it. */
typedef struct {
    uint32_t stage;    /* a Stage */
    uint32_t returned; /* how many calls have returned */
    uint32_t ran_out_of_memory;
    uint32_t srand_calls;
    uint32_t has_unknown_bytes; /* a stand-in left some: see look_up.c */
    int32_t note;               /* from tttgrade_give_up */
    uint64_t answer_bytes;      /* the size of the records so far */
    uint64_t steps; /* basic blocks of the student's code, which only the sanitizers count */
    uint64_t load_address;
    RuntimeError error;
} Reply;

typedef struct {
    Request request;
    Reply reply;
} Exchange;

/* An answer record starts with one of these. Then comes a byte that is 1 + the position of a
 * parameter that the call may only read and has changed, or 0. Then comes a field for each of the
 * CallSpec's answers, a ResultPlace if the result is borrowed, and a field for the changed
 * parameter. A field is a uint32_t size, and bytes. */
typedef enum {
    CALL_RETURNED = 0xa0,
    CALL_FELL_OFF,          /* it reached its closing brace with no value */
    CALL_RETURNED_ARGUMENT, /* where the caller is to free the result */
} CallEnding;

/* Where a returned pointer lies among the arguments. */
typedef struct {
    uint32_t parameter; /* 1 + its position, or 0 if it lies in none */
    uint32_t offset;
} ResultPlace;

enum { RECORD_HEAD_SIZE = 2 };
#define NULL_FIELD UINT32_MAX /* the size that stands for a NULL pointer */
