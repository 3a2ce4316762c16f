#include "report/result.h"

#include <string.h>

char *place_text(const char *file, int line) {
    return line > 0 ? format("%s:%d", file, line) : format("%s", file);
}

char *function_message(const FunctionResult *function) {
    Text message = {0};
    text_add(&message, "%s: %s", function->name, function->summary);
    if (function->file && function->verdict != VERDICT_PASS) {
        text_add(&message, " (%s)", place_text(function->file, function->line));
    }
    if (*function->details) {
        text_add(&message, "\n\n%.*s", (int)strlen(function->details) - 1, function->details);
    }
    if (function->replay) {
        text_add(&message, "\n\nRun this one board:  %s", function->replay);
    }
    return message.bytes;
}

char *note_text(const Note *note) {
    return note->file ? format("%s: %s", place_text(note->file, note->line), note->text)
                      : format("%s", note->text);
}

static bool is_waited_for(const AssignmentResult *assignment, const FunctionResult *helper) {
    for (size_t i = 0; i < assignment->function_count; i++) {
        if (strings_contain(&assignment->functions[i].stand_ins, helper->name)) {
            return true;
        }
    }
    return false;
}

enum { CANNOT_RUN, WAITED_FOR, ON_ITS_OWN, NOT_STARTED, URGENCY_COUNT };

static int urgency_of(const AssignmentResult *assignment, const FunctionResult *function) {
    switch (function->verdict) {
    case VERDICT_PASS: return URGENCY_COUNT;
    case VERDICT_NOT_STARTED: return *function->details ? ON_ITS_OWN : NOT_STARTED;
    case VERDICT_COMPILE_ERROR:
    case VERDICT_SIGNATURE: return CANNOT_RUN;
    default: return is_waited_for(assignment, function) ? WAITED_FOR : ON_ITS_OWN;
    }
}

Failure *failures_in_order(const Result *result, size_t *count) {
    Failure *failures = NULL;
    *count = 0;
    for (int urgency = 0; urgency < URGENCY_COUNT; urgency++) {
        for (size_t a = 0; a < result->assignment_count; a++) {
            const AssignmentResult *assignment = &result->assignments[a];
            for (size_t i = 0; i < assignment->deduction_count + assignment->function_count; i++) {
                const FunctionResult *function =
                    i < assignment->deduction_count
                        ? &assignment->deductions[i]
                        : &assignment->functions[i - assignment->deduction_count];
                if (urgency_of(assignment, function) == urgency) {
                    APPEND(failures, *count, (Failure){assignment, function});
                }
            }
        }
    }
    return failures;
}

static bool is_begun(const AssignmentResult *assignment) {
    for (size_t i = 0; i < assignment->function_count; i++) {
        if (assignment->functions[i].verdict != VERDICT_NOT_STARTED) {
            return true;
        }
    }
    return false;
}

char *next_step(const Result *result) {
    size_t count;
    const Failure *failures = failures_in_order(result, &count);
    for (size_t i = 0; count == 0 && i < result->assignment_count; i++) {
        const Note *note = result->assignments[i].notes;
        if (result->assignments[i].must_fix > 0 && note->file) {
            return format("Make %s compile. It cost no points, but see the note above.",
                          place_text(note->file, note->line));
        }
    }
    if (count == 0) {
        return format(result->missing_passes.count
                          ? "Get the missing check to run, and grade again."
                          : "Nothing. Every function is right on every case.");
    }
    const FunctionResult *first = failures[0].function;
    for (size_t i = *first->details ? 0 : count; i-- > 0;) {
        first = is_begun(failures[i].assignment) ? failures[i].function : first;
    }
    const char *where = first->file ? format(" (%s)", place_text(first->file, first->line)) : "";
    switch (first->verdict) {
    case VERDICT_NOT_STARTED:
        return format("Write %s%s. The comment above it says what it must do.", first->name, where);
    case VERDICT_MISSING:
        return format("Define %s%s, under exactly that name.", first->name, where);
    case VERDICT_COMPILE_ERROR: return format("Make %s compile%s.", first->name, where);
    default: return format("Fix %s%s.", first->name, where);
    }
}

char *incomplete_warning(const Result *result) {
    return result->missing_passes.count == 0
               ? NULL
               : format("NOT A FULL CHECK: %s could not run, so memory errors may have been missed "
                        "and this is not a grade. tttgrade --doctor shows what is missing.",
                        strings_in_words(&result->missing_passes));
}
