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
    // BEGIN SOLUTION, stub: return NULL;
    TTTBoard *board = malloc(sizeof *board);
    if (board == NULL) {
        fprintf(stderr, "out of memory\n");
        exit(EXIT_FAILURE);
    }
    *board = (TTTBoard){{{' ', ' ', ' '}, {' ', ' ', ' '}, {' ', ' ', ' '}}};
    return board;
    // END SOLUTION
}

/* Releases a board that came from malloc. NULL is allowed, and does nothing.
 *
 * Example: ttt_free(ttt_new()) leaves no memory allocated.
 */
void ttt_free(TTTBoard *board) {
    // BEGIN SOLUTION
    free(board);
    // END SOLUTION
}

/* Prints the board, and then an empty line. The layout is yours: print a row to a line, and give
 * each cell one fixed place that shows its mark, or one blank of any kind (' ', '.', '_').
 *
 * Example: "xo. .x. o.x" may be printed as "xo.\n.x.\no.x\n\n".
 */
void ttt_display(const TTTBoard *board) {
    // BEGIN SOLUTION
    for (int row = 0; row < 3; row++) {
        const char *cells = board->cells[row];
        printf(" %c | %c | %c\n", cells[0], cells[1], cells[2]);
        puts(row < 2 ? "---+---+---" : "");
    }
    // END SOLUTION
}

/* Writes mark into that cell, whether it is free or not, and changes no other.
 *
 * Example: ttt_set(board, 0, 2, 'o') turns "x.. ... ..." into "x.o ... ...".
 */
void ttt_set(TTTBoard *board, int row, int column, char mark) {
    // BEGIN SOLUTION
    board->cells[row][column] = mark;
    // END SOLUTION
}

/* Returns true if that cell holds 'x' or 'o'.
 *
 * Example, on "xo. ... ...": row 0, column 1 gives true, and row 1, column 0 gives false.
 */
bool ttt_occupied(const TTTBoard *board, int row, int column) {
    // BEGIN SOLUTION, stub: return false;
    return board->cells[row][column] != ' ';
    // END SOLUTION
}

/* Returns true if all three cells of that row hold mark.
 *
 * Example, on "oo. xxx ...": row 1 gives true for 'x', and false for 'o'.
 */
bool ttt_row_full(const TTTBoard *board, int row, char mark) {
    // BEGIN SOLUTION, stub: return false;
    return board->cells[row][0] == mark && board->cells[row][1] == mark &&
           board->cells[row][2] == mark;
    // END SOLUTION
}

/* Returns true if all three cells of that column hold mark.
 *
 * Example, on "x.o x.o .xo": column 2 gives true for 'o', and column 0 gives false for 'x'.
 */
bool ttt_column_full(const TTTBoard *board, int column, char mark) {
    // BEGIN SOLUTION, stub: return false;
    return board->cells[0][column] == mark && board->cells[1][column] == mark &&
           board->cells[2][column] == mark;
    // END SOLUTION
}

/* Returns true if mark fills either of the two diagonals.
 *
 * Example: "x.o .xo ..x" and "o.x ox. x.." both give true for 'x'.
 */
bool ttt_diagonal_full(const TTTBoard *board, char mark) {
    // BEGIN SOLUTION, stub: return false;
    bool down = board->cells[0][0] == mark && board->cells[2][2] == mark;
    bool up = board->cells[2][0] == mark && board->cells[0][2] == mark;
    return board->cells[1][1] == mark && (down || up);
    // END SOLUTION
}

/* Returns true if mark fills any row, column or diagonal, whatever the other player has.
 *
 * Example: "xxx ooo ..." gives true for both marks, and "xx. oo. ..." for neither.
 */
bool ttt_win_for(const TTTBoard *board, char mark) {
    // BEGIN SOLUTION, stub: return false;
    for (int line = 0; line < 3; line++) {
        if (ttt_row_full(board, line, mark) || ttt_column_full(board, line, mark)) {
            return true;
        }
    }
    return ttt_diagonal_full(board, mark);
    // END SOLUTION
}

/* Writes mark into one free cell, chosen with rand() so that each free cell is equally likely.
 * Does nothing if the board is full.
 *
 * Example: with 'o', "xox xo. ox." becomes "xox xoo ox." or "xox xo. oxo", each half the time.
 */
void ttt_random_move(TTTBoard *board, char mark) {
    // BEGIN SOLUTION
    int free_cells[9];
    int count = 0;
    for (int cell = 0; cell < 9; cell++) {
        if (!ttt_occupied(board, cell / 3, cell % 3)) {
            free_cells[count++] = cell;
        }
    }
    if (count > 0) {
        int chosen = free_cells[rand() % count];
        ttt_set(board, chosen / 3, chosen % 3, mark);
    }
    // END SOLUTION
}

/* Plays one game of random moves on a fresh board. x moves first, and the game stops at the first
 * win. Returns the winner, 'x' or 'o', or ' ' for a tie. Leaves no memory allocated.
 *
 * Example: of 1000 calls, about 585 return 'x', 288 return 'o' and 127 return ' '.
 */
char ttt_random_game(void) {
    // BEGIN SOLUTION, stub: return '?';
    TTTBoard *board = ttt_new();
    char winner = ' ';
    for (int move = 0; move < 9 && winner == ' '; move++) {
        char mark = move % 2 == 0 ? 'x' : 'o';
        ttt_random_move(board, mark);
        if (ttt_win_for(board, mark)) {
            winner = mark;
        }
    }
    ttt_free(board);
    return winner;
    // END SOLUTION
}

/* Plays that many fresh random games (at least 1), and returns the share that x won, from 0 to 1.
 *
 * Example: if x wins 6 of 10 games, ttt_x_win_rate(10) is 0.6. The next call may give 0.4.
 */
double ttt_x_win_rate(int games) {
    // BEGIN SOLUTION, stub: return 0.0;
    int wins = 0;
    for (int game = 0; game < games; game++) {
        if (ttt_random_game() == 'x') {
            wins++;
        }
    }
    return (double)wins / games;
    // END SOLUTION
}
