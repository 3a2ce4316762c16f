/* The names of the verdicts and the checkers. */
#include "lab/lab.h"

const char *verdict_name(Verdict verdict) {
    static const char *const NAMES[] = {
        [VERDICT_PASS] = "pass",
        [VERDICT_MEMORY] = "memory",
        [VERDICT_RESTRICTION] = "restriction",
        [VERDICT_WRONG] = "wrong",
        [VERDICT_CRASH] = "crash",
        [VERDICT_TIMEOUT] = "timeout",
        [VERDICT_EXITED] = "exited",
        [VERDICT_NOT_STARTED] = "not_started",
        [VERDICT_MISSING] = "missing",
        [VERDICT_SIGNATURE] = "signature",
        [VERDICT_COMPILE_ERROR] = "compile_error",
    };
    return NAMES[verdict];
}

const char *checker_name(Checker checker) {
    static const char *const NAMES[] = {[CHECKER_NATIVE] = "native",
                                        [CHECKER_SANITIZERS] = "sanitizers",
                                        [CHECKER_MEMCHECK] = "valgrind"};
    return NAMES[checker];
}

const char *checker_library(Checker checker) {
    return checker == CHECKER_SANITIZERS ? "student-sanitizers.so" : "student.so";
}
