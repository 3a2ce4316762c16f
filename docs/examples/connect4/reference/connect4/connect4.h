/* The win check of Connect Four. Each function is described in connect4.c. */
#ifndef CONNECT4_H
#define CONNECT4_H

#include <stdbool.h>

enum { ROWS = 6, COLUMNS = 7 };

int drop(char board[ROWS][COLUMNS], int column, char player);
bool four_from(char board[ROWS][COLUMNS], int row, int column, int down, int right);
char four_winner(char board[ROWS][COLUMNS]);

#endif
