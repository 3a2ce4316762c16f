/* perfect: never lose at tic-tac-toe.
 *
 * A board is a string of nine cells in reading order: 'x', 'o', or '.' for a free one. player is
 * 'x' or 'o', whichever moves next.
 *
 * Grade it: make grade ONLY=perfect
 */
#include "perfect.h"

#include <string.h>

/* Given. True if the player has three in a row, column or diagonal. */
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

// BEGIN SOLUTION
static char opponent_of(char player) {
    return player == 'x' ? 'o' : 'x';
}

/* What the game is worth to the player after they take that cell. */
static int value_of_move(const char *board, char player, int cell) {
    char after[10];
    strcpy(after, board);
    after[cell] = player;
    return -game_value(after, opponent_of(player));
}

// END SOLUTION
/* Returns how the game ends for player if both sides play their best: 1 for a win, 0 for a tie and
 * -1 for a loss. The game may be over already.
 *
 * Example: "xx.oo...." gives 1 for 'x', and "........." gives 0.
 */
int game_value(const char *board, char player) {
    // BEGIN SOLUTION, stub: return 2;
    if (has_line(board, opponent_of(player))) {
        return -1;
    }
    if (strchr(board, '.') == NULL) {
        return 0;
    }
    int best = -1;
    for (int cell = 0; cell < 9 && best < 1; cell++) {
        if (board[cell] == '.') {
            int value = value_of_move(board, player, cell);
            if (value > best) {
                best = value;
            }
        }
    }
    return best;
    // END SOLUTION
}

/* Returns a free cell, from 0 to 8, that gives player the best end that they can force. Any such
 * cell is right: a slow win is as good as a quick one. The game is not over.
 *
 * Example: "xx.oo...." gives 2 for 'x'.
 */
int best_move(const char *board, char player) {
    // BEGIN SOLUTION, stub: return -1;
    int best = game_value(board, player);
    int cell = 0;
    while (board[cell] != '.' || value_of_move(board, player, cell) != best) {
        cell++;
    }
    return cell;
    // END SOLUTION
}
