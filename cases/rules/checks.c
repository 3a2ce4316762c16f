/* How feedback shows a board of rules, and one well-known mistake. */
#include "checks.h"

#include "base/text.h"

/* Row by row, as "CH2 3C5 678". */
static const char *show_board(const void *value) {
    const char *cells = value;
    char rows[] = "??? ??? ???";
    for (int cell = 0; cell < 9; cell++) {
        rows[cell + cell / 3] = cells[cell];
    }
    return c_string(rows, sizeof rows - 1);
}

static const KnownMistake SWAPS_ROW_AND_COLUMN = {
    .explanation = "Its parameters look swapped: every answer is right if its first two numbers "
                   "change places.",
    .swapped = {1, 2},
};

void make_checks(void) {
    BOARD_LETTERS(".CH", ".CH");
    SHOW_AS(EVERY_FUNCTION, board, show_board);

    KNOWN_MISTAKE(isNumeric, &SWAPS_ROW_AND_COLUMN);
    KNOWN_MISTAKE(occupied, &SWAPS_ROW_AND_COLUMN);
}
