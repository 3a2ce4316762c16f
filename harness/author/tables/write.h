/* Turns recorded cases into the tables of format 2. docs/formats.md describes the files. */
#pragma once

#include "table/table.h"

typedef struct {
    TableFile files[3]; /* those of boards.csv, calls.csv and hidden.csv that have any case */
    size_t count;
    const char *error; /* "file:line: cause", from the row of a case that no table can hold */
} WrittenTables;

/* The cases may come in any order, and more than once. A case of a property has no answers, and
 * one that is to be made many times was added that often, with one row. `hidden` may be NULL. */
WrittenTables tables_write(const AssignmentCases *visible, const AssignmentCases *hidden);
