/* board: a tic-tac-toe board type, and random play.
 *
 * A TTTBoard (see board.h) holds char cells[3][3]. board->cells[row][column] is 'x', 'o' or ' '
 * (a space, for a free cell), and rows and columns run from 0 to 2. A mark is 'x' or 'o'.
 * The examples write a board row by row, with a dot for a free cell: "xo. .x. o.x".
 *
 * Write the twelve functions in any order. They may call each other, and helpers of your own.
 * Get random numbers from rand(), and never call srand(): main does that, once.
 *
 * Grade it: make grade ONLY=board        Try it: make run ONLY=board
 */
#include "board.h"

#include <stdio.h>
#include <stdlib.h>

/* Returns a new board from malloc, with all nine cells free. Two boards share nothing.
 *
 * Example: after TTTBoard *board = ttt_new(), board->cells[2][2] is ' '.
 */
TTTBoard *ttt_new(void) {
    /* TODO: replace the rest of this function with your code. */
    return NULL;
}

/* Releases a board that came from malloc. NULL is allowed, and does nothing.
 *
 * Example: ttt_free(ttt_new()) leaves no memory allocated.
 */
void ttt_free(TTTBoard *board) {
    /* TODO: replace the rest of this function with your code. (void) only hushes a warning. */
    (void)board;
}

/* Prints the board, and then an empty line. The layout is yours: print a row to a line, and give
 * each cell one fixed place that shows its mark, or one blank of any kind (' ', '.', '_').
 *
 * Example: "xo. .x. o.x" may be printed as "xo.\n.x.\no.x\n\n".
 */
void ttt_display(const TTTBoard *board) {
    /* TODO: replace the rest of this function with your code. (void) only hushes a warning. */
    (void)board;
}

/* Writes mark into that cell, whether it is free or not, and changes no other.
 *
 * Example: ttt_set(board, 0, 2, 'o') turns "x.. ... ..." into "x.o ... ...".
 */
void ttt_set(TTTBoard *board, int row, int column, char mark) {
    /* TODO: replace the rest of this function with your code. (void) only hushes a warning. */
    (void)board;
    (void)row;
    (void)column;
    (void)mark;
}

/* Returns true if that cell holds 'x' or 'o'.
 *
 * Example, on "xo. ... ...": row 0, column 1 gives true, and row 1, column 0 gives false.
 */
bool ttt_occupied(const TTTBoard *board, int row, int column) {
    /* TODO: replace the rest of this function with your code. (void) only hushes a warning. */
    (void)board;
    (void)row;
    (void)column;
    return false;
}

/* Returns true if all three cells of that row hold mark.
 *
 * Example, on "oo. xxx ...": row 1 gives true for 'x', and false for 'o'.
 */
bool ttt_row_full(const TTTBoard *board, int row, char mark) {
    /* TODO: replace the rest of this function with your code. (void) only hushes a warning. */
    (void)board;
    (void)row;
    (void)mark;
    return false;
}

/* Returns true if all three cells of that column hold mark.
 *
 * Example, on "x.o x.o .xo": column 2 gives true for 'o', and column 0 gives false for 'x'.
 */
bool ttt_column_full(const TTTBoard *board, int column, char mark) {
    /* TODO: replace the rest of this function with your code. (void) only hushes a warning. */
    (void)board;
    (void)column;
    (void)mark;
    return false;
}

/* Returns true if mark fills either of the two diagonals.
 *
 * Example: "x.o .xo ..x" and "o.x ox. x.." both give true for 'x'.
 */
bool ttt_diagonal_full(const TTTBoard *board, char mark) {
    /* TODO: replace the rest of this function with your code. (void) only hushes a warning. */
    (void)board;
    (void)mark;
    return false;
}

/* Returns true if mark fills any row, column or diagonal, whatever the other player has.
 *
 * Example: "xxx ooo ..." gives true for both marks, and "xx. oo. ..." for neither.
 */
bool ttt_win_for(const TTTBoard *board, char mark) {
    /* TODO: replace the rest of this function with your code. (void) only hushes a warning. */
    (void)board;
    (void)mark;
    return false;
}

/* Writes mark into one free cell, chosen with rand() so that each free cell is equally likely.
 * Does nothing if the board is full.
 *
 * Example: with 'o', "xox xo. ox." becomes "xox xoo ox." or "xox xo. oxo", each half the time.
 */
void ttt_random_move(TTTBoard *board, char mark) {
    /* TODO: replace the rest of this function with your code. (void) only hushes a warning. */
    (void)board;
    (void)mark;
}

/* Plays one game of random moves on a fresh board. x moves first, and the game stops at the first
 * win. Returns the winner, 'x' or 'o', or ' ' for a tie. Leaves no memory allocated.
 *
 * Example: of 1000 calls, about 585 return 'x', 288 return 'o' and 127 return ' '.
 */
char ttt_random_game(void) {
    /* TODO: replace the rest of this function with your code. */
    return '?';
}

/* Plays that many fresh random games (at least 1), and returns the share that x won, from 0 to 1.
 *
 * Example: if x wins 6 of 10 games, ttt_x_win_rate(10) is 0.6. The next call may give 0.4.
 */
double ttt_x_win_rate(int games) {
    /* TODO: replace the rest of this function with your code. (void) only hushes a warning. */
    (void)games;
    return 0.0;
}
