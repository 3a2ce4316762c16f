/* Lets the judge be tested with no compiler and no student code. The test program is linked so that
 * the judge's requests come to a function of the test's own, which says what happened. */
#pragma once

#include "judge/judge.h"

/* The functions of the made-up assignment, each `int f(int n)` and worth 10 points. They have the
 * cases n = 0 to CASE_TOTAL - 1, whose right answer is 2 * n. */
enum { FIRST, SECOND, THIRD, FUNCTION_TOTAL, CASE_TOTAL = 20 };

typedef ProbeResult FakeProbe(const ProbeRequest *request);

/* The judge's input for that assignment, in which no function calls another yet. */
JudgeInput *made_up_input(FakeProbe *probe);

/* Results for a FakeProbe to return. */
ProbeResult all_right(const ProbeRequest *request);
ProbeResult wrong_from(const ProbeRequest *request, int n); /* returns -1 from that n on */
ProbeResult error_at(const ProbeRequest *request, int n, RuntimeErrorKind kind);
