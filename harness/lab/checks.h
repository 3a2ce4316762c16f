/* Applies an assignment's checks.c to its model. */
#pragma once

#include "lab/spec.h"

/* Runs `add_checks`, whose macros change the assignment. A mistake in them becomes its problem. */
void checks_apply(AssignmentSpec *assignment, void (*add_checks)(void));
