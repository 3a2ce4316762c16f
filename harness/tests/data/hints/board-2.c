/* A beginner's solution, faulty on purpose. See tests/acceptance/hints.c. */
#include "board.h"
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

TTTBoard *ttt_new(void) {
    TTTBoard *board = malloc(sizeof(TTTBoard));
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            board->cells[i][j] = ' ';
        }
    }
    return board;
}

void ttt_free(TTTBoard *board) {
    free(board);
}

void ttt_display(const TTTBoard *board) {
    for (int r = 0; r < 3; r++) {
        for (int c = 0; c < 3; c++) {
            printf("%c|", board->cells[r][c]);
        }
        printf("\n");
    }
    printf("\n");
}

void ttt_set(TTTBoard *board, int row, int column, char mark) {
    board->cells[row][column] = mark;
}

bool ttt_occupied(const TTTBoard *board, int row, int column) {
    char c = board->cells[row][column];
    if (c == 'x' || c == 'o') {
        return true;
    }
    return false;
}

bool ttt_row_full(const TTTBoard *board, int row, char mark) {
    for (int c = 0; c < 3; c++) {
        if (board->cells[row][c] != mark) {
            return false;
        }
    }
    return true;
}

bool ttt_column_full(const TTTBoard *board, int column, char mark) {
    int count = 0;
    for (int k = 0; k < 3; k++) {
        if (board->cells[k][column] == mark) count++;
    }
    return count == 3;
}

bool ttt_diagonal_full(const TTTBoard *board, char mark) {
    bool down = true, up = true;
    for (int d = 0; d < 3; d++) {
        if (board->cells[d][d] != mark) down = false;
        if (board->cells[d][2 - d] != mark) up = false;
    }
    return down || up;
}

bool ttt_win_for(const TTTBoard *board, char mark) {
    for (int n = 0; n < 3; n++) {
        if (ttt_row_full(board, n, mark)) return true;
        if (ttt_column_full(board, n, mark)) return true;
    }
    return ttt_diagonal_full(board, mark);
}

void ttt_random_move(TTTBoard *board, char mark) {
    int empty = 0;
    for (int q = 0; q < 9; q++) {
        if (!ttt_occupied(board, q / 3, q % 3)) empty++;
    }
    int row, column;
    do { // hint: ttt_random_move endless-loop
        row = rand() % 3;
        column = rand() % 3;
    } while (ttt_occupied(board, row, column));
    ttt_set(board, row, column, mark);
}

char ttt_random_game(void) {
    TTTBoard *game = ttt_new();
    char player = 'x';
    for (int turn = 0; turn < 9; turn++) {
        ttt_random_move(game, player);
        if (ttt_win_for(game, player)) {
            return player; // hint: ttt_random_game missing-free
        }
        if (player == 'x') player = 'o';
        else player = 'x';
    }
    ttt_free(game);
    return ' ';
}

double ttt_x_win_rate(int games) {
    static int wins = 0; // hint: ttt_x_win_rate static-variable
    for (int g = 0; g < games; g++) {
        if (ttt_random_game() == 'x') {
            wins++;
        }
    }
    return (double)wins / games;
}
