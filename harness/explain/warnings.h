/* The words for a compiler's warning, and how much it matters. */
#pragma once

#include "explain/meanings.h"

typedef enum {
    WARNING_NOISE,   /* it cannot explain a failure */
    WARNING_MINOR,   /* it may point to one */
    WARNING_MATTERS, /* the line very likely does something else than was meant */
} WarningWeight;

WarningWeight warning_weight(const Diagnostic *warning);

/* What the line really does, or NULL if there are no words for this warning. */
const char *warning_words(const Diagnostic *warning);

/* The whole paragraph that stands above the quoted line, beside a function that fails. */
const char *warning_sentence(const Diagnostic *warning);

/* The text of a note, for one that stands beside no function. NULL if it is not worth a note. */
const char *warning_note(const Diagnostic *warning);

/* The tables, in warning_meanings.c. */
extern const Meanings SERIOUS_WARNINGS;
extern const Meanings MINOR_WARNINGS;
