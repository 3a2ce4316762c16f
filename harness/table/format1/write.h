/* Writes format 1 tables, which an assignment that is written as rows still has. */
#pragma once

#include "table/format1/rows.h"

/* The bytes of the function's one answer to that input: its last buffer written, or its result. */
typedef const void *Format1Answer(void *context, const Function *function,
                                  const Format1Input *input);

/* The text of the table, which is empty if the assignment has no use for it. */
Text format1_write(const Assignment *rows, Format1Table table, Format1Answer *answer,
                   void *context);
