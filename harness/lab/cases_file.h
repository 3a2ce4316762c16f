/* An assignment's cases as a file that any number of processes can map, with nothing to parse.
 * Only the program that wrote one, or one from the same build, can read it. */
#pragma once

#include "lab/cases.h"

/* The file's bytes, which leave out any contradiction or shortfall. `key` says what the cases were
 * read from. */
Text cases_file_bytes(const AssignmentCases *cases, uint64_t key);

/* Returns NULL unless the file is whole and has that key. Otherwise the cases keep the descriptor.
 */
AssignmentCases *cases_file_map(const AssignmentSpec *assignment, int descriptor, uint64_t key);
