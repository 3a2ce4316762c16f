/* The cases of board. The line checks run on every board, and the other functions on every board
 * that a game can reach. checks.c judges those that have no single right answer. */
#include "board.h"
#include "cases.h"

#include <stddef.h>

enum { CELLS = 9, BOARDS = 19683 };

/* A board's number has a base-3 digit for each cell: 0 if it is free, 1 for x and 2 for o. */
static const char MARKS[] = ".xo";
static const int WEIGHT[CELLS] = {1, 3, 9, 27, 81, 243, 729, 2187, 6561};

static bool is_reachable[BOARDS];

/* Makes that the board of the cases that follow, and returns it. */
static TTTBoard use_board(const char *marks) {
    ON_BOARD(marks);
    TTTBoard board;
    for (int cell = 0; cell < CELLS; cell++) {
        board.cells[cell / 3][cell % 3] = ' ';
        if (marks[cell] != '.') {
            ttt_set(&board, cell / 3, cell % 3, marks[cell]);
        }
    }
    return board;
}

static TTTBoard use_board_number(int number) {
    char marks[CELLS + 1] = "";
    for (int cell = 0; cell < CELLS; cell++) {
        marks[cell] = MARKS[number / WEIGHT[cell] % 3];
    }
    return use_board(marks);
}

static int pieces_on(int number) {
    int pieces = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        pieces += number / WEIGHT[cell] % 3 != 0;
    }
    return pieces;
}

/* Marks this board, and each one that can follow it. `player` is the digit of the one to move. */
static void play_on(int number, int player) {
    if (is_reachable[number]) {
        return;
    }
    is_reachable[number] = true;
    TTTBoard board = use_board_number(number);
    if (ttt_win_for(&board, 'x') || ttt_win_for(&board, 'o')) {
        return;
    }
    for (int cell = 0; cell < CELLS; cell++) {
        if (!ttt_occupied(&board, cell / 3, cell % 3)) {
            play_on(number + player * WEIGHT[cell], 3 - player);
        }
    }
}

static void try_lines(const TTTBoard *board, char mark) {
    for (int line = 0; line < 3; line++) {
        CASE(ttt_row_full(board, line, mark));
        CASE(ttt_column_full(board, line, mark));
    }
    CASE(ttt_diagonal_full(board, mark));
    CASE(ttt_win_for(board, mark));
}

static void try_moves(const TTTBoard *board, char mark) {
    for (int cell = 0; cell < CELLS; cell++) {
        TTTBoard copy = *board;
        CASE(ttt_set(&copy, cell / 3, cell % 3, mark));
    }
    TTTBoard copy = *board;
    CASE(ttt_random_move(&copy, mark));
}

static void try_position(const TTTBoard *board) {
    CASE(ttt_display(board));
    for (int cell = 0; cell < CELLS; cell++) {
        CASE(ttt_occupied(board, cell / 3, cell % 3));
    }
    try_moves(board, 'x');
    try_moves(board, 'o');

    TTTBoard *on_heap = ttt_new();
    *on_heap = *board;
    CASE(ttt_free(on_heap));
}

static void repeat_move(int times, const char *marks, char mark) {
    TTTBoard board = use_board(marks);
    REPEAT(times, ttt_random_move(&board, mark));
}

static void try_chance(void) {
    /* The taken cells lie together, where "the first free cell after a random one" is most unfair.
     */
    repeat_move(8000, ".........", 'x');
    repeat_move(1000, "xoxo.....", 'x');
    repeat_move(1500, "xoxxoo.xo", 'x');
    repeat_move(1500, "x........", 'o');
    repeat_move(1000, "....oxxox", 'o');
    repeat_move(500, "xox.o.oxx", 'o');

    ON_BOARD(NULL);
    REPEAT(6000, ttt_random_game());
    REPEAT(300, ttt_x_win_rate(1));
    REPEAT(20, ttt_x_win_rate(7));
    REPEAT(120, ttt_x_win_rate(10));
    REPEAT(14, ttt_x_win_rate(100));
    REPEAT(1, ttt_x_win_rate(1234));
}

void make_cases(void) {
    play_on(0, 1); /* x moves first */

    /* The emptiest boards go first, since they make the clearest feedback. */
    for (int pieces = 0; pieces <= CELLS; pieces++) {
        for (int number = 0; number < BOARDS; number++) {
            if (pieces_on(number) != pieces) {
                continue;
            }
            TTTBoard board = use_board_number(number);
            try_lines(&board, 'x');
            try_lines(&board, 'o');
            if (is_reachable[number]) {
                try_position(&board);
            }
        }
    }

    ON_BOARD(NULL);
    REPEAT(20, ttt_new());
    CASE(ttt_free(NULL));
    try_chance();
}
