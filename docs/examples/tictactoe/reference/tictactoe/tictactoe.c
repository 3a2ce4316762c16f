/* tictactoe: a game for two players at one keyboard.
 *
 * A board is nine cells in reading order, each 'X', 'O' or '.' (free). The players number them
 * from 1 to 9, so their cell 1 is board[0].
 *
 * Grade it: make grade ONLY=tictactoe        Play it: make run ONLY=tictactoe
 */
#include "tictactoe.h"

#include <stdio.h>

/* Given. Prints the board, with its number in each free cell. */
void show(const char board[CELLS]) {
    for (int cell = 0; cell < CELLS; cell++) {
        putchar(board[cell] == '.' ? '1' + cell : board[cell]);
        putchar(cell % 3 == 2 ? '\n' : ' ');
    }
}

/* Returns true if the player holds a whole row, column or diagonal. */
bool has_won(const char board[CELLS], char player) {
    // BEGIN SOLUTION, stub: return false;
    static const int LINES[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                                    {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};
    for (int i = 0; i < 8; i++) {
        const int *line = LINES[i];
        if (board[line[0]] == player && board[line[1]] == player && board[line[2]] == player) {
            return true;
        }
    }
    return false;
    // END SOLUTION
}

/* Asks the player for a number until it is that of a free cell, and returns that cell's index.
 * Returns NO_MOVE if the input ends, or is no number. The question may be in your own words.
 *
 *     X to move: 12
 *     There is no such cell.
 *     X to move: 5
 *     That cell is taken.
 *     X to move: 1                  (it returns 0)
 */
int ask_move(const char board[CELLS], char player) {
    // BEGIN SOLUTION, stub: return NO_MOVE;
    while (true) {
        int number;
        printf("%c to move: ", player);
        if (scanf("%d", &number) != 1) {
            return NO_MOVE;
        }
        if (number < 1 || number > CELLS) {
            printf("There is no such cell.\n");
        } else if (board[number - 1] != '.') {
            printf("That cell is taken.\n");
        } else {
            return number - 1;
        }
    }
    // END SOLUTION
}

/* Plays one game, in which X starts. It shows the empty board, and the board after each move.
 * Its last line is one of these, and each is a part of your grade:
 *
 *     wins      "X wins!" or "O wins!"
 *     draws     "It is a draw."
 *     quitting  "X gives up." or "O gives up.", if ask_move returns NO_MOVE
 */
int main(void) {
    // BEGIN SOLUTION, stub: return 0;
    char board[] = ".........";
    show(board);
    for (int moves = 0; moves < CELLS; moves++) {
        char player = moves % 2 == 0 ? 'X' : 'O';
        int cell = ask_move(board, player);
        if (cell == NO_MOVE) {
            printf("%c gives up.\n", player);
            return 0;
        }
        board[cell] = player;
        show(board);
        if (has_won(board, player)) {
            printf("%c wins!\n", player);
            return 0;
        }
    }
    printf("It is a draw.\n");
    return 0;
    // END SOLUTION
}
