/* rules: finish a console game of tic-tac-toe.
 *
 * The board is char board[3][3], indexed as board[row][column]. A free cell holds its own digit,
 * '0' to '8'. A taken cell holds 'H' (the human) or 'C' (the computer, which moves first).
 *
 *      0 | 1 | 2        A line is a row, a column, the down diagonal (cells 0, 4, 8)
 *     ---+---+---       or the up diagonal (cells 6, 4, 2).
 *      3 | 4 | 5
 *     ---+---+---       The examples write a board row by row: "CH2 C45 CH8".
 *      6 | 7 | 8
 *
 * Write the eight functions that are not marked "Given", in any order. None of them may change
 * the board. Four restrictions apply:
 *   1. Call no library function, not even printf.
 *   2. Declare no new variable, local or global. A helper function of your own is fine if it has
 *      nothing but parameters. To return a struct without a variable: return (Outcome){true, 'H'};
 *   3. Rename no function.
 *   4. Keep the behaviour of the given functions.
 *
 * Grade it: make grade ONLY=rules        Play it: make run ONLY=rules
 */
#include "rules.h"

/* Given. True if the cell holds a digit, which means that it is free. */
bool isNumeric(char board[3][3], int row, int column) {
    return board[row][column] >= '0' && board[row][column] <= '8';
}

/* Given. True if a player has taken the cell. */
bool occupied(char board[3][3], int row, int column) {
    return !isNumeric(board, row, column);
}

/* Given. Writes player into the cell. */
void update(char board[3][3], char player, int row, int column) {
    board[row][column] = player;
}

/* Given. The computer's move: the first free cell in reading order, or {-1, -1} if none is. */
Cell play(char board[3][3]) {
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            if (!occupied(board, row, column)) {
                return (Cell){row, column};
            }
        }
    }
    return (Cell){-1, -1};
}

/* Returns {true, mark} if the three cells all hold the same mark, and {false, 'X'} otherwise.
 *
 * Example, on "CH2 C45 CH8":
 *     winningSequence(board, 0, 0, 1, 0, 2, 0) is {true, 'C'}     the left column
 *     winningSequence(board, 0, 0, 0, 1, 0, 2) is {false, 'X'}    the top row
 */
Outcome winningSequence(char board[3][3], int row1, int column1, int row2, int column2, int row3,
                        int column3) {
    // BEGIN SOLUTION, stub: return (Outcome){false, '?'};
    /* Free cells hold different digits, so three equal cells are always one player's. */
    if (board[row1][column1] == board[row2][column2] &&
        board[row2][column2] == board[row3][column3]) {
        return (Outcome){true, board[row1][column1]};
    }
    return (Outcome){false, 'X'};
    // END SOLUTION
}

// BEGIN SOLUTION
/* True if mark is one of the three marks after it. */
static bool isAmong(char mark, char first, char second, char third) {
    return mark == first || mark == second || mark == third;
}

/* True if both players appear among the three marks, so that neither can fill the line. */
static bool isBlocked(char first, char second, char third) {
    return isAmong('H', first, second, third) && isAmong('C', first, second, third);
}

// END SOLUTION
/* Returns true if somebody could still fill the three cells: at least one of them is free, and
 * they do not hold both an 'H' and a 'C'.
 *
 * Examples of three cells:
 *     "012" true     "C12" true     "H1H" true     "CH2" false     "CCC" false (none is free)
 */
bool undecidedSequence(char board[3][3], int row1, int column1, int row2, int column2, int row3,
                       int column3) {
    // BEGIN SOLUTION, stub: return false;
    if (occupied(board, row1, column1) && occupied(board, row2, column2) &&
        occupied(board, row3, column3)) {
        return false;
    }
    return !isBlocked(board[row1][column1], board[row2][column2], board[row3][column3]);
    // END SOLUTION
}

/* Given. The outcome of the first row that is won, or {false, 'X'} if none is. */
Outcome someRowWon(char board[3][3]) {
    for (int row = 0; row < 3; row++) {
        Outcome outcome = winningSequence(board, row, 0, row, 1, row, 2);
        if (outcome.won) {
            return outcome;
        }
    }
    return (Outcome){false, 'X'};
}

/* Returns {true, mark} for the first column that one mark fills, or {false, 'X'} if none is won.
 * The two variables declared below are the only ones that you may use. Keep their names.
 *
 * Examples: "CH2 C45 CH8" gives {true, 'C'}, and "CCC HH5 678" gives {false, 'X'}.
 */
