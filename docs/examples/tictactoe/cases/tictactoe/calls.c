/* A game is the digits that its players type. Each position and turn in it is a case of the
 * functions too, so that a handout's stand-ins know every answer that main needs. */
#include "cases.h"
#include "tictactoe.h"

#include <stdio.h>
#include <string.h>

/* Types the digits, one on each line. */
static void type(const char *digits, size_t count) {
    char input[64] = "";
    for (size_t i = 0; i < count; i++) {
        sprintf(input + 2 * i, "%c\n", digits[i]);
    }
    ON_INPUT(input);
}

static void add_position(const char board[CELLS]) {
    char cells[CELLS + 1] = "";
    memcpy(cells, board, CELLS);
    ON_INPUT(NULL);
    ON_BOARD(cells);
    CASE(show(board));
    CASE(has_won(board, 'X'));
    CASE(has_won(board, 'O'));
    ON_BOARD(NULL);
}

static void add_turn(const char board[CELLS], char player, const char *digits, size_t count) {
    type(digits, count);
    CASE(ask_move(board, player));
}

static void add_game(const char *digits) {
    char board[] = ".........";
    char player = 'X';
    const char *turn = digits;
    add_position(board);
    for (const char *digit = digits; *digit != '\0'; digit++) {
        if (*digit != '0' && board[*digit - '1'] == '.') {
            add_turn(board, player, turn, (size_t)(digit + 1 - turn));
            turn = digit + 1;
            board[*digit - '1'] = player;
            player = player == 'X' ? 'O' : 'X';
            add_position(board);
        }
    }
    if (!has_won(board, 'X') && !has_won(board, 'O') && strchr(board, '.') != NULL) {
        add_turn(board, player, turn, strlen(turn));
    }
    type(digits, strlen(digits));
    RUN();
}

static void add_question(const char *board, char player, const char *input) {
    ON_BOARD(board);
    ON_INPUT(input);
    CASE(ask_move(board, player));
}

void make_cases(void) {
    add_question(".........", 'X', "1\n");
    add_question("....X....", 'O', "9\n");
    add_question("....X....", 'O', "5\n1\n");
    add_question("O...X....", 'X', "0\n10\n-3\n1\n5\n2\n");
    add_question(".........", 'X', "");
    add_question("....X....", 'O', "5\nquit\n");

    PART("wins");
    const char *wins[] = {"14253", "41526", "71829",  "12457",  "21548",     "31629",
                          "12539", "31527", "142596", "132547", "123457689", "1104253"};
    for (size_t i = 0; i < sizeof wins / sizeof *wins; i++) {
        add_game(wins[i]);
    }

    PART("draws");
    add_game("123546879");
    add_game("513746289");

    PART("quitting");
    add_game("");
    add_game("5");
    add_game("5519");
}
