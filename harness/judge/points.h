/* From outcomes to points, which are kept to two decimals. */
#pragma once

#include "judge/input.h"
#include "judge/outcome.h"

typedef struct {
    double score;
    double max_score;
} Points;

/* Sets the credit, and the verdict for a broken restriction. Two faults take the lower credit. */
void award_credit(Outcome *outcome, const FunctionInput *function, const Rubric *rubric);

/* What a student's function earns. A given one scores 0 out of what it costs. */
Points function_points(const JudgeInput *input, size_t function, const Outcome *outcome);

/* The total of the selected functions, less deductions, and never below 0. */
Points assignment_points(const JudgeInput *input, const Outcome *outcomes);

Points add_points(Points a, Points b);

/* The total less a deduction, and never below 0. */
Points deduct_points(Points total, double points);

double points_of_amount(Amount amount, double max_score);
