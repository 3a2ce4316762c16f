/* Runs the Criterion suite, from the grader, on assignments that have been compiled. */
#pragma once

#include "judge/input.h"
#include "judge/outcome.h"

/* Runs it quietly. Sets outcomes[a][f] for each selected function f of inputs[a], or faults. */
void suite_judge(const JudgeInput *const *inputs, Outcome *const *outcomes, size_t count);

/* Runs it with Criterion's own output and these of its flags. Returns whether no test failed. */
bool suite_show(const JudgeInput *const *inputs, size_t count, Strings arguments);
