/* Writes one text of a file that holds all of its candidates, so that they are compiled together.
 * The probe sets tttgrade_variant before each call, and each site looks at it:
 *
 *     for (i = 0; (tttgrade_variant == 7 ? i <= 8 : i < 8); i++)
 *
 * Variant 0 is the student's own code. Every round of a loop and every call counts down
 * tttgrade_steps_left, so a candidate that hangs is stopped by a count and not by a clock. */
#pragma once

#include "diagnose/hint/candidates.h"

/* Where a line of the written text came from. */
typedef struct {
    Place place;                /* in the student's file; the file is NULL for an added line */
    const Candidate *candidate; /* whose own text it is, or NULL */
} Origin;

typedef struct {
    Text text;
    LIST(Origin) origins; /* of its lines, from the first */
} VariantText;

enum { NOTE_OF_A_FULL_STACK = 1, NOTE_OF_NO_LOOP = 2 };

/* These variants are the student's own code too. They give up, with its note, at a return of the
 * function that the probe called: at the one with that note, or at any other. */
static inline int variant_stopping_at(int note) {
    return -(2 * note + 1);
}

static inline int variant_stopping_except_at(int note) {
    return -2 * note;
}

static inline int variant_stopping_anywhere(void) {
    return variant_stopping_except_at(NOTE_OF_NO_LOOP); /* no return has that note */
}

/* A call that runs out of steps gives tttgrade_give_up a note: `first_note` plus the line, in this
 * text, of the outermost loop that was still going, or else one of those above. Candidates of
 * other files are passed over. */
VariantText variant_text(const Code *code, Candidates candidates, int first_note);
