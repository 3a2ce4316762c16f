/* A game of tic-tac-toe against the computer, played by the functions in rules.c. */
#include "rules.h"

#include <ctype.h>
#include <stdio.h>

static void display(char board[3][3]) {
    for (int row = 0; row < 3; row++) {
        printf("['%c', '%c', '%c']\n", board[row][0], board[row][1], board[row][2]);
    }
    printf("\n");
}

/* Reads a line. Returns its only visible character, '?' if it has none or several, or EOF. */
static int readAnswer(void) {
    int typed = getchar();
    if (typed == EOF) {
        return EOF;
    }
    int answer = '?';
    int visible = 0;
    while (typed != '\n' && typed != EOF) {
        if (!isspace(typed)) {
            answer = typed;
            visible++;
        }
        typed = getchar();
    }
    return visible == 1 ? answer : '?';
}

/* Asks until the human names a free cell. Returns {-1, -1} at the end of the input. */
static Cell getInput(char board[3][3]) {
    printf("enter cell: ");
    while (true) {
        fflush(stdout);
        int answer = readAnswer();
        if (answer == EOF) {
            return (Cell){-1, -1};
        }
        int cell = answer - '0';
        if (cell >= 0 && cell <= 8 && !occupied(board, cell / 3, cell % 3)) {
            return (Cell){cell / 3, cell % 3};
        }
        printf("invalid selection; reenter: ");
    }
}

static void game(void) {
    char board[3][3] = {{'0', '1', '2'}, {'3', '4', '5'}, {'6', '7', '8'}};
    char player = 'C';

    display(board);
    while (status(board).undecided) {
        Cell move = player == 'C' ? play(board) : getInput(board);
        if (move.row < 0) {
            printf("\n");
            return;
        }
        update(board, player, move.row, move.column);
        display(board);
        player = player == 'C' ? 'H' : 'C';
    }

    Status end = status(board);
    if (end.draw) {
        printf("It's a draw\n");
    } else if (end.winner == 'C') {
        printf("I won; better luck next time\n");
    } else {
        printf("Congratulations! You won\n");
    }
}

int main(void) {
    game();
    return 0;
}
