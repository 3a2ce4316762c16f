/* connect4: who has won a game of Connect Four?
 *
 * board[row][column] is 'r' (red), 'y' (yellow) or '.' (free). Row 0 is the top one.
 *
 * Grade it: make grade ONLY=connect4
 */
#include "connect4.h"

/* Given. Drops a piece into the column. Returns the row where it lands, or -1 if none is free. */
int drop(char board[ROWS][COLUMNS], int column, char player) {
    for (int row = ROWS - 1; row >= 0; row--) {
        if (board[row][column] == '.') {
            board[row][column] = player;
            return row;
        }
    }
    return -1;
}

/* Returns true if one player holds four cells in a line, which starts at that row and column and
 * takes steps of (down, right), each -1, 0 or 1. A line that leaves the board gives false.
 *
 * Example: four_from(board, 5, 0, -1, 1) looks at the diagonal that rises from the bottom left.
 */
bool four_from(char board[ROWS][COLUMNS], int row, int column, int down, int right) {
    // BEGIN SOLUTION, stub: return false;
    int last_row = row + 3 * down;
    int last_column = column + 3 * right;
    if (last_row < 0 || last_row >= ROWS || last_column < 0 || last_column >= COLUMNS) {
        return false;
    }
    for (int step = 1; step <= 3; step++) {
        if (board[row + step * down][column + step * right] != board[row][column]) {
            return false;
        }
    }
    return board[row][column] != '.';
    // END SOLUTION
}

/* Returns 'r' or 'y' if that player has four in a row, column or diagonal, and otherwise '.'.
 * At most one player has.
 *
 * Example: a bottom row of "yrrrryy" gives 'r'.
 */
char four_winner(char board[ROWS][COLUMNS]) {
    // BEGIN SOLUTION, stub: return '?';
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            if (four_from(board, row, column, 0, 1) || four_from(board, row, column, 1, 0) ||
                four_from(board, row, column, 1, 1) || four_from(board, row, column, -1, 1)) {
                return board[row][column];
            }
        }
    }
    return '.';
    // END SOLUTION
}
