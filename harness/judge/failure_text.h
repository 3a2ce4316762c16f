/* The messages of the suite's assertions. They state facts in one line. feedback/ explains them. */
#pragma once

#include "judge/input.h"
#include "judge/outcome.h"

/* "cases/base3/boards.csv:1204: winner(10386) returned ' ', expected '2'" */
const char *wrong_answer_text(const JudgeInput *input, size_t function, const Outcome *outcome,
                              size_t index);

/* The row and the call of the case shown, or the function's name if there is none. */
const char *shown_case_text(const JudgeInput *input, size_t function, const Outcome *outcome);

/* "winner fails 133 of 5,478 cases" */
const char *failure_count_text(const JudgeInput *input, size_t function, const Outcome *outcome);

/* "failed: goes outside an array (checker: sanitizers)" */
const char *ending_text(const Outcome *outcome);

/* "goes outside an array" */
const char *runtime_error_summary(RuntimeErrorKind kind);
