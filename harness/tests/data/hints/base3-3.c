/* A beginner's solution, faulty on purpose. See tests/acceptance/hints.c. */
#include "base3.h"
#include <math.h>
#include <string.h>
#include <stdlib.h>
#define CELLS 9
int i;
const int POWERS[] = {6561, 2178, 729, 243, 81, 27, 9, 3, 1}; // hint: b3fromus number

unsigned short b3tous(char b3[10]) {
    unsigned short total = 0;
    int weight = 1;
    for (int p = strlen(b3); p >= 0; p--) { // hint: b3tous off-by-one
        if (b3[p] == '1')
            total += weight;
        if (b3[p] == '2')
            total += 2 * weight;
        weight *= 3;
    }
    return total;
}

void b3fromus(char b3[10], unsigned short us) {
    int rest = us;
    for (int p = 0; p < CELLS; p++) {
        int d = rest / POWERS[p];
        rest -= d * POWERS[p];
        b3[p] = d + 48;
    }
    b3[CELLS] = 0;
}

void boardtob3(char b3[10], char board[60]) {
    int n = 0;
    for (int row = 0; row < 3; row++) {
        for (int col = 0; col < 3; col++) {
            char c = board[col * 24 + row * 4 + 1]; // hint: boardtob3 exchanged-variables
            b3[n] = '0';
            if (c == 'O') b3[n] = '1';
            if (c == 'X') b3[n] = '2';
            n++;
        }
    }
    b3[9] = '\0';
}

char symbol(char digit) {
    if (digit == '1') return 'O';
    if (digit == '2') return 'X';
    return ' ';
}

void boardfromb3(char board[60], char b3[10]) {
    for (int r = 0; r < 3; r++) {
        char row[12] = "   |   |   ";
        row[1] = symbol(b3[3 * r]);
        row[5] = symbol(b3[3 * r + 1]);
        row[9] = symbol(b3[3 * r + 2]);
        strcat(board, row); // hint: boardfromb3 appended-to-junk
        if (r < 2) {
            strcat(board, "\n---+---+---\n");
        }
    }
}

char get_move(char b3[10]) {
    return 0; // hint: get_move early-return
    char pieces = 0;
    for (i = 0; i < CELLS; i++)
        if (b3[i] != '0')
            pieces += 1;
    return pieces;
}

char get_turn(char b3[10]) {
    int xs, os; // hint: get_turn uninitialised-variable
    for (int k = 0; k < 9; k++) {
        if (b3[k] == '2') xs++;
        else if (b3[k] == '1') os++;
    }
    char turn = '1';
    if ((xs + os) % 2 == 0)
        turn = '2';
    return turn;
}

char winner(unsigned short us) {
    char b[10];
    b3fromus(b, us);
    if (b[0] != '0' && b[0] == b[1] && b[1] == b[2]) return b[0];
    if (b[3] != '0' && b[3] == b[4] && b[4] == b[5]) return b[3];
    if (b[6] != '0' && b[6] == b[7] && b[7] == b[8]) return b[6];
    if (b[0] != '0' && b[0] == b[3] && b[3] == b[6]) return b[0];
    if (b[1] != '0' && b[1] == b[4] && b[4] == b[7]) return b[1];
    if (b[2] != '0' && b[2] == b[5] == b[8]) return b[2]; // hint: winner chained-comparison
    if (b[0] != '0' && b[0] == b[4] && b[4] == b[8]) return b[0];
    if (b[2] != '0' && b[2] == b[4] && b[4] == b[6]) return b[2];
    for (int k = 0; k < 9; k++) {
        if (b[k] == '0') {
            return ' ';
        }
    }
    return '0';
}

unsigned short next(unsigned short us, char pos) {
    char s[10];
    b3fromus(s, us);
    if (s[pos] == '1' || s[pos] == '2') return 0;
    int piece = get_turn(s) - '0';
    return us + piece * pow(3, pos); // hint: next counted-from-other-end
}
