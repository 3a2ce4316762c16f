/* Why a board is no case. The graded boards are those of tic-tac-toe, with X moving first. */
#include "lab/lab.h"
#include "tests/support.h"

static const BoardShape THREE_BY_THREE = {.rows = 3, .columns = 3};

static Strings reachable_boards(bool only_unfinished) {
    Strings boards = {0};
    for (GridId id = 0; id < GRID_COUNT; id++) {
        Grid grid = grid_of(id);
        if (grid_is_reachable(&grid) && (!only_unfinished || grid_is_unfinished(&grid))) {
            char *cells = allocate(CELL_COUNT + 1);
            for (int cell = 0; cell < CELL_COUNT; cell++) {
                cells[cell] = ".XO"[grid.cells[cell]];
            }
            strings_add(&boards, cells);
        }
    }
    return boards;
}

Test(why_not, an_impossible_board_gets_its_reason) {
    static const char *const BOARDS[][2] = {
        {"O........", "O has more pieces than X"}, {"XXX.O....", "X has 2 more pieces than O"},
        {"XXXOOO...", "have three in a line"},     {"XXXOO.O..", "O has moved after X won"},
        {"OOOXX.X.X", "X has moved after O won"},
    };
    Strings graded = reachable_boards(false);
    for (size_t i = 0; i < COUNT_OF(BOARDS); i++) {
        assert_has(why_not_graded(THREE_BY_THREE, BOARDS[i][0], &graded), BOARDS[i][1]);
    }
}

Test(why_not, a_finished_game_is_not_called_impossible) {
    Strings graded = reachable_boards(true);
    cr_assert_str_eq(why_not_graded(THREE_BY_THREE, "OOOXX.X..", &graded),
                     "the game is over, because O has won");
    cr_assert_str_eq(why_not_graded(THREE_BY_THREE, "XOXXOOOXX", &graded),
                     "the game is over, because no cell is free");
}

Test(why_not, a_board_that_is_only_left_out_gets_no_reason) {
    Strings graded = reachable_boards(false);
    cr_assert_null(why_not_graded(THREE_BY_THREE, "XO.......", &graded));
}
