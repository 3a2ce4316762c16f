/* Builds the library that `make cases` runs: the reference, the drivers, calls.c and hidden.c,
 * under the sanitizers. */
#pragma once

#include "assemble/assemble.h"
#include "lab/lab.h"

/* What hidden.c's make_cases is called in the library. */
#define MAKE_HIDDEN_CASES "tttgrade_make_hidden_cases"

/* Returns the library's path. */
const char *calls_library_build(const Lab *lab, const AssignmentSpec *spec);
