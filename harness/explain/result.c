/* What every report says about a result: each function's message, the order in which failures are
 * worth reading, and the next step. */
#include "explain/internal.h"

#include <string.h>

/* Failures are read in this order. */
typedef enum {
    URGENCY_CANNOT_RUN,
    URGENCY_NEEDED_BY_OTHERS,
    URGENCY_ON_ITS_OWN,
    URGENCY_NOT_STARTED,
    URGENCY_COSTS_NOTHING,
    URGENCY_COUNT,
} Urgency;

size_t entry_count(const AssignmentResult *assignment) {
    return assignment->functions.count + assignment->deductions.count;
}

const FunctionResult *entry_at(const AssignmentResult *assignment, size_t index) {
    if (index < assignment->functions.count) {
        return &assignment->functions.items[index];
    }
    return &assignment->deductions.items[index - assignment->functions.count];
}

bool costs_points(const FunctionResult *function) {
    return function->verdict != VERDICT_PASS && function->max_score > 0;
}

bool verdict_needs_a_run(Verdict verdict) {
    return verdict == VERDICT_PASS || verdict == VERDICT_RESTRICTION ||
           verdict_is_failed_run(verdict);
}

bool is_full_check(const Result *result) {
    FOR_EACH (const AssignmentResult *assignment, result->assignments) {
        if (assignment->shortfall) {
            return false;
        }
    }
    return result->missing_checkers.count == 0;
}

char *behaviour_key(Verdict verdict, uint64_t hash) {
    return format("%s-%016llx", verdict_name(verdict), (unsigned long long)hash);
}

char *place_text(const char *file, int line) {
    if (line <= 0) {
        return format("%s", file);
    }
    return format("%s:%d", file, line);
}

char *note_text(const Note *note) {
    if (note->file == NULL) {
        return format("%s", note->text);
    }
    return format("%s: %s", place_text(note->file, note->line), note->text);
}

/* " (base3.c:86)", or "" for a function that has no place. */
static const char *place_in_brackets(const FunctionResult *function) {
    if (function->file == NULL) {
        return "";
    }
    return format(" (%s)", place_text(function->file, function->line));
}

char *function_message(const FunctionResult *function) {
    Text message = {0};
    text_add(&message, "%s: %s", function->name, function->summary);
    if (function->verdict != VERDICT_PASS) {
        text_add(&message, "%s", place_in_brackets(function));
    }
    if (*function->details) {
        int without_newline = (int)strlen(function->details) - 1;
        text_add(&message, "\n\n%.*s", without_newline, function->details);
    }
    return message.bytes;
}

static bool is_needed_by_others(const AssignmentResult *assignment, const FunctionResult *helper) {
    FOR_EACH (const FunctionResult *other, assignment->functions) {
        if (strings_contain(&other->stand_ins, helper->name) ||
            strings_contain(&other->waits_for, helper->name)) {
            return true;
        }
    }
    return false;
}

static bool is_untouched_stub(const FunctionResult *function) {
    return function->verdict == VERDICT_NOT_STARTED && *function->details == '\0';
}

static Urgency urgency_of(const AssignmentResult *assignment, const FunctionResult *function) {
    if (!costs_points(function)) {
        return URGENCY_COSTS_NOTHING;
    }
    if (is_untouched_stub(function)) {
        return URGENCY_NOT_STARTED;
    }
    if (function->verdict == VERDICT_COMPILE_ERROR || function->verdict == VERDICT_SIGNATURE) {
        return URGENCY_CANNOT_RUN;
    }
    if (function->verdict != VERDICT_NOT_STARTED && is_needed_by_others(assignment, function)) {
        return URGENCY_NEEDED_BY_OTHERS;
    }
    return URGENCY_ON_ITS_OWN;
}

Failures failures_in_order(const Result *result) {
    Failures failures = {0};
    for (Urgency urgency = 0; urgency < URGENCY_COUNT; urgency++) {
        FOR_EACH (const AssignmentResult *assignment, result->assignments) {
            for (size_t i = 0; i < entry_count(assignment); i++) {
                /* The deductions come first, since the other functions build on the given ones. */
                size_t index = (i + assignment->functions.count) % entry_count(assignment);
                const FunctionResult *function = entry_at(assignment, index);
                if (function->verdict != VERDICT_PASS && function->same_as == NULL &&
                    urgency_of(assignment, function) == urgency) {
                    LIST_ADD(failures, (Failure){assignment, function});
                }
            }
        }
    }
    return failures;
}

