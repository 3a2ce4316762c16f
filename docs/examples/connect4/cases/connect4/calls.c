/* Connect Four has too many boards to try them all. These cases are each of the 69 lines on a board
 * of its own, from both ends, and the positions of 200 games of random moves. */
#include "cases.h"
#include "connect4.h"

#include <stdlib.h>
#include <string.h>

enum { GAMES = 200, CELLS = ROWS * COLUMNS, DIRECTIONS = 8 };

static const int DOWN[DIRECTIONS] = {0, 1, 1, -1, 0, -1, -1, 1};
static const int RIGHT[DIRECTIONS] = {1, 0, 1, 1, -1, 0, -1, -1};

/* POSIX fixes the numbers of lrand48, so every machine writes the same tables. */
static int random_below(int limit) {
    return (int)(lrand48() % limit);
}

static void on_board(char board[ROWS][COLUMNS]) {
    char cells[CELLS + 1] = "";
    memcpy(cells, board, CELLS);
    ON_BOARD(cells);
}

/* Lays as much of a line as fits on an empty board. Off the edge, it must not count as four. */
static void add_line(int row, int column, int direction) {
    char board[ROWS][COLUMNS];
    memset(board, '.', CELLS);
    for (int step = 0; step < 4; step++) {
        int r = row + step * DOWN[direction];
        int c = column + step * RIGHT[direction];
        if (r >= 0 && r < ROWS && c >= 0 && c < COLUMNS) {
            board[r][c] = "ry"[(row + column) % 2];
        }
    }
    on_board(board);
    CASE(four_from(board, row, column, DOWN[direction], RIGHT[direction]));
    CASE(four_winner(board));
}

static void add_game(void) {
    char board[ROWS][COLUMNS];
    memset(board, '.', CELLS);
    int pieces = 0;
    while (pieces < CELLS && four_winner(board) == '.') {
        int column = random_below(COLUMNS);
        int direction = random_below(DIRECTIONS);
        int row;
        on_board(board);
        CASE(row = drop(board, column, "ry"[pieces % 2]));
        if (row >= 0) {
            pieces++;
            on_board(board);
            CASE(four_from(board, row, column, DOWN[direction], RIGHT[direction]));
            CASE(four_winner(board));
        }
    }
}

void make_cases(void) {
    srand48(1);
    for (int cell = 0; cell < CELLS; cell++) {
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            add_line(cell / COLUMNS, cell % COLUMNS, direction);
        }
    }
    for (int game = 0; game < GAMES; game++) {
        add_game();
    }
}
