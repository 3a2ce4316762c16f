/* Walks through every board that a game can reach. This file stays out of the handout, so it may
 * use the reference to find all the best moves. */
#include "cases.h"
#include "perfect.h"

#include <string.h>

enum { CELLS = 9, ALL_BOARDS = 19683 };

static bool is_first_visit(const char *board) {
    static bool visited[ALL_BOARDS];
    int number = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        number = 3 * number + (board[cell] == 'x') + 2 * (board[cell] == 'o');
    }
    bool is_first = !visited[number];
    visited[number] = true;
    return is_first;
}

static void add_best_moves(char *board, char player, char opponent) {
    int best = game_value(board, player);
    CASE(best_move(board, player));
    for (int cell = 0; cell < CELLS; cell++) {
        if (board[cell] == '.') {
            board[cell] = player;
            if (-game_value(board, opponent) == best) {
                ALSO_ACCEPT(cell);
            }
            board[cell] = '.';
        }
    }
}

static void visit(char *board, char player, char opponent) {
    if (!is_first_visit(board)) {
        return;
    }
    ON_BOARD(board);
    CASE(has_line(board, 'x'));
    CASE(has_line(board, 'o'));
    CASE(game_value(board, player));
    if (has_line(board, opponent) || strchr(board, '.') == NULL) {
        return;
    }
    add_best_moves(board, player, opponent);
    for (int cell = 0; cell < CELLS; cell++) {
        if (board[cell] == '.') {
            board[cell] = player;
            visit(board, opponent, player);
            board[cell] = '.';
        }
    }
}

void make_cases(void) {
    char board[] = ".........";
    visit(board, 'x', 'o');
}
