/* The checks on an assignment's cases as a whole. Each ends the program with what to do. */
#pragma once

#include "assemble/assemble.h"
#include "lab/lab.h"

/* Each function needs a case that students get, unless it is among the `skipped`. */
void require_cases(const Lab *lab, const AssignmentCases *visible, FunctionSet skipped);

/* A table cannot hold the answers of a call that may reach rand or the clock. */
void require_fixed_answers(const Lab *lab, const AssignmentCases *cases);

/* A function with no markers is handed out solved, so `given` must list it if no rubric does. */
void require_listed_as_given(const Lab *lab, const AssignmentSpec *spec);

/* Has effects.h watch the variables that the lab's headers declare, and returns their names. */
Strings watch_header_variables(const Lab *lab, void *library);

/* A function that changes one of those needs a case of a driver that reads it back. */
void require_variables_read_back(const Lab *lab, const AssignmentCases *visible, Strings variables);

/* "file:line" where one of the files first has that word, or NULL. With a `function`, only its
 * definition is searched. */
const char *place_of_word(const Strings *files, const char *function, const char *word);
