/* A tic-tac-toe board as a base-3 number. Each function is described in base3.c. */
#ifndef BASE3_H
#define BASE3_H

unsigned short b3tous(char b3[10]);
void b3fromus(char b3[10], unsigned short us);
void boardtob3(char b3[10], char board[60]);
void boardfromb3(char board[60], char b3[10]);
char get_move(char b3[10]);
char get_turn(char b3[10]);
char winner(unsigned short us);
unsigned short next(unsigned short us, char pos);

#endif
