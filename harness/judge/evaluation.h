/* An evaluation: one function, with one set of stand-ins, run under the three checkers. */
#pragma once

#include "judge/input.h"
#include "judge/outcome.h"

typedef struct {
    const JudgeInput *input;
    size_t function;
    FunctionSet stand_ins;
    const KnownMistake *mistake; /* read the contract as this mistake does, or NULL */
    Variant variant;             /* {0} for the student's own code */
} Evaluation;

/* A native request for all of its cases, with the rubric's time limits. */
ProbeRequest evaluation_request(const Evaluation *evaluation);

/* Runs every case natively, and compares the answers. */
Outcome evaluate_answers(const Evaluation *evaluation);

/* After that, on all the cases: takes the closer look that a property has asked for, if any. */
void evaluate_closer_look(const Evaluation *evaluation, Outcome *outcome);

/* Sets the verdict and its details from a run that stopped at that case. */
void outcome_set_stopped(Outcome *outcome, const Evaluation *evaluation, const ProbeResult *result,
                         Checker checker, size_t index);
