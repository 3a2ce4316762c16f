/* The grader gets past an error that no function needs to pay for, such as a name on line 1. The
 * file still does not compile, and that costs one deduction. */
#pragma once

#include "judge/judgement.h"

/* The first such error, which is one of the two. Both are NULL if nothing is deducted. */
typedef struct {
    const CompileError *error;
    const Diagnostic *mismatch; /* one of the build's */
    double points;
} CompileDeduction;

CompileDeduction compile_deduction(const Judgement *judgement, double max_score);
