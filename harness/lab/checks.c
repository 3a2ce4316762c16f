/* What the macros of lab/include/checks.h do. */
#include "lab/checks.h"

#include <string.h>

const char LOOK_CLOSER[] = "It needs a closer look.";

static AssignmentSpec *current; /* whose make_checks is running */

static void set_problem(int line, const char *words) {
    if (current->problem == NULL) {
        current->problem = format("cases/%s/checks.c:%d: %s", current->name, line, words);
    }
}

static CallSpec *find_call(const char *name, int line) {
    int index = spec_call_index(current, name);
    if (index < 0) {
        set_problem(line, format("%s.h has no function %s. If it was renamed, rename it here too.",
                                 current->name, name));
        return NULL;
    }
    return &current->calls[index];
}

void checks_apply(AssignmentSpec *assignment, void (*add_checks)(void)) {
    current = assignment;
    add_checks();
    current = NULL;
}

void checks_set_property(const char *function, PropertyCheck *check, int line) {
    CallSpec *call = find_call(function, line);
    if (call != NULL) {
        call->property = check;
    }
}

void checks_set_adapter(const char *function, CallAdapter *adapter, size_t size, int line) {
    CallSpec *call = find_call(function, line);
    if (call == NULL) {
        return;
    }
    TypeSpec *answer = allocate(sizeof *answer);
    *answer = (TypeSpec){TYPE_BYTES, .size = size};
    call->adapter = adapter;
    call->is_adapter_handwritten = true;
    call->result = (ValueSpec){"return", answer, .show = call->result.show};

    bool has_every_type = true;
    for (size_t i = 0; i < call->parameter_count; i++) {
        has_every_type &= call->parameters[i].type != NULL;
    }
    if (has_every_type) { /* the problem lay in the result, which the adapter deals with */
        call->problem = NULL;
    }
}

void checks_add_mistake(const char *function, const KnownMistake *mistake, int line) {
    const CallSpec *call = find_call(function, line);
    if (call == NULL) {
        return;
    }
    FunctionSpec *spec = &current->functions[call->function];
    bool is_swap = mistake->swapped[0] != mistake->swapped[1];
    if (call->driver_source != NULL) {
        set_problem(line, format("%s is a driver. A known mistake is a function's.", function));
    } else if (spec->mistake_count == MOST_MISTAKES) {
        set_problem(line, format("%s has more than %d known mistakes.", function, MOST_MISTAKES));
    } else if (is_swap && (mistake->swapped[0] >= call->parameter_count ||
                           mistake->swapped[1] >= call->parameter_count)) {
        set_problem(line, format("this mistake swaps a parameter that %s lacks.", function));
    } else {
        spec->mistakes[spec->mistake_count++] = mistake;
    }
}

static ValueSpec *find_value(CallSpec *call, const char *name) {
    for (size_t i = 0; i < call->parameter_count; i++) {
        if (equal(call->parameters[i].name, name)) {
            return &call->parameters[i];
        }
    }
    return equal(name, "return") ? &call->result : NULL;
}

typedef enum { WORDS_MEANING, WORDS_SHOWN } WordsKind;

static void set_words(const char *function, const char *name, WordsKind kind, ValueWords *words,
                      int line) {
    bool is_for_all = equal(function, "EVERY_FUNCTION");
    const CallSpec *only = is_for_all ? NULL : find_call(function, line);
    bool is_found = false;
    for (CallSpec *call = current->calls; call < current->calls + current->call_count; call++) {
        ValueSpec *value = find_value(call, name);
        if (value == NULL || !(is_for_all || call == only)) {
            continue;
        }
        is_found = true;
        if (kind == WORDS_MEANING) {
            value->meaning = words;
        } else {
            value->show = words;
        }
    }
    if (!is_found) {
        set_problem(line, format("there is no parameter %s. Name one, or write return.", name));
    }
}

void checks_set_meaning(const char *function, const char *value, ValueWords *words, int line) {
    set_words(function, value, WORDS_MEANING, words, line);
}

void checks_set_show(const char *function, const char *value, ValueWords *words, int line) {
    set_words(function, value, WORDS_SHOWN, words, line);
}

void checks_set_letters(const char *marks, const char *letters, int line) {
    if (strlen(marks) != strlen(letters)) {
        set_problem(line, "BOARD_LETTERS needs one letter for each mark.");
        return;
    }
    current->board_marks = marks;
    current->board_letters = letters;
}
