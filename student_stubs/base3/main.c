/* Prints all that the functions in base3.c say about one board, given as a number or as nine
 * digits. With no argument it checks a few worked values instead. */
#include "base3.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void inspect(unsigned short us) {
    char b3[10] = "";
    char picture[60] = "";
    char read_back[10] = "";
    b3fromus(b3, us);
    boardfromb3(picture, b3);
    boardtob3(read_back, picture);

    printf("%.59s\n\n", picture);
    printf("b3fromus   %.9s\n", b3);
    printf("b3tous     %d\n", b3tous(b3));
    printf("boardtob3  %.9s\n", read_back);
    printf("get_move   %d\n", get_move(b3));
    printf("get_turn   '%c'\n", get_turn(b3));
    printf("winner     '%c'\n", winner(us));
    for (char pos = 0; pos < 9; pos++) {
        printf("next, %d    %d\n", pos, next(us, pos));
    }
}

/* Prints one worked value. Returns 1 if it came out wrong, so that the results add up. */
static int check(const char *call, int actual, int expected) {
    if (actual == expected) {
        printf("ok     %s is %d\n", call, expected);
        return 0;
    }
    printf("WRONG  %s is %d, not %d\n", call, actual, expected);
    return 1;
}

static bool worked_values_hold(void) {
    char two_pieces[10] = "210000000";
    char six_pieces[10] = "101120202";
    int wrong = 0;
    wrong += check("b3tous(\"210000000\")", b3tous(two_pieces), 15309);
    wrong += check("b3tous(\"101120202\")", b3tous(six_pieces), 7715);
    wrong += check("get_move(\"101120202\")", get_move(six_pieces), 6);
    wrong += check("get_turn(\"101120202\") == '2'", get_turn(six_pieces) == '2', true);
    wrong += check("winner(7715) == ' '", winner(7715) == ' ', true);
    wrong += check("winner(7721) == '2'", winner(7721) == '2', true);
    wrong += check("next(6723, 6)", next(6723, 6), 6741);
    wrong += check("next(6723, 0)", next(6723, 0), 0);
    wrong += check("next(7715, 1)", next(7715, 1), 12089);
    wrong += check("next(7715, 5)", next(7715, 5), 7769);
    wrong += check("next(7715, 7)", next(7715, 7), 7721);
    return wrong == 0;
}

/* Reads nine base-3 digits or a decimal number. Returns -1 if the text is not a board. */
static long parse_board(const char *text) {
    char *end;
    long number = strtol(text, &end, strlen(text) == 9 ? 3 : 10);
    return end != text && *end == '\0' && number >= 0 && number <= 19682 ? number : -1;
}

int main(int argc, char *argv[]) {
    if (argc == 1) {
        return worked_values_hold() ? 0 : 1;
    }
    long board = parse_board(argv[1]);
    if (argc > 2 || board < 0) {
        fprintf(stderr, "Give one board: a number from 0 to 19682, or nine digits from 0 to 2.\n");
        return 2;
    }
    inspect((unsigned short)board);
    return 0;
}
