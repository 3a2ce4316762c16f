/* The commands that a report or a message suggests. A result names none, since it does not know who
 * will read it. Each is written twice over: as a target of make, and as tttgrade's options. */
#include "report/internal.h"

const char *advice_setting(const Advice *advice, const char *variable, const char *option) {
    switch (advice->kind) {
    case ADVICE_MAKE: return variable;
    case ADVICE_COMMAND: return option;
    default: return NULL;
    }
}

/* `target` is what follows "make" and its ONLY, and `options` is the same for tttgrade. */
static const char *command(const Advice *advice, const char *target, const char *options) {
    if (advice->kind == ADVICE_NONE) {
        return NULL;
    }
    bool is_make = advice->kind == ADVICE_MAKE;
    Text line = {0};
    text_add(&line, "%s", is_make ? format("make %s", target) : shell_word(advice->program));
    if (advice->is_lenient) {
        text_add(&line, is_make ? " LENIENT=1" : " --lenient");
    }
    if (advice->submission) {
        text_add(&line, is_make ? " SUBMISSION=%s" : " --submission %s",
                 shell_word(advice->submission));
    }
    if (advice->cases) {
        text_add(&line, is_make ? " CASES=%s" : " --cases %s", shell_word(advice->cases));
    }
    return is_make ? line.bytes : format("%s %s", line.bytes, options);
}

/* For a command that grades nothing. */
static Advice without_grading(const Advice *advice) {
    return (Advice){advice->kind, advice->program, .submission = advice->submission};
}

/* For a command that reads no submission either. */
static Advice without_settings(const Advice *advice) {
    return (Advice){.kind = advice->kind, .program = advice->program};
}

const char *advice_grade(const Advice *advice, const char *selector) {
    return command(advice, format("grade ONLY=%s", selector), selector);
}

const char *advice_replay_board(const Advice *advice, const char *selector, const char *board) {
    const char *word = shell_word(board);
    return command(advice, format("debug ONLY=%s BOARD=%s", selector, word),
                   format("--board %s %s", word, selector));
}

const char *advice_replay_case(const Advice *advice, const char *selector, const char *place) {
    const char *word = shell_word(place);
    return command(advice, format("debug ONLY=%s CASE=%s", selector, word),
                   format("--case %s %s", word, selector));
}

const char *advice_check(const Advice *advice, const char *selector) {
    Advice plain = without_grading(advice);
    return command(&plain, format("check ONLY=%s", selector), format("--check %s", selector));
}

const char *advice_run(const Advice *advice, const char *assignment) {
    Advice plain = without_grading(advice);
    return command(&plain, format("run ONLY=%s", assignment), format("--run %s", assignment));
}

const char *advice_original(const Advice *advice, const char *selector) {
    Advice plain = without_settings(advice);
    return command(&plain, format("original ONLY=%s", selector), format("--original %s", selector));
}

const char *advice_example(const char *command) {
    if (command == NULL) {
        return "";
    }
    return format(", as in:\n  %s", command);
}

const char *failure_selector(Failure failure) {
    return format("%s/%s", failure.assignment->name, failure.function->name);
}

static bool is_deduction(Failure failure) {
    FOR_EACH (const FunctionResult *deduction, failure.assignment->deductions) {
        if (failure.function == deduction) {
            return true;
        }
    }
    return false;
}

Suggestions suggestions_for(const Advice *advice, Failure failure) {
    const FunctionResult *function = failure.function;
    Suggestions list = {0};
    if (advice->kind == ADVICE_NONE || function->verdict == VERDICT_PASS) {
        return list;
    }
    const char *selector = failure_selector(failure);
    if (function->board_name) {
        LIST_ADD(list, (Suggestion){"Run this one board",
                                    advice_replay_board(advice, selector, function->board_name)});
    } else if (function->case_place) {
        LIST_ADD(list, (Suggestion){"Run this one case",
                                    advice_replay_case(advice, selector, function->case_place)});
    }
    const char *original = function->original;
    if (original == NULL && is_deduction(failure) && !function->is_whole_file) {
        original = function->name;
    }
    if (original) {
        const char *part = format("%s/%s", failure.assignment->name, original);
        LIST_ADD(list, (Suggestion){"See the original", advice_original(advice, part)});
    }
    return list;
}

char *message_with_advice(const Advice *advice, Failure failure) {
    Text message = {0};
    text_add(&message, "%s", function_message(failure.function));
    if (failure.function->verdict != VERDICT_PASS && !costs_points(failure.function)) {
        text_add(&message, "\n\nThis function is worth no points, so none are lost.");
    }
    Suggestions suggestions = suggestions_for(advice, failure);
    FOR_EACH (const Suggestion *suggestion, suggestions) {
        text_add(&message, "\n\n%s:  %s", suggestion->label, suggestion->command);
    }
    return message.bytes;
}

const char *doctor_sentence(const Advice *advice) {
    Advice plain = without_settings(advice);
    const char *doctor = command(&plain, "doctor", "--doctor");
    return doctor != NULL ? format(" %s shows what is missing.", doctor) : "";
}

char *incomplete_warning(const Advice *advice, const Result *result) {
    if (is_full_check(result)) {
        return NULL;
    }
    Text warning = {0};
    text_add(&warning, "NOT A FULL CHECK:");
    FOR_EACH (const AssignmentResult *assignment, result->assignments) {
        if (assignment->shortfall) {
            text_add(&warning, " %s", assignment->shortfall);
        }
    }
    if (result->missing_checkers.count > 0) {
        text_add(&warning,
                 " %s could not run, so memory errors may have been missed and this is not a "
                 "grade.%s",
                 strings_in_words(&result->missing_checkers), doctor_sentence(advice));
    }
    return warning.bytes;
}
