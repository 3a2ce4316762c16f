/* Reads format 2. boards.csv has a row for each board and a column for each call (read_boards.c).
 * The other files have a row for each call (read_calls.c). Each function starts on the heading row,
 * and returns NULL or why the current row is malformed. */
#pragma once

#include "base/base.h"
#include "table/format2/cells.h"
#include "table/reader.h"

enum { NO_INPUT = -1 };

/* The columns of boards.csv whose headings start with $: the arguments that vary with the board.
 * They are kept, so that an example can give its board in place of those arguments. */
typedef struct {
    size_t count;
    int (*of_parameter)[MOST_PARAMETERS]; /* for each call and parameter: its input, or NO_INPUT */
    Text cells;              /* for each row: its board and then each input, all ending in a NUL */
    Map boards;              /* empty until an example needs it */
    LIST(const char *) rows; /* for each of those boards: where its inputs start in `cells` */
} BoardInputs;

typedef struct {
    TableReader *reader;
    Scanner scanner;
    RightAnswers answers; /* of the last cell */
    BoardInputs inputs;
    size_t rows_read; /* of the current file */
} Format2Reader;

const char *format2_read_boards(Format2Reader *format2);
const char *format2_read_calls(Format2Reader *format2);

/* Adds the case that a cell of answers stands for, or a property's calls. */
const char *format2_add_cell(Format2Reader *format2, size_t call, uint32_t row,
                             const ValueId *arguments, const char *cell);
