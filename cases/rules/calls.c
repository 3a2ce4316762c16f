/* The cases of rules: every function on every board that a game can reach, and then every game. The
 * reference itself says which moves are open and when a game is won. */
#include "cases.h"
#include "rules.h"

#include <stdio.h>
#include <string.h>

enum { CELLS = 9, BOARDS = 19683 };

/* A board's number has a base-3 digit for each cell: 0 if it is free, 1 for C and 2 for H. */
static const char MARKS[] = ".CH";
static const int WEIGHT[CELLS] = {1, 3, 9, 27, 81, 243, 729, 2187, 6561};

static bool is_reachable[BOARDS];

static void fill(char board[3][3], char marks[CELLS], int number) {
    for (int cell = 0; cell < CELLS; cell++) {
        marks[cell] = MARKS[number / WEIGHT[cell] % 3];
        board[cell / 3][cell % 3] = (char)('0' + cell);
        if (marks[cell] != '.') {
            update(board, marks[cell], cell / 3, cell % 3);
        }
    }
}

/* Marks this board, and each one that can follow it. `player` is the digit of the one to move. */
static void play_on(int number, int player) {
    if (is_reachable[number]) {
        return;
    }
    is_reachable[number] = true;
    char board[3][3];
    char marks[CELLS];
    fill(board, marks, number);
    if (gameWon(board).won) {
        return;
    }
    for (int cell = 0; cell < CELLS; cell++) {
        if (!occupied(board, cell / 3, cell % 3)) {
            play_on(number + player * WEIGHT[cell], 3 - player);
        }
    }
}

static void try_cells(char board[3][3]) {
    for (int cell = 0; cell < CELLS; cell++) {
        int row = cell / 3;
        int column = cell % 3;
        CASE(isNumeric(board, row, column));
        CASE(occupied(board, row, column));

        /* The players take turns here. Both on every cell would only make the table larger. */
        char copy[3][3];
        memcpy(copy, board, sizeof copy);
        CASE(update(copy, "CH"[cell % 2], row, column));
    }
}

static void try_cells_in_order(char board[3][3], int first, int second, int third) {
    CASE(
        winningSequence(board, first / 3, first % 3, second / 3, second % 3, third / 3, third % 3));
    CASE(undecidedSequence(board, first / 3, first % 3, second / 3, second % 3, third / 3,
                           third % 3));
}

/* A solution may name a line from either end, and a handout's stand-in must answer both. */
static void try_line(char board[3][3], int first, int second, int third) {
    try_cells_in_order(board, first, second, third);
    try_cells_in_order(board, third, second, first);
}

static void try_lines(char board[3][3]) {
    for (int row = 0; row < 3; row++) {
        try_line(board, 3 * row, 3 * row + 1, 3 * row + 2);
    }
    for (int column = 0; column < 3; column++) {
        try_line(board, column, column + 3, column + 6);
    }
    try_line(board, 0, 4, 8);
    try_line(board, 6, 4, 2);
}

static void try_whole_board(char board[3][3]) {
    CASE(play(board));
    CASE(someRowWon(board));
    CASE(someColumnWon(board));
    CASE(downDiagonalWon(board));
    CASE(upDiagonalWon(board));
    CASE(someRowUndecided(board));
    CASE(someColumnUndecided(board));
    CASE(upDiagonalUndecided(board));
    CASE(downDiagonalUndecided(board));
    CASE(gameUndecided(board));
    CASE(gameWon(board));
    CASE(status(board));
}

/* Runs each game that can follow what the human has typed so far. The computer is to move. */
static void play_games(char before[3][3], const char *typed) {
    char board[3][3];
    memcpy(board, before, sizeof board);
    if (status(board).undecided) {
        Cell move = play(board);
        update(board, 'C', move.row, move.column);
    }
    if (!status(board).undecided) {
        ON_INPUT(typed);
        RUN();
        return;
    }
    for (int cell = 0; cell < CELLS; cell++) {
        if (!occupied(board, cell / 3, cell % 3)) {
            char next[3][3];
            memcpy(next, board, sizeof next);
            update(next, 'H', cell / 3, cell % 3);
            char longer[2 * CELLS + 1];
            snprintf(longer, sizeof longer, "%s%c\n", typed, '0' + cell);
            play_games(next, longer);
        }
    }
}

static void play_with_invalid_input(void) {
    static const char *const INPUTS[] = {
        "0\n3\n4\n",     /* a cell of the computer's */
        "3\n3\n4\n",     /* one of the human's own */
        "9\n3\n-1\n4\n", /* no such cell */
        "x\n3\n\n4\n",   /* no number */
        "34\n3\n 4 \n",  /* two cells, and spaces */
        "3\n",           /* the input ends before the game */
    };
    for (size_t i = 0; i < sizeof INPUTS / sizeof INPUTS[0]; i++) {
        ON_INPUT(INPUTS[i]);
        RUN();
    }
}

void make_cases(void) {
    play_on(0, 1); /* the computer moves first */

    for (int number = 0; number < BOARDS; number++) {
        if (!is_reachable[number]) {
            continue;
        }
        char board[3][3];
        char marks[CELLS + 1] = "";
        fill(board, marks, number);

        ON_BOARD(marks);
        try_cells(board);
        try_lines(board);
        try_whole_board(board);
    }

    ON_BOARD(NULL);
    char empty[3][3];
    char marks[CELLS];
    fill(empty, marks, 0);
    play_games(empty, "");
    play_with_invalid_input();
}
