/* An assignment's points and limits, from its rubric.ini. */
#pragma once

#include "contract/assignment.h"

enum { RUBRIC_FORMAT = 1 };

typedef struct {
    double points[MAX_FUNCTIONS]; /* earned by a student's function, or lost for a given one */
    double memory_credit;         /* shares of a function's points, from 0 to 1 */
    double restriction_credit;
    double seconds_per_call; /* CPU time in the native pass */
    double seconds_per_function;
    bool is_lenient;
} Rubric;

/* Reads `folder`/rubric.ini. A malformed one is a fault. */
Rubric rubric_load(const Assignment *assignment, const char *folder);

/* Reads decoded text. Returns NULL, or "line: cause". */
const char *rubric_read(const Assignment *assignment, const char *text, Rubric *rubric);
