/* The cases of base3: the four conversions on every board, and the rules on every board that a game
 * can reach. The reference itself plays the games, so the cases follow any change to its rules. */
#include "base3.h"
#include "cases.h"

#include <stdbool.h>

enum { CELLS = 9, BOARDS = 19683 };

static bool is_reachable[BOARDS];

/* Marks this board, and each one that can follow it. */
static void play_on(unsigned short us) {
    if (is_reachable[us]) {
        return;
    }
    is_reachable[us] = true;
    if (winner(us) != ' ') {
        return;
    }
    for (int pos = 0; pos < CELLS; pos++) {
        unsigned short after = next(us, (char)pos);
        if (after != 0) {
            play_on(after);
        }
    }
}

static void try_conversions(char b3[10]) {
    char digits[10];
    char picture[60];
    CASE(b3tous(b3));
    CASE(b3fromus(digits, b3tous(b3)));
    CASE(boardfromb3(picture, b3));
    CASE(boardtob3(digits, picture));
}

static void try_rules(char b3[10]) {
    unsigned short us = b3tous(b3);
    CASE(get_move(b3));
    CASE(get_turn(b3));
    CASE(winner(us));
    if (winner(us) == ' ') {
        for (int pos = 0; pos < CELLS; pos++) {
            CASE(next(us, (char)pos));
        }
    }
}

void make_cases(void) {
    play_on(0);

    /* Counting in base 3 gives every way to fill the cells. */
    for (int count = 0; count < BOARDS; count++) {
        char marks[10] = "";
        char b3[10] = "";
        int rest = count;
        for (int cell = 0; cell < CELLS; cell++) {
            marks[cell] = ".XO"[rest % 3];
            b3[cell] = "021"[rest % 3];
            rest /= 3;
        }

        ON_BOARD(marks);
        try_conversions(b3);
        if (is_reachable[b3tous(b3)]) {
            try_rules(b3);
        }
    }
}
