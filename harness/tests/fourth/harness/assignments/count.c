/* The `count` assignment: a model for a new one. */
#include "contract/types.h"

#include <string.h>

static const char LETTERS[] = ".xo";

static void cells_from_grid(const Grid *grid, void *value) {
    memcpy(value, grid_write(grid, LETTERS), CELL_COUNT + 1);
}

static char *show_string(const void *value) {
    return c_string(value, CELL_COUNT);
}

static bool read_player(const char *cell, void *value) {
    return read_mark(cell, "xo", value);
}

/* A type that is never an answer needs no notation for the tables. */
static const Type CELLS = {KIND_STRING, CELL_COUNT + 1, .show = show_string,
                           .from_grid = cells_from_grid};
static const Type MARK = {KIND_NUMBER, 1,          "x or o",
                          read_player, write_mark, .show = show_character};

static void call_count(Call *call) {
    call->whole = ((Whole(*)(char *, Whole))call->function)(call->buffer[0], call->number[0]);
}

static const char *const EVERY_MARK[] = {"x", "o", NULL};

static const Function FUNCTIONS[] = {
    {"count_marks",
     call_count,
     &INTEGER,
     {{"cells", &CELLS, ROLE_BOARD}, {"mark", &MARK, ROLE_ARGUMENT}},
     BOARDS_REACHABLE,
     .arguments = EVERY_MARK},
};

static const Assignment COUNT = {
    .name = "count",
    .position = 4,
    .letters = LETTERS,
    .drawn = " xo",
    .functions = FUNCTIONS,
    .function_count = COUNT_OF(FUNCTIONS),
};
REGISTER_ASSIGNMENT(COUNT)
