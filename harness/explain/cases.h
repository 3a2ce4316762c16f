/* Shows one case: its board, the call, and the expected answers beside the student's. */
#pragma once

#include "explain/message.h"
#include "run/run.h"

/* The case as the student's function was given it. */
CaseView feedback_case(const Feedback *feedback, size_t index);

/* What the function did on that case natively. Returns false if it did not return. */
bool feedback_observed(const Feedback *feedback, size_t index, Observed *observed);

/* `observed` is NULL to show the call alone. */
void feedback_show_case(Feedback *feedback, size_t index, const Observed *observed);

/* All the answers of a call on one line, or NULL if it has none. */
const char *observed_text(const CallSpec *call, const Observed *observed);
