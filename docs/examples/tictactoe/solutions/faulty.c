/* ask_move has a bug, which costs main nothing. main has one of its own, which costs one part. */
#include "tictactoe.h"

#include <stdio.h>

void show(const char board[CELLS]) {
    for (int cell = 0; cell < CELLS; cell++) {
        putchar(board[cell] == '.' ? '1' + cell : board[cell]);
        putchar(cell % 3 == 2 ? '\n' : ' ');
    }
}

static bool holds(const char board[CELLS], char player, int first, int step) {
    return board[first] == player && board[first + step] == player &&
           board[first + 2 * step] == player;
}

bool has_won(const char board[CELLS], char player) {
    for (int i = 0; i < 3; i++) {
        if (holds(board, player, 3 * i, 1) || holds(board, player, i, 3)) {
            return true;
        }
    }
    return holds(board, player, 0, 4) || holds(board, player, 2, 2);
}

/* Bug: it takes 9 for no cell. */
int ask_move(const char board[CELLS], char player) {
    int number;
    printf("Your move, %c? ", player);
    while (scanf("%d", &number) == 1) {
        bool is_cell = number >= 1 && number < CELLS;
        if (is_cell && board[number - 1] == '.') {
            return number - 1;
        }
        puts(is_cell ? "That cell is taken." : "There is no such cell.");
        printf("Another one? ");
    }
    return NO_MOVE;
}

/* Bug: a full board counts as a win. */
int main(void) {
    char board[CELLS] = {'.', '.', '.', '.', '.', '.', '.', '.', '.'};
    char player = 'O';
    int moves = 0;
    show(board);
    while (moves < CELLS && !has_won(board, player)) {
        player = player == 'X' ? 'O' : 'X';
        int cell = ask_move(board, player);
        if (cell == NO_MOVE) {
            printf("%c gives up.\n", player);
            return 0;
        }
        board[cell] = player;
        moves++;
        show(board);
    }
    if (moves <= CELLS) {
        printf("%c wins!\n", player);
    } else {
        printf("It is a draw.\n");
    }
    return 0;
}
