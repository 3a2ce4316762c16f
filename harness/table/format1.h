/* Reads format 1, in which version 1.0 stored the tables and examples of rules, base3 and board. */
#pragma once

#include "table/format2/read.h"

typedef struct Format1Reader Format1Reader;

/* NULL unless the assignment is one of those three. */
Format1Reader *format1_open(Format2Reader *format2);

/* Whether a function that is graded has cases in that table. */
bool format1_needs_table(const Format1Reader *format1, const char *table);

/* Each starts on the heading row, and returns NULL or why the current row is malformed. */
const char *format1_read_table(Format1Reader *format1, const char *table);
const char *format1_read_examples(Format1Reader *format1);

/* Once the tables are read: tells the reader of each function that lacks cases. */
void format1_check_counts(const Format1Reader *format1);
