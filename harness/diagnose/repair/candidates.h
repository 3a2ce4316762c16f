/* Turns the tables of edits into the texts that are worth compiling for one error. */
#pragma once

#include "diagnose/repair/edit.h"

typedef struct {
    const RepairEdit *edit;
    TextChange change;
    const char *words; /* the edit's, filled in */
} RepairCandidate;

/* In the order in which to try them. */
RepairCandidate *repair_candidates(const ErrorSite *site, size_t *count);

/* The whole text with the change made. Every later line keeps its number. */
Text repaired_text(const Outline *outline, const TextChange *change);
