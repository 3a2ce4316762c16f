/* Feedback names no command, since it does not know who will read it. This file adds them. */
#include "report/suggestions.h"

static bool is_deduction(Failure failure) {
    for (size_t i = 0; i < failure.assignment->deductions.count; i++) {
        if (failure.function == &failure.assignment->deductions.items[i]) {
            return true;
        }
    }
    return false;
}

size_t suggestions_for(const Advice *advice, Failure failure, Suggestion list[MOST_SUGGESTIONS]) {
    const FunctionResult *function = failure.function;
    if (advice->kind == ADVICE_NONE || function->verdict == VERDICT_PASS) {
        return 0;
    }
    size_t count = 0;
    const char *selector = format("%s/%s", failure.assignment->name, function->name);
    if (function->board_name) {
        list[count++] = (Suggestion){"Run this one board",
                                     advice_replay_board(advice, selector, function->board_name)};
    } else if (function->case_place) {
        list[count++] = (Suggestion){"Run this one case",
                                     advice_replay_case(advice, selector, function->case_place)};
    }
    const char *original = function->original;
    if (original == NULL && is_deduction(failure) && !function->is_whole_file) {
        original = function->name;
    }
    if (original) {
        const char *part = format("%s/%s", failure.assignment->name, original);
        list[count++] = (Suggestion){"See the original", advice_original(advice, part)};
    }
    return count;
}

char *message_with_advice(const Advice *advice, Failure failure) {
    Text message = {0};
    text_add(&message, "%s", function_message(failure.function));
    if (failure.function->verdict != VERDICT_PASS && !costs_points(failure.function)) {
        text_add(&message, "\n\nThis function is worth no points, so none are lost.");
    }
    Suggestion suggestions[MOST_SUGGESTIONS];
    size_t count = suggestions_for(advice, failure, suggestions);
    for (size_t i = 0; i < count; i++) {
        text_add(&message, "\n\n%s:  %s", suggestions[i].label, suggestions[i].command);
    }
    return message.bytes;
}

const char *note_command(const Advice *advice, const AssignmentResult *assignment,
                         const Note *note) {
    if (note->original == NULL) {
        return NULL;
    }
    return advice_original(advice, format("%s/%s", assignment->name, note->original));
}

Note note_with_advice(const Advice *advice, const AssignmentResult *assignment, const Note *note) {
    Note advised = *note;
    const char *command = note_command(advice, assignment, note);
    if (command) {
        advised.text = format("%s See the original:  %s", note->text, command);
    }
    return advised;
}

const char *doctor_sentence(const Advice *advice) {
    const char *doctor = advice_doctor(advice);
    if (doctor == NULL) {
        return "";
    }
    return format(" %s shows what is missing.", doctor);
}

char *incomplete_warning(const Advice *advice, const Result *result) {
    if (is_full_check(result)) {
        return NULL;
    }
    Text warning = {0};
    text_add(&warning, "NOT A FULL CHECK:");
    for (size_t i = 0; i < result->assignments.count; i++) {
        if (result->assignments.items[i].shortfall) {
            text_add(&warning, " %s", result->assignments.items[i].shortfall);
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
