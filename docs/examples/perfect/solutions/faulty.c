/* One function has a bug. */
#include "perfect.h"

#include <string.h>

bool has_line(const char *board, char player) {
    static const int LINES[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                                    {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};
    for (int line = 0; line < 8; line++) {
        const int *cells = LINES[line];
        if (board[cells[0]] == player && board[cells[1]] == player && board[cells[2]] == player) {
            return true;
        }
    }
    return false;
}

static int value_after(const char *board, char player, int cell) {
    char next[10];
    memcpy(next, board, sizeof next);
    next[cell] = player;
    return -game_value(next, player == 'x' ? 'o' : 'x');
}

int game_value(const char *board, char player) {
    if (has_line(board, 'x') || has_line(board, 'o')) {
        return -1;
    }
    int best = strchr(board, '.') ? -1 : 0;
    for (int cell = 8; cell >= 0 && best != 1; cell--) {
        int value = board[cell] == '.' ? value_after(board, player, cell) : -1;
        best = value > best ? value : best;
    }
    return best;
}

/* Bug: it takes the first move that does not lose, and so passes up wins. */
int best_move(const char *board, char player) {
    for (int cell = 0; cell < 9; cell++) {
        if (board[cell] == '.' && value_after(board, player, cell) >= 0) {
            return cell;
        }
    }
    return (int)(strchr(board, '.') - board);
}
