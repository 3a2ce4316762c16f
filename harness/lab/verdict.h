/* The closed set of verdicts, and the three checkers that lead to one. */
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

typedef enum { CHECKER_NATIVE, CHECKER_SANITIZERS, CHECKER_MEMCHECK, CHECKER_COUNT } Checker;

/* These names are part of the JSON format. */
const char *verdict_name(Verdict verdict);
const char *checker_name(Checker pass);

/* The file name of the student's library as that checker loads it. */
const char *checker_library(Checker pass);
