/* The three kinds of cell in format 2: a board, a call's arguments, and its answers.
 * A function that reads returns NULL, or why the cell is malformed. */
#pragma once

#include "lab/lab.h"
#include "table/format2/fit.h"
#include "table/format2/notation.h"

enum { BOARD_ROOM = MOST_BOARD_SIDE * MOST_BOARD_SIDE + 1 };

/* The cell of a call that gives no answer, and so has only to return. */
#define NO_ANSWER_CELL "ok"

/* NULL, or why the text is not one of the assignment's boards. */
const char *board_misfit(const AssignmentSpec *assignment, const char *board);

void cell_write_board(Text *text, const char *board);

/* Sets `board` to the marks, whether the cell has those or the letters of BOARD_LETTERS. */
const char *cell_read_board(Scanner *scanner, const AssignmentSpec *assignment, const char *cell,
                            char board[BOARD_ROOM]);

/* Reads the next argument, with or without `name=` before it, into the pool. */
const char *cell_read_argument(Scanner *scanner, const CallSpec *call, size_t parameter,
                               ValuePool *pool, ValueId *id);

/* Reads a cell that holds just that argument. */
const char *cell_read_lone_argument(Scanner *scanner, const char *cell, const CallSpec *call,
                                    size_t parameter, ValuePool *pool, ValueId *id);

/* NULL, or a message if the scanner has not reached the end of a call's arguments. */
const char *cell_end_arguments(Scanner *scanner, const CallSpec *call);

/* Looks up a call's arguments in the pool. */
void cell_arguments_of(const CallSpec *call, const ValuePool *pool, const ValueId *ids,
                       Value *values);

/* `answers` has one for each of the call's, and `other_results` are those of ALSO_ACCEPT. */
void cell_write_answers(Text *text, const CallSpec *call, const Value *answers,
                        const Value *other_results, size_t other_count);

typedef struct {
    ValueId ids[MOST_ANSWERS + MOST_OTHER_RESULTS];
    size_t count;
} RightAnswers;

/* Reads the answers into the pool. */
const char *cell_read_answers(Scanner *scanner, const char *cell, const CallSpec *call,
                              const Value *arguments, ValuePool *pool, RightAnswers *answers);
