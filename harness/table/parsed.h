/* Keeps the cases that were parsed from a folder of tables, so that the next grading only maps
 * them. The copy is used only while the tables' bytes and the program itself are the same. */
#pragma once

#include "table/read_result.h"

/* As tables_load. `copy` is the file to keep the cases in, if it can be written. */
AssignmentCases *tables_load_parsed(const AssignmentSpec *assignment, const char *folder,
                                    TableChoice which, const char *copy);
