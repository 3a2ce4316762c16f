/* Perfect play at tic-tac-toe. Each function is described in perfect.c. */
#ifndef PERFECT_H
#define PERFECT_H

#include <stdbool.h>

bool has_line(const char *board, char player);
int game_value(const char *board, char player);
int best_move(const char *board, char player);

#endif
