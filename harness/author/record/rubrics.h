/* The two rubrics that `make cases` writes. */
#pragma once

#include "table/table.h"

/* For an assignment that has none: equal shares of 100, and 5 off for each given function. */
const char *default_rubric(const AssignmentSpec *spec);

/* For grading the reference. It has the instructor's time limits, but every function outside
 * `skipped` counts, so that any failure loses points. */
const char *strict_rubric(const AssignmentSpec *spec, const Rubric *rubric, FunctionSet skipped);
