/* A format 1 table does not say how many cases it should hold, but the assignment's rows do. This
 * lists the cases that they call for, and keeps track of which were read. */
#pragma once

#include "table/format1/rows.h"
#include "table/reader.h"

/* The cases that the rows call for with one function and one list of arguments. */
typedef struct Demand Demand;

typedef struct {
    Demand *demands;
    size_t count;
} Coverage;

Coverage coverage_of(const Assignment *rows);

/* The demand that a column of that table can meet, or NULL. */
Demand *coverage_find(const Coverage *coverage, Format1Table table, const Function *function,
                      const Format1Input *arguments);

/* Notes a cell of that column, which stands for `times` cases. */
void coverage_add(Demand *demand, GridId board, size_t times);

/* Tells the reader of each function that lacks cases. */
void coverage_check(const Coverage *coverage, const Assignment *rows, TableReader *reader);
