/* A result's messages, together with the commands that its reader can try next. */
#pragma once

#include "explain/explain.h"

typedef struct {
    const char *label; /* "Run this one board" */
    const char *command;
} Suggestion;

enum { MOST_SUGGESTIONS = 2 };

/* Lists what to try for that function, and returns how many there are. */
size_t suggestions_for(const Advice *advice, Failure failure, Suggestion list[MOST_SUGGESTIONS]);

/* function_message, and then the suggestions. */
char *message_with_advice(const Advice *advice, Failure failure);

/* The command that shows the original that a note speaks of, or NULL. */
const char *note_command(const Advice *advice, const AssignmentResult *assignment,
                         const Note *note);

/* The note, with that command at the end of its text. */
Note note_with_advice(const Advice *advice, const AssignmentResult *assignment, const Note *note);

/* Why the result is no full check, or NULL if it is one. */
char *incomplete_warning(const Advice *advice, const Result *result);

/* " make doctor shows what is missing.", or "" for a reader who cannot run it. */
const char *doctor_sentence(const Advice *advice);
