/* Tic-tac-toe for two players. Each function is described in tictactoe.c. */
#ifndef TICTACTOE_H
#define TICTACTOE_H

#include <stdbool.h>

enum { CELLS = 9, NO_MOVE = -1 };

void show(const char board[CELLS]);
bool has_won(const char board[CELLS], char player);
int ask_move(const char board[CELLS], char player);

#endif
