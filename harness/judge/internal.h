/* What the judge's own files share. */
#pragma once

#include "judge/judge.h"

/* The labs to make tests for, with spaces between them. */
#define SUITE_LABS_VARIABLE "TTTGRADE_LABS"

/* Names a file to which the suite writes how many tests passed and failed. */
#define SUITE_COUNTS_VARIABLE "TTTGRADE_COUNTS"

/* ---- handover.c ---- */

/* The descriptors that the grader keeps open while the tests of one assignment run. */
typedef struct {
    int input;
    int cases;
    OutcomeLog log;
} Handover;

/* In the grader. Adds the variable to `environment`. */
Handover handover_send(const JudgeInput *input, Strings *environment);
void handover_close(const Handover *handover); /* but for the log, which outlasts the suite */

/* In a test. Returns NULL if that assignment is not being graded. */
const JudgeInput *handover_receive(const AssignmentSpec *assignment, OutcomeLog *log);

/* Returns false if there is no such entry yet. */
bool outcome_log_find(OutcomeLog log, size_t function, LoggedKind kind, Outcome *outcome);

/* ---- points.c ---- */

double points_of_amount(Amount amount, double max_score);
