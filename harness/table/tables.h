/* Reads an assignment's tables and examples into its cases. docs/formats.md describes the files. */
#pragma once

#include "table/read_result.h"

/* Reads the tables and any examples in `folder`. A malformed one is a fault that gives its file and
 * line. A function that the folder's rubric skips needs no cases. */
AssignmentCases *tables_load(const AssignmentSpec *assignment, const char *folder,
                             TableChoice which);

/* The same for a caller that has the texts, or that must go on after an error. */
ReadTables tables_read(const AssignmentSpec *assignment, const TableFiles *files,
                       ReadOptions options);
