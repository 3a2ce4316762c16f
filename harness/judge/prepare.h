/* Makes the judge's input from the analysis of a student's code. */
#pragma once

#include "judge/input.h"
#include "submission/submission.h"

/* Selects every function that the rubric does not skip. */
JudgeInput *judge_input(const Analysis *analysis, const AssignmentCases *cases, Rubric rubric);

/* Whether every function is still as it was handed out, so that there is nothing to run. */
bool is_untouched(const JudgeInput *input);
