/* Naming, drawing and comparing boards of any size. */
#include "lab/lab.h"
#include "tests/support.h"

#include <stdlib.h>

static const BoardShape BASE3 = {3, 3, ".XO", "021"};
static const BoardShape PLAIN = {3, 3, NULL, NULL};

Test(boards, a_name_is_read_as_people_type_it) {
    cr_expect_str_eq(board_name(BASE3, "XO......."), "210000000");
    cr_expect_str_eq(board_from_name(BASE3, ".XO", "210_000_000"), "XO.......");
    cr_expect_str_eq(board_from_name(BASE3, ".XO", "xo./.../..."), "XO.......");
    cr_expect_str_eq(board_from_name(PLAIN, ".CH", "ch2345678"), "CH.......");
    cr_expect_null(board_from_name(BASE3, ".XO", "21000000"));
    cr_expect_null(board_from_name(BASE3, ".XO", "210300000"));
}

Test(boards, a_picture_has_the_boards_own_rows_and_columns) {
    Strings lines = board_picture((BoardShape){.rows = 2, .columns = 4}, "R..YYRRY");
    cr_expect_str_eq(strings_joined(&lines, "\n"), " R |   |   | Y \n"
                                                   "---+---+---+---\n"
                                                   " Y | R | R | Y ");
}

static bool has_rising_four(const char *cells) {
    for (int row = 3; row < 6; row++) {
        for (int column = 0; column < 4; column++) {
            const char *at = &cells[row * 7 + column];
            if (*at != '.' && at[-6] == *at && at[-12] == *at && at[-18] == *at) {
                return true;
            }
        }
    }
    return false;
}

Test(boards, a_shared_feature_is_found_and_none_is_invented) {
    enum { COUNT = 400 };
    BoardShape shape = {.rows = 6, .columns = 7};
    TriedBoard boards[COUNT];
    srandom(1);
    for (size_t i = 0; i < COUNT; i++) {
        char *cells = allocate(6 * 7 + 1);
        for (int cell = 0; cell < 6 * 7; cell++) {
            cells[cell] = ".RY"[random() % 3];
        }
        boards[i] = (TriedBoard){cells, has_rising_four(cells)};
    }
    cr_expect_str_eq(shared_by_failures(shape, boards, COUNT),
                     "has 4 equal marks together on a diagonal that rises to the right");
    for (size_t i = 0; i < COUNT; i++) {
        boards[i].fails = random() % 8 == 0;
    }
    cr_expect_null(shared_by_failures(shape, boards, COUNT));
}
