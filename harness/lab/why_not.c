/* Tries the usual ways in which a board of a game for two can be impossible or finished. The
 * rules of the game are not known here, so a reason is given only if no graded board has it. */
#include "lab/lab.h"

#include <string.h>

/* A board, seen from the side of one player. */
typedef struct {
    BoardShape shape;
    const char *cells;
    char player;
    char other;
} Side;

/* Returns its words if it holds for that board, and otherwise NULL. */
typedef const char *Reason(Side side);

static int pieces_of(const char *cells, char mark) {
    int count = 0;
    for (const char *cell = cells; *cell; cell++) {
        count += *cell == mark;
    }
    return count;
}

static int lead_of(Side side) {
    return pieces_of(side.cells, side.player) - pieces_of(side.cells, side.other);
}

/* Only for tic-tac-toe: another size of board may be won in another way. */
static bool has_line(Side side, char mark) {
    for (int i = 0; i < LINE_COUNT && side.shape.rows == 3 && side.shape.columns == 3; i++) {
        const int *line = LINES[i].cells;
        if (side.cells[line[0]] == mark && side.cells[line[1]] == mark &&
            side.cells[line[2]] == mark) {
            return true;
        }
    }
    return false;
}

static const char *is_ahead(Side side) {
    if (lead_of(side) <= 0) {
        return NULL;
    }
    return format("no game can reach it, because %c has more pieces than %c", side.player,
                  side.other);
}

static const char *is_far_ahead(Side side) {
    if (lead_of(side) <= 1) {
        return NULL;
    }
    return format("no game can reach it, because %c has %d more pieces than %c", side.player,
                  lead_of(side), side.other);
}

static const char *both_have_won(Side side) {
    if (!has_line(side, side.player) || !has_line(side, side.other)) {
        return NULL;
    }
    return format("no game can reach it, because both %c and %c have three in a line", side.player,
                  side.other);
}

static const char *has_won(Side side) {
    if (!has_line(side, side.player)) {
        return NULL;
    }
    return format("the game is over, because %c has won", side.player);
}

static const char *moved_after_loss(Side side) {
    return format("no game can reach it, because %c has moved after %c won", side.other,
                  side.player);
}

/* The first player wins one piece ahead, and the second with as many. */
static const char *has_won_from_behind(Side side) {
    return has_line(side, side.player) && lead_of(side) < 0 ? moved_after_loss(side) : NULL;
}

static const char *has_won_level(Side side) {
    return has_line(side, side.player) && lead_of(side) == 0 ? moved_after_loss(side) : NULL;
}

static const char *is_full(Side side) {
    return strchr(side.cells, FREE_CELL) ? NULL : "the game is over, because no cell is free";
}

static const char *has_floating_piece(Side side) {
    size_t columns = side.shape.columns;
    for (size_t cell = 0; cell < (side.shape.rows - 1) * columns; cell++) {
        if (side.cells[cell] != FREE_CELL && side.cells[cell + columns] == FREE_CELL) {
            return "no game can reach it, because a piece floats above a free cell";
        }
    }
    return NULL;
}

static bool holds_for_any(Reason *reason, Side side, const Strings *boards) {
    FOR_EACH (const char *cells, *boards) {
        side.cells = cells;
        if (reason(side)) {
            return true;
        }
    }
    return false;
}

const char *why_not_graded(BoardShape shape, const char *cells, const Strings *graded) {
    static Reason *const REASONS[] = {is_ahead, is_far_ahead,        both_have_won,
                                      has_won,  has_won_from_behind, has_won_level,
                                      is_full,  has_floating_piece};
    /* A few boards may lack something by chance, and not by the rules. */
    enum { FEWEST_BOARDS = 100 };
    const char *marks = marks_in(graded);
    if (strlen(marks) != 2 || graded->count < FEWEST_BOARDS) {
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(REASONS); i++) {
        for (size_t player = 0; player < 2; player++) {
            Side side = {shape, cells, marks[player], marks[1 - player]};
            const char *words = REASONS[i](side);
            if (words && !holds_for_any(REASONS[i], side, graded)) {
                return words;
            }
        }
    }
    return NULL;
}
