/* Writes a case as a Criterion test, for a student to paste into test.c. */
#pragma once

#include "lab/lab.h"

/* The whole Test(function, name) { ... }, after any #include or driver that it needs. `label` says
 * which case it is, and may hold any characters. Returns NULL for a case that only an adapter can
 * call, and for one whose values are too long to read. */
const char *criterion_test(const AssignmentSpec *assignment, const CaseView *view,
                           const char *label);
