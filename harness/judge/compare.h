/* Holds the answers that a function gave to the rows of the tables, or to its property. */
#pragma once

#include "judge/outcome.h"

/* From outcome->answers and outcome->ending, sets is_wrong, failed, shown and reason. The case
 * shown is the smallest that fails. With a `mistake`, each answer is first restated by it. */
void compare_answers(const AssignmentCases *cases, size_t function, const KnownMistake *mistake,
                     Outcome *outcome);
