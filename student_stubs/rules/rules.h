/* The rules of a console game of tic-tac-toe. Each function is described in rules.c. */
#ifndef RULES_H
#define RULES_H

#include <stdbool.h>

typedef struct {
    bool won;
    char winner; /* 'H' or 'C'; 'X' when nobody has won */
} Outcome;

/* Exactly one of draw, won and undecided is true. */
typedef struct {
    bool draw;
    bool won;
    bool undecided;
    char winner; /* 'H' or 'C'; 'X' when nobody has won */
} Status;

typedef struct {
    int row;
    int column;
} Cell;

bool isNumeric(char board[3][3], int row, int column);
bool occupied(char board[3][3], int row, int column);
void update(char board[3][3], char player, int row, int column);
Cell play(char board[3][3]);
Outcome winningSequence(char board[3][3], int row1, int column1, int row2, int column2, int row3,
                        int column3);
bool undecidedSequence(char board[3][3], int row1, int column1, int row2, int column2, int row3,
                       int column3);
Outcome someRowWon(char board[3][3]);
Outcome someColumnWon(char board[3][3]);
Outcome downDiagonalWon(char board[3][3]);
Outcome upDiagonalWon(char board[3][3]);
bool someRowUndecided(char board[3][3]);
bool someColumnUndecided(char board[3][3]);
bool upDiagonalUndecided(char board[3][3]);
bool downDiagonalUndecided(char board[3][3]);
bool gameUndecided(char board[3][3]);
Outcome gameWon(char board[3][3]);
Status status(char board[3][3]);

#endif
