/* Format 1 has no notation of its own: an assignment's rows (contract/assignment.h) say how each
 * cell is written, and which cases the tables must hold. */
#pragma once

#include "contract/assignment.h"

/* The rows of an assignment that is written as rows, or those that its format 1 tables were
 * written with. NULL if it never had such tables. */
const Assignment *format1_rows(const char *assignment);

/* The three assignments that were released with format 1 tables. Their rows hold only what the
 * tables need, and must not change. */
extern const Assignment FORMAT1_RULES, FORMAT1_BASE3, FORMAT1_BOARD;

typedef enum { FORMAT1_ALL, FORMAT1_REACHABLE, FORMAT1_REPEATED, FORMAT1_TABLE_COUNT } Format1Table;

const char *format1_file(Format1Table table);
bool format1_table_has(Format1Table table, const Function *function);

/* The function's `arguments`, or one empty string if it has none. The list ends in NULL. */
const char *const *format1_argument_lists(const Function *function);

/* Whether a function with these `boards` has a case on that board. */
bool format1_boards_include(Boards boards, GridId board);

/* A value for each parameter of a call. It starts as {0}. */
typedef struct {
    _Alignas(max_align_t) uint8_t values[MAX_PARAMETERS][MAX_VALUE_SIZE];
} Format1Input;

/* Reads arguments such as "0 x" into the input. Returns NULL, or why it cannot. */
const char *format1_read_arguments(const Function *function, const char *arguments,
                                   Format1Input *input);

static inline bool format1_is_board(const Parameter *parameter) {
    return parameter->role == ROLE_BOARD || parameter->role == ROLE_CHANGED_BOARD;
}

/* Reads a board, or "none" as NO_GRID. */
bool format1_read_board(const Assignment *rows, const char *text, GridId *board);
