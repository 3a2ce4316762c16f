/* The closed set of verdicts, and the three passes that lead to one. */
#pragma once

typedef enum {
    VERDICT_PASS,
    VERDICT_MEMORY,
    VERDICT_RESTRICTION,
    VERDICT_WRONG,
    VERDICT_CRASH,
    VERDICT_TIMEOUT,
    VERDICT_EXITED,
    VERDICT_NOT_STARTED,
    VERDICT_MISSING,
    VERDICT_SIGNATURE,
    VERDICT_COMPILE_ERROR,
} Verdict;

typedef enum { PASS_NATIVE, PASS_SANITIZERS, PASS_MEMCHECK, PASS_COUNT } Pass;

/* These names are part of the JSON format. */
const char *verdict_name(Verdict verdict);
const char *pass_name(Pass pass);

/* The file name of the student's library as that pass loads it. */
const char *pass_library(Pass pass);
