#include "contract/verdict.h"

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

const char *pass_name(Pass pass) {
    static const char *const NAMES[] = {
        [PASS_NATIVE] = "native", [PASS_SANITIZERS] = "sanitizers", [PASS_MEMCHECK] = "valgrind"};
    return NAMES[pass];
}

const char *pass_library(Pass pass) {
    return pass == PASS_SANITIZERS ? "student-sanitizers.so" : "student.so";
}
