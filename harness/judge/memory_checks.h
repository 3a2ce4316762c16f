/* The two memory checkers. Both are needed: Memcheck misses an overrun of a stack or global array,
 * and the sanitizers miss an uninitialised value. */
#pragma once

#include "judge/evaluation.h"

/* Runs them on the cases that the native run got through, and updates its outcome. An error that
 * they find becomes the verdict, since it may be the cause of a wrong answer or a crash. */
void evaluate_memory(const Evaluation *evaluation, Outcome *outcome);
