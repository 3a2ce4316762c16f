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

// BEGIN SOLUTION
#include <string.h>

enum { CELLS = 9, LINES = 8 };

/* Where each cell's mark stands in a picture. */
static const int PLACE[CELLS] = {1, 5, 9, 25, 29, 33, 49, 53, 57};

/* The cells of the three rows, the three columns and the two diagonals. */
static const int LINE[LINES][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                                   {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {6, 4, 2}};

// END SOLUTION
/* Returns the number that the nine digits of b3 stand for. b3[0] is the most significant digit.
 *
 * Example: "210000000" is 2 * 6561 + 1 * 2187 = 15309, and "000000012" is 1 * 3 + 2 = 5.
 */
unsigned short b3tous(char b3[10]) {
    // BEGIN SOLUTION, stub: return 0;
    int number = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        number = number * 3 + (b3[cell] - '0');
    }
    return (unsigned short)number;
    // END SOLUTION
}

/* Writes us into b3 as exactly nine base-3 digits, leading zeros included, and a closing '\0'.
 *
 * Example: 15309 gives "210000000", and 5 gives "000000012".
 */
void b3fromus(char b3[10], unsigned short us) {
    // BEGIN SOLUTION
    /* Dividing by 3 peels off the last digit first, so fill the string from its end. */
    for (int cell = CELLS - 1; cell >= 0; cell--) {
        b3[cell] = (char)('0' + us % 3);
        us /= 3;
    }
    b3[CELLS] = '\0';
    // END SOLUTION
}

/* Reads the picture in board, and writes its nine digits and a closing '\0' into b3.
 *
 * Example: " X | O |   \n---+---+---\n   |   |   \n---+---+---\n   |   |   " gives "210000000".
 */
void boardtob3(char b3[10], char board[60]) {
    // BEGIN SOLUTION
    for (int cell = 0; cell < CELLS; cell++) {
        switch (board[PLACE[cell]]) {
        case 'X': b3[cell] = '2'; break;
        case 'O': b3[cell] = '1'; break;
        default: b3[cell] = '0'; break;
        }
    }
    b3[CELLS] = '\0';
    // END SOLUTION
}

/* Writes the whole picture of b3 into board: marks, spaces, grid and the closing '\0'. The array
 * holds junk beforehand. The marks are the capital letters 'X' and 'O'.
 *
 * Example: "210000000" gives " X | O |   \n---+---+---\n   |   |   \n---+---+---\n   |   |   ".
 */
void boardfromb3(char board[60], char b3[10]) {
    // BEGIN SOLUTION
    static const char EMPTY_PICTURE[60] = "   |   |   \n"
                                          "---+---+---\n"
                                          "   |   |   \n"
                                          "---+---+---\n"
                                          "   |   |   ";
    static const char MARK_OF_DIGIT[3] = {' ', 'O', 'X'};

    memcpy(board, EMPTY_PICTURE, sizeof EMPTY_PICTURE);
    for (int cell = 0; cell < CELLS; cell++) {
        board[PLACE[cell]] = MARK_OF_DIGIT[b3[cell] - '0'];
    }
    // END SOLUTION
}

/* Returns how many pieces are on the board, as a number from 0 to 9 (not as a digit character).
 *
 * Example: "101120202" gives 6, not '6'.
 */
char get_move(char b3[10]) {
    // BEGIN SOLUTION, stub: return 0;
    char pieces = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        if (b3[cell] != '0') {
            pieces++;
        }
    }
    return pieces;
    // END SOLUTION
}

/* Returns whose turn it is, as a character: '2' (X) if the number of pieces is even, and '1' (O)
 * if it is odd. The same goes for a game that is over.
 *
 * Example: "101120202" has six pieces and gives '2'.
 */
char get_turn(char b3[10]) {
    // BEGIN SOLUTION, stub: return '?';
    return get_move(b3) % 2 == 0 ? '2' : '1';
    // END SOLUTION
}

/* Returns a character: '2' if X has three in a row, column or diagonal, '1' if O has, '0' if the
 * board is full and nobody has, and ' ' (a space) if the game goes on. The board is always one
 * that a real game can reach.
 *
 * Example: 7721 is "101120222", where X has the bottom row: '2'. 7715 is "101120202": ' '.
 */
char winner(unsigned short us) {
    // BEGIN SOLUTION, stub: return '?';
    char b3[10];
    b3fromus(b3, us);

    for (int line = 0; line < LINES; line++) {
        char mark = b3[LINE[line][0]];
        if (mark != '0' && mark == b3[LINE[line][1]] && mark == b3[LINE[line][2]]) {
            return mark;
        }
    }
    return get_move(b3) == CELLS ? '0' : ' ';
    // END SOLUTION
}

/* Returns the board after the player whose turn it is takes cell pos, or 0 if that cell is taken.
 * pos is a number from 0 to 8 (not a digit character). The game is never over beforehand.
 *
 * Example: 6723 is "100020000", with X to move. next(6723, 6) is "100020200", which is 6741,
 * and next(6723, 0) is 0.
 */
unsigned short next(unsigned short us, char pos) {
    // BEGIN SOLUTION, stub: return 0;
    const int last_board = 19682;
    int cell = (unsigned char)pos;
    if (cell >= CELLS || us > last_board) {
        return 0;
    }

    char b3[10];
    b3fromus(b3, us);
    if (b3[cell] != '0') {
        return 0;
    }
    b3[cell] = get_turn(b3);
    return b3tous(b3);
    // END SOLUTION
}