static bool is_begun(const AssignmentResult *assignment) {
    FOR_EACH (const FunctionResult *function, assignment->functions) {
        if (function->verdict != VERDICT_NOT_STARTED) {
            return true;
        }
    }
    return false;
}

/* The most urgent failure. If only stubs are left, one in an assignment that has been begun. */
static const FunctionResult *first_to_fix(Failures failures) {
    const FunctionResult *first = failures.items[0].function;
    FOR_EACH (const Failure *failure, failures) {
        if (is_untouched_stub(first) && costs_points(failure->function) &&
            is_begun(failure->assignment)) {
            return failure->function;
        }
    }
    return first;
}

static char *step_to_fix(const FunctionResult *function) {
    const char *name = function->is_whole_file ? "the file" : function->name;
    const char *where = place_in_brackets(function);
    if (function->hint.text != NULL && function->hint.file != NULL) {
        where = format(" (%s)", place_text(function->hint.file, function->hint.line));
    }
    if (function->is_part) {
        name =
            verdict_is_failed_run(function->verdict) ? format("the part %s of main", name) : "main";
    }
    switch (function->verdict) {
    case VERDICT_NOT_STARTED:
        return format("Write %s%s. The comment above it says what it must do.", name, where);
    case VERDICT_MISSING: return format("Define %s%s, under exactly that name.", name, where);
    case VERDICT_COMPILE_ERROR: return format("Make %s compile%s.", name, where);
    default: return format("Fix %s%s.", name, where);
    }
}

/* For code that cost no points and would stop an ordinary compile. NULL if there is none. */
static char *step_to_compile(const Result *result) {
    FOR_EACH (const AssignmentResult *assignment, result->assignments) {
        if (assignment->must_fix > 0 && assignment->notes.items[0].file) {
            return format(
                "Make %s compile. It cost no points, but see the note above.",
                place_text(assignment->notes.items[0].file, assignment->notes.items[0].line));
        }
    }
    return NULL;
}

/* For a function that passes only once another is fixed, which is not in the report. */
static char *step_to_fix_helper(const Result *result) {
    FOR_EACH (const AssignmentResult *assignment, result->assignments) {
        for (size_t i = 0; assignment->is_partly_graded && i < assignment->functions.count; i++) {
            const FunctionResult *function = &assignment->functions.items[i];
            if (function->needed_fixes.count > 0) {
                return format("Fix %s, which %s needs.", strings_in_words(&function->needed_fixes),
                              function->name);
            }
        }
    }
    return NULL;
}

/* Claims no more than was graded. */
static char *step_when_all_pass(const Result *result) {
    Strings whole = {0};
    Strings partly = {0};
    FOR_EACH (const AssignmentResult *assignment, result->assignments) {
        strings_add(assignment->is_partly_graded ? &partly : &whole, assignment->name);
    }
    if (partly.count > 0) {
        return format("Grade the rest of %s. What was graded here is right on every case.",
                      strings_in_words(&partly));
    }
    if (result->is_selection) {
        return format("Nothing in %s: every function there is right on every case.",
                      strings_in_words(&whole));
    }
    return format("Nothing. Every function is right on every case.");
}

char *next_step(const Result *result) {
    Failures failures = failures_in_order(result);
    if (failures.count > 0 && costs_points(failures.items[0].function)) {
        return step_to_fix(first_to_fix(failures));
    }
    char *step = step_to_compile(result);
    if (step) {
        return step;
    }
    if (result->missing_checkers.count > 0) {
        return format("Get the missing check to run, and grade again.");
    }
    if (!is_full_check(result)) {
        return format("Get the whole tables of cases, and grade again.");
    }
    if (failures.count > 0) {
        return format("Nothing that costs points. %s is not right yet, but is worth none.",
                      failures.items[0].function->name);
    }
    step = step_to_fix_helper(result);
    if (step) {
        return step;
    }
    return step_when_all_pass(result);
}
