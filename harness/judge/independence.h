/* One bug costs points once.
 *
 * A function is first run with the student's own helpers. If it fails, it is run again with the
 * reference standing in for the helpers that fail, and the better outcome counts. Both runs are
 * needed: real solutions keep private conventions between their functions, which a stand-in breaks.
 */
#pragma once

#include "judge/input.h"
#include "judge/outcome_log.h"

/* The function's outcome, with its credit. It judges the helpers too where it needs their verdicts,
 * and takes any outcome from the log if that has it already. */
Outcome judge_function(const JudgeInput *input, OutcomeLog log, size_t function);
