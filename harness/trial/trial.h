/* A trial: one function, called on some inputs, in one fork of one probe. */
#pragma once

#include "probe/protocol.h"

#include <sys/un.h>

/* Where trials run. It holds no pointer, so that it can be handed to another process. */
typedef struct {
    char scratch[4096]; /* the job's folder */
    char build[32];     /* the folder in it with the student's libraries */
    uint32_t assignment;
    uint8_t declared_size[MAX_FUNCTIONS]; /* of each function's result */
} Stand;

typedef struct {
    size_t function;
    Pass pass;
    FunctionSet stand_ins;
    const Slip *slip; /* read the contract this way, if not NULL */
    const uint8_t *inputs;
    size_t count;
    Capture capture; /* only in the native pass */
    double seconds_per_call, seconds_in_all;
    uint64_t step_budget; /* 0 for none */
    bool tracks_origins;
} Trial;

typedef enum {
    ENDING_FINISHED, /* with proof that every call returned, or all within the step budget */
    ENDING_MISHAP,   /* see the reply's mishap */
    ENDING_KILLED,   /* by a signal that the probe did not catch */
    ENDING_EXITED,
    ENDING_HUNG,     /* one call took too long */
    ENDING_TOO_SLOW, /* all of them did */
    ENDING_OUT_OF_MEMORY,
    ENDING_GARBLED, /* the reply is not one that the probe wrote */
    ENDING_NOT_LOADED,
    ENDING_NO_STAND_INS, /* they cannot be loaded on this machine */
    ENDING_UNAVAILABLE,  /* the probe or its tool does not work: never the student's doing */
} Ending;

typedef struct {
    Ending ending;
    int status;       /* the exit status or the signal */
    double seconds;   /* of CPU time and sleep, to within one look at the clock */
    Reply reply;      /* checked: its counts are in range and its strings end */
    uint8_t *answers; /* reply.returned records, in the native pass */
    const uint32_t *print_ends;
    Text printed;
} Run;

Run trial_run(const Stand *stand, const Trial *trial);

/* Where that probe listens. A process has one scratch folder: the first that it names. */
struct sockaddr_un server_address(const char *scratch, Pass pass, bool tracks_origins);

/* The exchange file that asks for this trial. */
int trial_exchange(const Stand *stand, const Trial *trial);

/* Checks a fork's reply. `file` is the whole exchange, and `status` is from wait. */
Run reply_read(const Trial *trial, const Layout *layout, uint8_t *file, int status);

/* Reads Memcheck's first error from its XML, which stops short there. False if it holds none. */
bool memcheck_read(const Text *xml, const char *library, uint64_t load_address, Mishap *mishap);
