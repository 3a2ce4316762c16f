/* Runs a make_cases, and collects its cases. */
#pragma once

#include "lab/lab.h"

/* A mistake in a case ends the program with its file and line. */
AssignmentCases *record_cases(const AssignmentSpec *spec, void (*make)(void));

/* The variables that the cases of that function have changed, as effects.h numbers them. */
uint64_t variables_changed_by(size_t function);

/* What the generated wrappers call around each function and driver. See library.c. `frame` is that
 * of the wrapper's caller. The first returns whether the second is wanted. */
int tttgrade_before_call(unsigned call, void *const *arguments, const void *frame);
void tttgrade_after_call(const void *result);
