/* From findings to points, which are kept to two decimals. */
#pragma once

#include "judge/docket.h"

typedef struct {
    double score, max_score;
} Points;

/* Sets the finding's credit. Two faults together take the lower. */
void award_credit(Finding *finding, bool is_right, const Entry *entry, const Rubric *rubric);

/* What a student's function earns. A given one scores 0 out of what it costs. */
Points function_points(const Docket *docket, size_t function);

/* Never less than 0. */
Points assignment_points(const Docket *docket, FunctionSet selected);

Points add_points(Points a, Points b);
