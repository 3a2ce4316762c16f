/* What passes between the grader and a probe.
 *
 * A probe is a server that never loads student code. For each request it is sent descriptors, and
 * forks. The fork maps the exchange file, closes everything else, loads the stand-ins and the
 * student's library, and makes the calls. On the status socket the server sends the fork's id and
 * later its wait status, as two ints. If the grader stops writing to it, the fork is killed.
 *
 * The exchange file has five parts:
 *
 *   Exchange   the request, and the reply that the fork keeps up to date
 *   calls      for each call: a CallHead, and a word for each argument: an integer, or a ValueId
 *   pool       their values, each buffer whole with its junk. No expected answer is ever here
 *   events     if the request shows output: texts, an EventHead and then a text for each
 *   answers    a record for each call that has returned, written by the native checker alone
 *
 * The Reply and the records are described in run.h.
 */
#pragma once

#include "run/run.h"

/* The descriptors that come with a request. One for each stand-in follows. */
enum { SENT_STATUS, SENT_EXCHANGE, SENT_INPUT, SENT_OUTPUT, SENT_STAND_INS };

enum { MEMCHECK_FOUND_ERROR = 97 }; /* an exit status */

/* In FILTER_LOADING and FILTER_WORKER this stands for the one process that may be signalled. The
 * fork puts its own id there. No real process has it. */
enum { OWN_PID_PLACEHOLDER = 0x7ffffff1 };

/* The files beside a probe that hold these filters, where there is seccomp. */
#define LOADING_FILTER_FILE "loading.bpf"
#define SEALED_FILTER_FILE "sealed.bpf"

/* Beside a probe, the library of the lab NAME has this after its name. */
#define LAB_ENDING ".lab"

typedef struct {
    char assignment[256];
    uint32_t function;
    uint32_t count; /* of calls */
    DeclaredResult declared;
    uint8_t swapped[2];      /* two parameters to pass the other way round; equal for none */
    uint8_t junk;            /* the byte that fills the stack */
    bool shows_output;       /* keep all that is printed, on stderr too, even if the call crashes */
    uint32_t longest_result; /* a returned string, or a file, is cut off after this many bytes */
    uint32_t longest_output; /* and so is what one call prints */
    uint64_t step_budget;    /* stop after the call that passes it */
    bool has_variants;       /* the library is that of a search for a hint */
    bool has_trials;         /* see trials.c */
    bool answers_are_right;
    bool looks_closer;      /* for an adapter */
    FunctionSet watchable;  /* likewise */
    bool uses_library;      /* the calls can reach an unusual function of the C library */
    int64_t steps_per_call; /* for tttgrade_steps_left */
    uint32_t seed_offset;
    char library[320];     /* relative to the workspace */
    uint64_t output_limit; /* the first byte, from 1, that may not be printed; or 0 */
    bool keeps_prompts;
    ValueId shared_files;
    uint64_t calls_at; /* this and events_at are whole pages into the file */
    uint64_t pool_at;
    uint64_t events_at;
    uint64_t answers_at;
} Request;

typedef struct {
    uint32_t call;   /* the index of its CallSpec */
    ValueId variant; /* its Switches, if the request has variants */
} CallHead;

typedef struct {
    uint32_t kind;
    uint32_t at;
} EventHead;

typedef union {
    CallHead head;
    long integer;
    uint64_t value; /* a ValueId */
} CallWord;

typedef struct {
    Request request;
    Reply reply;
} Exchange;

#define NULL_FIELD UINT32_MAX /* in an answer record: the size that stands for a NULL pointer */
