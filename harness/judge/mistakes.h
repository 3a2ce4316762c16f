/* Known mistakes: the common misreadings of a contract that checks.c lists. */
#pragma once

#include "judge/evaluation.h"

/* Evaluates the function by its contract. If it fails, tries each known mistake, to name the one
 * that explains every case, or to accept it under the lenient reading.
 *
 * Right answers are followed by the memory checkers. Wrong ones are not, since the caller may
 * prefer another outcome: see check_memory_once. */
Outcome evaluate_with_mistakes(const JudgeInput *input, size_t function, FunctionSet stand_ins);

/* Runs the memory checkers for the outcome, unless that is done. */
void check_memory_once(const JudgeInput *input, size_t function, Outcome *outcome);

/* The evaluation that gave this outcome, for running some of it again. */
Evaluation evaluation_of(const JudgeInput *input, size_t function, const Outcome *outcome);
