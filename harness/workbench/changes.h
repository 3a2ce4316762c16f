/* What changed between two gradings, for `make watch`. */
#pragma once

#include "explain/explain.h"

/* What is remembered of a function. It holds no pointer, so processes can share it. */
typedef struct {
    Verdict verdict;
    size_t failed; /* how many cases */
} FunctionState;

/* The state of the function of that name. A given function that is not listed is right. */
FunctionState state_in(const AssignmentResult *assignment, const char *name);

/* "winner: 133 wrong, now right", or NULL if nothing changed. */
const char *change_text(const char *name, FunctionState before, FunctionState after);
