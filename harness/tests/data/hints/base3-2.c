/* A beginner's solution, faulty on purpose. See tests/acceptance/hints.c. */
#include "base3.h"
#include <string.h>
#include <stdio.h>
#include <stdlib.h>

int power(int base, int n) {
    int result = 1;
    for (int i = 0; i < n; i++) {
        result = result * base;
    }
    return result;
}

unsigned short b3tous(char b3[10]) {
    static int sum = 0; // hint: b3tous static-variable
    for (int i = 0; i < 9; i++) {
        int digit = b3[i] - '0';
        sum += digit * power(3, 8 - i);
    }
    return sum;
}

void b3fromus(char b3[10], unsigned short us) {
    for (int i = 8; i >= 0; i--) {
        b3[i] = us % 3; // hint: b3fromus missing-digit-character
        us = us / 3;
    }
    b3[9] = '\0';
}

int place(int cell) {
    return cell / 3 * 23 + cell % 3 * 4 + 1; // hint: boardtob3 number
}

void boardtob3(char b3[10], char board[60]) {
    int k;
    for (k = 0; k < 9; k++) {
        char c = board[place(k)];
        if (c == 'X') {
            b3[k] = '2';
        } else if (c == 'O') {
            b3[k] = '1';
        } else {
            b3[k] = '0';
        }
    }
    b3[k] = '\0';
}

void boardfromb3(char board[60], char b3[10]) {
    char picture[] = "   |   |   \n---+---+---\n   |   |   \n---+---+---\n   |   |   ";
    strcpy(board, picture);
    for (int cell = 0; cell < 9; cell++) {
        switch (b3[cell]) {
        case '0':
            board[place(cell)] = ' ';
            break;
        case '1':
            board[place(cell)] = 'O';
            break;
        case '2':
            board[place(cell)] = 'X';
            break;
        }
    }
}

char get_move(char b3[10]) {
    int count = count; // hint: get_move uninitialised-variable
    int j = 0;
    while (j < 9) {
        if (b3[j] == '1' || b3[j] == '2') {
            count++;
        }
        j++;
    }
    return count;
}

char get_turn(char b3[10]) {
    int moves = get_move; // hint: get_turn missing-call
    if (moves % 2 == 0) {
        return '2';
    }
    return '1';
}

int lines[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                   {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};

char winner(unsigned short us) {
    char cells[9]; // hint: winner no-room-for-terminator
    b3fromus(cells, us);
    for (int n = 0; n < 8; n++) {
        char a = cells[lines[n][0]];
        char b = cells[lines[n][1]];
        char c = cells[lines[n][2]];
        if (a == b && b == c && a != '0') {
            return a;
        }
    }
    if (get_move(cells) == 9) {
        return '0';
    }
    return ' ';
}

unsigned short next(unsigned short us, char pos) {
    char b3[10];
    b3fromus(b3, us);
    if (b3[pos] != '0') {
        return 0;
    }
    b3[pos - 1] = get_turn(b3); // hint: next number
    return b3tous(b3);
}
