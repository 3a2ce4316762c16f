/* Estimates how often x wins when both sides play at random, and compares the estimate with the
 * exact chance. Arguments, both optional: the number of games, and a seed for rand(). */
#include "board.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* The exact chance that x wins from here: the average over every move that mark could make. */
static double exact_chance(TTTBoard board, char mark) {
    if (ttt_win_for(&board, 'x')) {
        return 1.0;
    }
    if (ttt_win_for(&board, 'o')) {
        return 0.0;
    }
    double sum = 0.0;
    int moves = 0;
    for (int cell = 0; cell < 9; cell++) {
        if (board.cells[cell / 3][cell % 3] == ' ') {
            TTTBoard after = board;
            after.cells[cell / 3][cell % 3] = mark;
            sum += exact_chance(after, mark == 'x' ? 'o' : 'x');
            moves++;
        }
    }
    return moves == 0 ? 0.0 : sum / moves;
}

/* Reads a whole number from 0 to INT_MAX. Returns -1 if the text is anything else. */
static long parse_number(const char *text) {
    char *end;
    long number = strtol(text, &end, 10);
    return end != text && *end == '\0' && number >= 0 && number <= INT_MAX ? number : -1;
}

int main(int argc, char *argv[]) {
    long games = argc > 1 ? parse_number(argv[1]) : 10000;
    long seed = argc > 2 ? parse_number(argv[2]) : (long)time(NULL);
    if (argc > 3 || games < 1 || seed < 0) {
        fprintf(stderr, "Give the number of games (1 or more), and then a seed if you like.\n");
        return 2;
    }

    srand((unsigned)seed);
    double share = ttt_x_win_rate((int)games);
    /* 95% of such estimates fall within 1.96 standard errors of the truth. */
    double margin = 1.96 * sqrt(share * (1 - share) / (double)games);
    TTTBoard empty = {{{' ', ' ', ' '}, {' ', ' ', ' '}, {' ', ' ', ' '}}};

    printf("x won %.4f of %ld random games (95%% interval %.4f to %.4f)\n", share, games,
           fmax(0, share - margin), fmin(1, share + margin));
    printf("exact %.4f\n", exact_chance(empty, 'x'));
    return 0;
}
