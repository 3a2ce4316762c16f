/* The writers of the two shapes of table, which table/write.c puts together. */
#pragma once

#include "author/tables/gather.h"
#include "table/table.h"

/* A table from its heading row on, and what its preamble must say of it. It has no row if no case
 * belongs in it. */
typedef struct {
    Text text;
    Preamble preamble;
} TableBody;

/* Writes the visible cases whose calls suit a column for each list of arguments, and marks them
 * is_in_column. `body` starts empty, with room for the tallies. */
void table_write_boards(DistinctCases *distinct, TableBody *body);

/* Writes the hidden cases, or the visible ones that are in no column. */
void table_write_calls(const DistinctCases *distinct, bool is_hidden, TableBody *body);

/* Appends a cell, so that a spreadsheet takes it for text or for a plain number. */
void table_write_cell(Text *text, const char *cell);
