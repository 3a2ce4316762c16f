#include "explain/violations.h"

/* "a call to abs" */
static const char *what_it_is(Use use) {
    switch (use.kind) {
    case USE_CALL: return format("a call to %s", use.name);
    case USE_VARIABLE: return format("the new variable %s", use.name);
    case USE_GLOBAL: return format("the global variable %s", use.name);
    default: return use.name[0] != '\0' ? use.name : "a constant";
    }
}

const char *violation_summary(Use use) {
    switch (use.kind) {
    case USE_CALL: return format("right, but calls %s", use.name);
    case USE_VARIABLE: return format("right, but declares %s", use.name);
    case USE_GLOBAL: return format("right, but uses the global %s", use.name);
    default: return "right, but holds too much data";
    }
}

const char *violation_cause(Use use) {
    switch (use.kind) {
    case USE_CALL: return "It calls a library function.";
    case USE_VARIABLE: return "It declares a new variable.";
    case USE_GLOBAL: return "It uses a global variable.";
    default: return "It holds too much constant and static data.";
    }
}

static const char *rule_on_calls(const Restrictions *restrictions) {
    if (restrictions->forbids_all_calls) {
        return "allows no library functions";
    }
    Strings names = strings_split(restrictions->forbidden_calls, " ");
    return format("forbids %s", strings_in_words(&names));
}

const char *violation_sentence(const Restrictions *restrictions, Use use) {
    const char *rule;
    switch (use.kind) {
    case USE_CALL: rule = rule_on_calls(restrictions); break;
    case USE_VARIABLE: rule = "allows no variables beyond those in the stubs"; break;
    case USE_GLOBAL: rule = "allows no variables outside functions"; break;
    default:
        return format("This assignment allows %s bytes of constant and static data, and your "
                      "functions use %s. One of the largest parts is %s:",
                      with_commas(restrictions->static_bytes), with_commas(use.bytes),
                      what_it_is(use));
    }
    return format("This assignment %s, and here is %s:", rule, what_it_is(use));
}

const char *violation_note(Use use) {
    return format("%s is against the restrictions. No function of yours is charged with it.",
                  what_it_is(use));
}