Outcome someColumnWon(char board[3][3]) {
    int column;
    Outcome outcome;
    // BEGIN SOLUTION, stub: return (Outcome){false, '?'};
    for (column = 0; column < 3; column++) {
        outcome = winningSequence(board, 0, column, 1, column, 2, column);
        if (outcome.won) {
            return outcome;
        }
    }
    return (Outcome){false, 'X'};
    // END SOLUTION
}

/* Returns {true, mark} if one mark fills cells 0, 4 and 8, and {false, 'X'} otherwise.
 *
 * Examples: "CHH 3C5 67C" gives {true, 'C'}, and "CCH 3H5 H7C" gives {false, 'X'}.
 */
Outcome downDiagonalWon(char board[3][3]) {
    // BEGIN SOLUTION, stub: return (Outcome){false, '?'};
    return winningSequence(board, 0, 0, 1, 1, 2, 2);
    // END SOLUTION
}

/* Returns {true, mark} if one mark fills cells 6, 4 and 2, and {false, 'X'} otherwise.
 *
 * Examples: "CCH 3H5 H7C" gives {true, 'H'}, and "CHH 3C5 67C" gives {false, 'X'}.
 */
Outcome upDiagonalWon(char board[3][3]) {
    // BEGIN SOLUTION, stub: return (Outcome){false, '?'};
    return winningSequence(board, 2, 0, 1, 1, 0, 2);
    // END SOLUTION
}

/* Given. True if some row is undecided. */
bool someRowUndecided(char board[3][3]) {
    for (int row = 0; row < 3; row++) {
        if (undecidedSequence(board, row, 0, row, 1, row, 2)) {
            return true;
        }
    }
    return false;
}

/* Returns true if some column is undecided, in the sense of undecidedSequence.
 * The variable declared below is the only one that you may use. Keep its name.
 *
 * Examples: "CC2 HH5 678" gives true (the right column), and "CHC HCH 678" gives false.
 */
bool someColumnUndecided(char board[3][3]) {
    int column;
    // BEGIN SOLUTION, stub: return false;
    for (column = 0; column < 3; column++) {
        if (undecidedSequence(board, 0, column, 1, column, 2, column)) {
            return true;
        }
    }
    return false;
    // END SOLUTION
}

/* Given. True if cells 6, 4 and 2 are undecided. */
bool upDiagonalUndecided(char board[3][3]) {
    return undecidedSequence(board, 2, 0, 1, 1, 0, 2);
}

/* Returns true if cells 0, 4 and 8 are undecided, in the sense of undecidedSequence.
 *
 * Examples: "CH2 345 678" gives true, and "C12 3H5 678" gives false.
 */
bool downDiagonalUndecided(char board[3][3]) {
    // BEGIN SOLUTION, stub: return false;
    return undecidedSequence(board, 0, 0, 1, 1, 2, 2);
    // END SOLUTION
}

/* Returns true if any of the eight lines is undecided, even if another line is already won.
 *
 * Examples: "CCC HH5 678" gives true (the middle row is open), and "CHC CHH HC8" gives false:
 * cell 8 is free, but every line through it holds both players.
 */
bool gameUndecided(char board[3][3]) {
    // BEGIN SOLUTION, stub: return false;
    return someRowUndecided(board) || someColumnUndecided(board) || downDiagonalUndecided(board) ||
           upDiagonalUndecided(board);
    // END SOLUTION
}

/* Given. The outcome of the first won line: rows, columns, down diagonal, up diagonal. */
Outcome gameWon(char board[3][3]) {
    Outcome outcome = someRowWon(board);
    if (!outcome.won) {
        outcome = someColumnWon(board);
    }
    if (!outcome.won) {
        outcome = downDiagonalWon(board);
    }
    if (!outcome.won) {
        outcome = upDiagonalWon(board);
    }
    return outcome;
}

/* Given. Whether the game is won, still undecided, or a draw. */
Status status(char board[3][3]) {
    Outcome outcome = gameWon(board);
    if (outcome.won) {
        return (Status){.won = true, .winner = outcome.winner};
    }
    if (gameUndecided(board)) {
        return (Status){.undecided = true, .winner = 'X'};
    }
    return (Status){.draw = true, .winner = 'X'};
}
