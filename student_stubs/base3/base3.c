/* base3: a tic-tac-toe board as a number.
 *
 * The cells are numbered 0 to 8 in reading order, and X moves first. A board has three forms:
 *
 *      X | O |         board  a picture: five lines of 11 characters with a '\n' between them
 *     ---+---+---             (none at the end), so 59 characters and a closing '\0'
 *        |   |         b3     nine digits and a closing '\0', one digit a cell:
 *     ---+---+---             '0' is empty, '1' is O, '2' is X. Here "210000000"
 *        |   |         us     those digits read as a base-3 number, 0 to 19682. Here 15309
 *
 * Write the eight functions in any order. They may call each other, and helpers of your own.
 * A function changes no argument except the one that it is told to write.
 *
 * Grade it: make grade ONLY=base3        Try it: make run ONLY=base3 ARGS=15309
 */
#include "base3.h"

/* Returns the number that the nine digits of b3 stand for. b3[0] is the most significant digit.
 *
 * Example: "210000000" is 2 * 6561 + 1 * 2187 = 15309, and "000000012" is 1 * 3 + 2 = 5.
 */
unsigned short b3tous(char b3[10]) {
    /* TODO: replace the rest of this function with your code. (void) only hushes a warning. */
    (void)b3;
    return 0;
}

/* Writes us into b3 as exactly nine base-3 digits, leading zeros included, and a closing '\0'.
 *
 * Example: 15309 gives "210000000", and 5 gives "000000012".
 */
void b3fromus(char b3[10], unsigned short us) {
    /* TODO: replace the rest of this function with your code. (void) only hushes a warning. */
    (void)b3;
    (void)us;
}

/* Reads the picture in board, and writes its nine digits and a closing '\0' into b3.
 *
 * Example: " X | O |   \n---+---+---\n   |   |   \n---+---+---\n   |   |   " gives "210000000".
 */
void boardtob3(char b3[10], char board[60]) {
    /* TODO: replace the rest of this function with your code. (void) only hushes a warning. */
    (void)b3;
    (void)board;
}

/* Writes the whole picture of b3 into board: marks, spaces, grid and the closing '\0'. The array
 * holds junk beforehand. The marks are the capital letters 'X' and 'O'.
 *
 * Example: "210000000" gives " X | O |   \n---+---+---\n   |   |   \n---+---+---\n   |   |   ".
 */
void boardfromb3(char board[60], char b3[10]) {
    /* TODO: replace the rest of this function with your code. (void) only hushes a warning. */
    (void)board;
    (void)b3;
}

/* Returns how many pieces are on the board, as a number from 0 to 9 (not as a digit character).
 *
 * Example: "101120202" gives 6, not '6'.
 */
char get_move(char b3[10]) {
    /* TODO: replace the rest of this function with your code. (void) only hushes a warning. */
    (void)b3;
    return 0;
}

/* Returns whose turn it is, as a character: '2' (X) if the number of pieces is even, and '1' (O)
 * if it is odd. The same goes for a game that is over.
 *
 * Example: "101120202" has six pieces and gives '2'.
 */
char get_turn(char b3[10]) {
    /* TODO: replace the rest of this function with your code. (void) only hushes a warning. */
    (void)b3;
    return '?';
}

/* Returns a character: '2' if X has three in a row, column or diagonal, '1' if O has, '0' if the
 * board is full and nobody has, and ' ' (a space) if the game goes on. The board is always one
 * that a real game can reach.
 *
 * Example: 7721 is "101120222", where X has the bottom row: '2'. 7715 is "101120202": ' '.
 */
char winner(unsigned short us) {
    /* TODO: replace the rest of this function with your code. (void) only hushes a warning. */
    (void)us;
    return '?';
}

/* Returns the board after the player whose turn it is takes cell pos, or 0 if that cell is taken.
 * pos is a number from 0 to 8 (not a digit character). The game is never over beforehand.
 *
 * Example: 6723 is "100020000", with X to move. next(6723, 6) is "100020200", which is 6741,
 * and next(6723, 0) is 0.
 */
unsigned short next(unsigned short us, char pos) {
    /* TODO: replace the rest of this function with your code. (void) only hushes a warning. */
    (void)us;
    (void)pos;
    return 0;
}
