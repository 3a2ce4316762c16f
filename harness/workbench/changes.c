/* Puts a function's state before and after a save into a few words. */
#include "workbench/changes.h"

FunctionState state_in(const AssignmentResult *assignment, const char *name) {
    for (size_t i = 0; i < entry_count(assignment); i++) {
        const FunctionResult *function = entry_at(assignment, i);
        if (equal(function->name, name)) {
            return (FunctionState){function->verdict, function->failed};
        }
    }
    return (FunctionState){.verdict = VERDICT_PASS};
}

static const char *state_words(FunctionState state) {
    static const char *const WORDS[] = {
        [VERDICT_PASS] = "right",
        [VERDICT_MEMORY] = "a memory error",
        [VERDICT_RESTRICTION] = "against a restriction",
        [VERDICT_WRONG] = "wrong",
        [VERDICT_CRASH] = "a crash",
        [VERDICT_TIMEOUT] = "out of time",
        [VERDICT_EXITED] = "a call to exit",
        [VERDICT_NOT_STARTED] = "not started",
        [VERDICT_MISSING] = "missing",
        [VERDICT_SIGNATURE] = "the wrong signature",
        [VERDICT_COMPILE_ERROR] = "a compile error",
    };
    if (state.verdict == VERDICT_WRONG && state.failed > 0) {
        return format("%s wrong", with_commas(state.failed));
    }
    return WORDS[state.verdict];
}

const char *change_text(const char *name, FunctionState before, FunctionState after) {
    const char *was = state_words(before);
    const char *is = state_words(after);
    if (equal(was, is)) {
        return NULL;
    }
    return format("%s: %s, now %s", name, was, is);
}
