/* The checks of board that a table cannot hold. The longer ones have a file each:
 *
 *   check_heap.h      ttt_new and ttt_free, which need adapters of their own
 *   check_display.h   ttt_display, in any layout
 *   check_chance.h    the three random functions */
#include "checks.h"

#include "board.h"
#include "check_chance.h"
#include "check_display.h"
#include "check_heap.h"

/* Row by row, with a dot for a free cell: "xo. .x. o.x". A cell that holds a dot is shown as ?. */
static const char *show_board(const void *value) {
    const TTTBoard *board = value;
    char rows[] = "??? ??? ???";
    for (int cell = 0; cell < 3 * 3; cell++) {
        char mark = board->cells[cell / 3][cell % 3];
        if (mark == ' ') {
            rows[cell + cell / 3] = '.';
        } else if (mark != '.') {
            rows[cell + cell / 3] = mark;
        }
    }
    return c_string(rows, sizeof rows - 1);
}

/* Of two new boards, this shows the one that is not blank. */
static const char *show_new_boards(const void *value) {
    const NewBoards *made = value;
    if (made->outcome == NEW_IS_NULL) {
        return "NULL";
    }
    if (made->outcome != NEW_IS_FINE) {
        return "a pointer";
    }
    return show_board(is_blank(&made->first) ? &made->second : &made->first);
}

static const char *show_release(const void *was_released) {
    if (*(const char *)was_released) {
        return "nothing, and the board is released";
    }
    return "nothing, and the board is still allocated";
}

static const char *show_share(const void *share) {
    return format("%g", *(const double *)share);
}

static const KnownMistake SWAPS_NUMBERS = {
    .explanation = "Its parameters look swapped: every answer is right if its first two numbers "
                   "change places.",
    .swapped = {1, 2},
};

void make_checks(void) {
    BOARD_LETTERS(".xo", ".xo");
    SHOW_AS(EVERY_FUNCTION, board, show_board);

    ADAPTER(ttt_new, call_new, NewBoards);
    PROPERTY(ttt_new, check_new);
    SHOW_AS(ttt_new, return, show_new_boards);

    ADAPTER(ttt_free, call_free, char);
    PROPERTY(ttt_free, check_free);
    SHOW_AS(ttt_free, return, show_release);

    PROPERTY(ttt_display, check_display);
    PROPERTY(ttt_random_move, check_random_move);
    PROPERTY(ttt_random_game, check_random_game);
    PROPERTY(ttt_x_win_rate, check_win_rate);
    SHOW_AS(ttt_x_win_rate, return, show_share);

    KNOWN_MISTAKE(ttt_set, &SWAPS_NUMBERS);
    KNOWN_MISTAKE(ttt_occupied, &SWAPS_NUMBERS);
    KNOWN_MISTAKE(ttt_row_full, &SWAPS_NUMBERS);
    KNOWN_MISTAKE(ttt_column_full, &SWAPS_NUMBERS);
}
