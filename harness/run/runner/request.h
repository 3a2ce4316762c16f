/* A request to a probe, and its result: one function, called on some of its cases, in one fork. */
#pragma once

#include "run/probe/protocol.h"

/* Where an assignment's requests run. It holds no pointer, so it can be copied to the judge. */
typedef struct {
    char workspace[4096];
    char build[256]; /* the folder in the workspace with the student's libraries */
    DeclaredResult declared[MAX_FUNCTIONS];
    FunctionSet watchable;     /* those that are not declared in a way of the student's own */
    FunctionSet library_users; /* those that can reach an unusual function of the C library */
    uint8_t junk;
} ProbeSetup;

/* `taken` cases, spread evenly over the `count` cases from `first` on. */
typedef struct {
    size_t first;
    size_t count;
    size_t taken;
} Selection;

static inline Selection select_cases(size_t first, size_t count) {
    return (Selection){first, count, count};
}

/* The index of the case that is called at that position. */
static inline size_t selected_case(Selection selection, size_t position) {
    if (selection.taken == selection.count || selection.taken <= 1) {
        return selection.first + position;
    }
    /* Moving on within each stride reaches every column of a table. */
    size_t stride = selection.count / selection.taken;
    return selection.first + position * selection.count / selection.taken + position % stride;
}

/* An edited copy of the student's code, which the search for a hint tries. {0} for their own. */
typedef struct {
    const char *build;         /* in place of the setup's, or NULL */
    const char *symbol_suffix; /* or NULL */
    int number;                /* the library finds this in tttgrade_variant */
    const uint32_t *numbers;   /* one for each call in place of that, or NULL */
    int64_t steps_per_call;    /* the library finds this in tttgrade_steps_left */
    uint32_t seed_offset;      /* for other random numbers than the usual ones */
} Variant;

typedef struct {
    const AssignmentCases *cases;
    size_t function;
    Selection selection;
    Checker checker;
    FunctionSet stand_ins;
    const KnownMistake *mistake; /* give the arguments as this mistake expects them, or NULL */
    Variant variant;
    double seconds_per_call;
    double seconds_in_all;
    uint64_t step_budget; /* 0 for none */

    /* A native run has shown that. So the probe need not renew an input between calls, and Memcheck
     * can take it that an `out` buffer which is read before it is written gave them by luck. */
    bool answers_are_right;

    bool looks_closer;   /* see LOOK_CLOSER in lab/include/checks.h */
    bool shows_output;   /* natively: keep all that it prints, for the student to see */
    bool tracks_origins; /* under Memcheck: find where an uninitialised value came from */
} ProbeRequest;

typedef enum {
    ENDING_FINISHED,      /* every call returned, or all within the step budget */
    ENDING_RUNTIME_ERROR, /* see the reply's error */
    ENDING_KILLED,        /* by a signal that the probe did not catch */
    ENDING_EXITED,
    ENDING_HUNG,     /* one call took too long */
    ENDING_TOO_SLOW, /* all of them together did */
    ENDING_OUT_OF_MEMORY,
    ENDING_GARBLED, /* the reply is not one that the probe wrote */
    ENDING_NOT_LOADED,
    ENDING_NO_STAND_INS, /* they cannot be loaded on this machine */
    ENDING_NO_ANSWER,    /* a stand-in has none to the call that it got */
    ENDING_UNAVAILABLE,  /* the probe or its checker does not work: never the student's doing */
} Ending;

/* The answer records of the calls that returned, once checked. Read them with answers_read. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
    const size_t *starts; /* of each record */
    size_t count;
} Answers;

typedef struct {
    Ending ending;
    int status;      /* the exit status or the signal */
    double seconds;  /* of CPU time and sleep, roughly */
    Reply reply;     /* checked: its numbers are in range, and its strings end */
    Answers answers; /* natively */
    bool read_input; /* it read from standard input */
    Text output;     /* if the request shows_output */
} ProbeResult;
