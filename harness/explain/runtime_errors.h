/* Explains a call that went wrong other than in its answer, in the student's own terms: no
 * addresses, and no frames but theirs. */
#pragma once

#include "explain/message.h"

/* For the verdicts memory, crash, timeout and exited. */
void explain_runtime_error(Feedback *feedback);
