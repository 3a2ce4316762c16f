/* The search for one edit that makes a failing function pass. It never changes an outcome.
 * docs/feedback.md explains it. */
#pragma once

#include "diagnose/hint/findings.h"
#include "judge/judge.h"
#include "submission/submission.h"

/* Returns the findings for each of the assignment's functions. Only the failing
 * functions in `wanted` are searched, and if there are none it costs nothing. The probes must be
 * up. */
Findings *find_hints(const Analysis *analysis, const JudgeInput *input, const Outcome *outcomes,
                     FunctionSet wanted);
