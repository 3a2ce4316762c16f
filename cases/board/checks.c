/* The checks of board that a table cannot hold. The longer ones have a file each:
 *
 *   check_heap.h      ttt_new and ttt_free, which need adapters of their own
 *   check_display.h   ttt_display, in any layout
 *   check_move.h      ttt_random_move
 *   check_game.h      ttt_random_game
 *   check_rate.h      ttt_x_win_rate
 *   check_chance.h    the statistics of those three */
#include "checks.h"

#include "board.h"
#include "check_display.h"
#include "check_game.h"
#include "check_heap.h"
#include "check_move.h"
#include "check_rate.h"

/* Of two new boards, this shows the one that is not blank. */
static const char *show_new_boards(const void *value) {
    const NewBoards *made = value;
    if (made->outcome == NEW_IS_NULL) {
        return "NULL";
    }
    if (made->outcome != NEW_IS_FINE) {
        return "a pointer";
    }
    return board_in_words(is_blank(&made->first) ? &made->second : &made->first);
}

static const char *show_release(const void *was_released) {
    if (*(const char *)was_released) {
        return "nothing, and the board is released";
    }
    return "nothing, and the board is still allocated";
}

static const KnownMistake SWAPS_NUMBERS = {
    .explanation = "Its parameters look swapped: every answer is right if its first two numbers "
                   "change places.",
    .swapped = {1, 2},
};

void make_checks(void) {
    BOARD_LETTERS(".xo", ".xo");
    SHOW_AS(EVERY_FUNCTION, board, board_in_words);

    ADAPTER(ttt_new, call_new, NewBoards);
    PROPERTY(ttt_new, check_new);
    SHOW_AS(ttt_new, return, show_new_boards);

    ADAPTER(ttt_free, call_free, char);
    PROPERTY(ttt_free, check_free);
    SHOW_AS(ttt_free, return, show_release);

    PROPERTY(ttt_display, check_display);
    PROPERTY(ttt_random_move, check_random_move);

    ADAPTER(ttt_random_game, call_random_game, Game);
    PROPERTY(ttt_random_game, check_random_game);
    SHOW_AS(ttt_random_game, return, show_game);

    ADAPTER(ttt_x_win_rate, call_win_rate, Rate);
    PROPERTY(ttt_x_win_rate, check_win_rate);
    SHOW_AS(ttt_x_win_rate, return, show_rate);

    KNOWN_MISTAKE(ttt_set, &SWAPS_NUMBERS);
    KNOWN_MISTAKE(ttt_occupied, &SWAPS_NUMBERS);
    KNOWN_MISTAKE(ttt_row_full, &SWAPS_NUMBERS);
    KNOWN_MISTAKE(ttt_column_full, &SWAPS_NUMBERS);
}
