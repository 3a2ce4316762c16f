/* Finds the cases that `make debug` is asked for, or refuses with the reason. */
#pragma once

#include "grading/grading.h"

typedef struct {
    const AssignmentCases *cases;
    size_t function;
    LIST(size_t);     /* of its cases, in the tables' order. A repeated call is listed once */
    bool is_any_case; /* none was named, so these are all that have no board */
} ChosenCases;

ChosenCases choose_cases(Grader *grader, const Sources *sources);
