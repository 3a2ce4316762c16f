/* Applies every edit to every node of some functions, and keeps the candidates that are worth a
 * try. Counts bound the result, so it is the same on every run. */
#pragma once

#include "diagnose/hint/edit.h"
#include "diagnose/hint/findings.h"

/* A function whose code may hold the mistake. */
typedef struct {
    const Syntax *function;
    unsigned symptoms; /* of the failing functions that use it */
} Suspect;

typedef LIST(Suspect) Suspects;

/* Fills in a list for each round. A candidate's variant number is 1 + its index in its list. */
void candidates_for(Suspects suspects, Candidates rounds[ROUND_COUNT]);

/* Every edit, the one with the best words first. NULL past the last. */
const Edit *edit_at(size_t rank);

/* The tokens of `node` with those of the candidate's splices that lie within it applied. */
char *edited_text(const Candidate *candidate, const Syntax *node);
