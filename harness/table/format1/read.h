/* Reads format 1: all.csv, reachable.csv, repeated.csv, and examples in their notation.
 * Each function starts on the heading row, and returns NULL or why the current row is malformed. */
#pragma once

#include "table/format1/coverage.h"

typedef struct {
    TableReader *reader;
    const Assignment *rows;
    Coverage coverage; /* empty if only the examples have format 1 */
} Format1Reader;

const char *format1_read_table(const Format1Reader *format1, Format1Table table);
const char *format1_read_examples(Format1Reader *format1);
