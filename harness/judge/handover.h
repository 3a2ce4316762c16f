/* Hands the judge's input from the grader to the tests.
 *
 * Criterion runs each test in a new program that inherits only the environment. So the input is
 * copied to a file in memory, and an environment variable says where a test can open that. */
#pragma once

#include "judge/input.h"
#include "judge/outcome_log.h"

/* The descriptors that the grader keeps open while the tests run. */
typedef struct {
    int input;
    int cases;
} Handover;

/* In the grader. Adds the variable to `environment`. */
Handover handover_send(const JudgeInput *input, OutcomeLog log, Strings *environment);
void handover_close(Handover handover);

/* In a test. Returns NULL if that assignment is not being graded. */
const JudgeInput *handover_receive(const AssignmentSpec *assignment, OutcomeLog *log);
