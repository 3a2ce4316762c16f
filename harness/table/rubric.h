/* An assignment's points and limits, from its rubric.ini. */
#pragma once

#include "lab/lab.h"

enum { RUBRIC_FORMAT = 1, MOST_RUBRIC_BYTES = 1 << 20 };

typedef struct {
    double number;
    bool is_share; /* of the most points that can be earned, and not a number of points */
} Amount;

typedef struct {
    double points[MAX_FUNCTIONS]; /* earned by a student's function, or lost for a given one */
    Amount compile_deduction;     /* for an error that costs no function its points */
    double memory_credit;         /* shares of a function's points, from 0 to 1 */
    double restriction_credit;
    double seconds_per_call; /* CPU time without the sanitizers or Valgrind */
    double seconds_per_function;
    bool is_lenient;
    bool is_partial;     /* the tables lack cases on purpose */
    bool has_no_hints;   /* no search for the edit that makes a wrong answer right */
    FunctionSet skipped; /* these are not graded, and their points are 0 */
} Rubric;

/* Reads `folder`/rubric.ini. A malformed one is a fault. */
Rubric rubric_for(const AssignmentSpec *assignment, const char *folder);

/* Reads a file's bytes, or a string. Returns NULL, or "line: cause". */
const char *rubric_read(const AssignmentSpec *assignment, const char *bytes, size_t size,
                        Rubric *rubric);
const char *rubric_parse(const AssignmentSpec *assignment, const char *text, Rubric *rubric);
