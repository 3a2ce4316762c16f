/* Right, and written differently from the reference. */
#include "connect4.h"

int drop(char board[ROWS][COLUMNS], int column, char player) {
    for (int row = ROWS - 1; row >= 0; row--) {
        if (board[row][column] == '.') {
            board[row][column] = player;
            return row;
        }
    }
    return -1;
}

bool four_from(char board[ROWS][COLUMNS], int row, int column, int down, int right) {
    char player = board[row][column];
    int length = 0;
    while (row >= 0 && row < ROWS && column >= 0 && column < COLUMNS &&
           board[row][column] == player) {
        length++;
        row += down;
        column += right;
    }
    return player != '.' && length >= 4;
}

char four_winner(char board[ROWS][COLUMNS]) {
    for (int cell = 0; cell < ROWS * COLUMNS; cell++) {
        int row = cell / COLUMNS;
        int column = cell % COLUMNS;
        bool wins = four_from(board, row, column, 1, 0);
        for (int down = -1; down <= 1; down++) {
            wins = wins || four_from(board, row, column, down, 1);
        }
        if (wins) {
            return board[row][column];
        }
    }
    return '.';
}
