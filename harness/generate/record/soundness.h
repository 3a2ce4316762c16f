/* The checks on an assignment's cases as a whole. Each ends the program with what to do. */
#pragma once

#include "generate/describe/lab.h"
#include "model/cases.h"

/* Each function needs a case that students get, unless it is among the `skipped`. */
void require_cases(const Lab *lab, const AssignmentCases *visible, FunctionSet skipped);

/* A table cannot hold the answers of a call that may reach rand or the clock. */
void require_fixed_answers(const Lab *lab, const AssignmentCases *cases);

/* "file:line" where one of the files first has that word, or NULL. With a `function`, only its
 * definition is searched. */
const char *place_of_word(const Strings *files, const char *function, const char *word);
