/* Types, columns and slips that any assignment may use, and pieces to build its own from. */
#pragma once

#include "contract/assignment.h"

extern const Type TRUTH;   /* bool */
extern const Type INDEX;   /* a row or column, 0 to 2 */
extern const Type INTEGER; /* int */

/* Columns for every row and column: "0 0" to "2 2". */
extern const char *const EVERY_CELL[];

/* The first two integer parameters, taken the other way round. */
extern const Slip SWAPPED_NUMBERS;

/* Reads a number from 0 to `highest` into `size` bytes. */
bool read_whole(const char *cell, long highest, size_t size, void *value);

/* Reads a board written in `letters`, into the form that `from_grid` gives it. */
bool read_board_as(const char *cell, const char *letters, void (*from_grid)(const Grid *, void *),
                   void *value);

char *write_integer(const void *value); /* an int */

/* One of `choices`, in either letter case. A space is written "space". */
bool read_mark(const char *cell, const char *choices, void *value);
char *write_mark(const void *value);

/* 'x' if the byte is visible, and otherwise its number. */
char *show_character(const void *value);

/* Nine cells as "xo. .x. o.x", where a space in memory is shown as a dot. */
char *show_cells(const void *value);

/* A board as the tables write it: digits in groups, so that a spreadsheet keeps leading zeros. */
char *write_board(const Grid *grid, const char *letters);
char *write_in_threes(const void *digits); /* nine of them */
