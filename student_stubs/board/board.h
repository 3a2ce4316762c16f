/* A tic-tac-toe board type, and random play. Each function is described in board.c. */
#ifndef BOARD_H
#define BOARD_H

#include <stdbool.h>

typedef struct {
    char cells[3][3]; /* cells[row][column] is 'x', 'o' or ' ' */
} TTTBoard;

TTTBoard *ttt_new(void);
void ttt_free(TTTBoard *board);
void ttt_display(const TTTBoard *board);
void ttt_set(TTTBoard *board, int row, int column, char mark);
bool ttt_occupied(const TTTBoard *board, int row, int column);
bool ttt_row_full(const TTTBoard *board, int row, char mark);
bool ttt_column_full(const TTTBoard *board, int column, char mark);
bool ttt_diagonal_full(const TTTBoard *board, char mark);
bool ttt_win_for(const TTTBoard *board, char mark);
void ttt_random_move(TTTBoard *board, char mark);
char ttt_random_game(void);
double ttt_x_win_rate(int games);

#endif
