/* The notation and the cases of the format 1 tables of `board`. */
#include "contract/types.h"
#include "table/format1/rows.h"

enum { MOST_GAMES = 100000 };

static const char LETTERS[] = ".xo";
static const char DRAWN[] = " xo";

static void board_from_grid(const Grid *grid, void *value) {
    char *cells = value;
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        cells[cell] = DRAWN[grid->cells[cell]];
    }
}

static bool read_cells(const char *cell, void *value) {
    return read_board_as(cell, LETTERS, board_from_grid, value);
}

static char *write_cells(const void *value) {
    char *text = copy_of(value, CELL_COUNT);
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        if (text[cell] == ' ') {
            text[cell] = '.';
        }
    }
    return text;
}

static bool read_player(const char *cell, void *value) {
    return read_mark(cell, "xo", value);
}

static bool read_games(const char *cell, void *value) {
    return read_whole(cell, MOST_GAMES, sizeof(int), value) && *(const int *)value > 0;
}

/* Marks a function whose cells are numbers of calls. The check that runs is that of checks.c. */
// NOLINTNEXTLINE(readability-non-const-parameter): the type is Property
static const char *by_property(const Observation *calls, size_t count, const char **reasons) {
    (void)calls;
    (void)count;
    (void)reasons;
    fault("the rows of a format 1 table cannot check a property");
}

// clang-format off
static const Type BOARD = {KIND_BYTES, CELL_COUNT, "nine of x, o and .", read_cells, write_cells,
                           .from_grid = board_from_grid};
static const Type PLAYER = {KIND_NUMBER, 1, "x or o", .read = read_player};
static const Type GAMES = {KIND_NUMBER, sizeof(int), "a number from 1 to 100000", .read = read_games};

static const char *const EVERY_MARK[] = {"x", "o", NULL};
static const char *const EVERY_LINE_AND_MARK[] = {"0 x", "1 x", "2 x", "0 o", "1 o", "2 o", NULL};
static const char *const EVERY_CELL_AND_MARK[] = {
    "0 0 x", "0 1 x", "0 2 x", "1 0 x", "1 1 x", "1 2 x", "2 0 x", "2 1 x", "2 2 x",
    "0 0 o", "0 1 o", "0 2 o", "1 0 o", "1 1 o", "1 2 o", "2 0 o", "2 1 o", "2 2 o", NULL};

static const Repeat NEW_CALLS[] = {{"none", "", 20}, {0}};
static const Repeat FREE_NULL[] = {{"none", "", 1}, {0}};
static const Repeat MOVES[] = {
    {".........", "x", 8000}, {"x........", "o", 1500}, {"xoxo.....", "x", 1000},
    {"....oxxox", "o", 1000}, {"xox.o.oxx", "o", 500}, {"xoxxoo.xo", "x", 1500}, {0}};
static const Repeat GAMES_PLAYED[] = {{"none", "", 6000}, {0}};
static const Repeat RATES[] = {
    {"none", "1", 300}, {"none", "7", 20}, {"none", "10", 120}, {"none", "100", 14},
    {"none", "1234", 1}, {0}};

#define READ_BOARD {"board", &BOARD, ROLE_BOARD}
#define CHANGED_BOARD {"board", &BOARD, ROLE_CHANGED_BOARD}
#define ROW {"row", &INDEX, ROLE_ARGUMENT}
#define COLUMN {"column", &INDEX, ROLE_ARGUMENT}
#define MARK {"mark", &PLAYER, ROLE_ARGUMENT}

static const Function FUNCTIONS[] = {
    {"ttt_new", .repeats = NEW_CALLS, .property = by_property},
    {"ttt_free", NULL, NULL, {READ_BOARD}, BOARDS_REACHABLE, NULL, FREE_NULL, by_property, .accepts_null = true},
    {"ttt_display", NULL, NULL, {READ_BOARD}, BOARDS_REACHABLE, .property = by_property},
    {"ttt_set", NULL, NULL, {CHANGED_BOARD, ROW, COLUMN, MARK}, BOARDS_REACHABLE, .arguments = EVERY_CELL_AND_MARK},
    {"ttt_occupied", NULL, &TRUTH, {READ_BOARD, ROW, COLUMN}, BOARDS_REACHABLE, .arguments = EVERY_CELL},
    {"ttt_row_full", NULL, &TRUTH, {READ_BOARD, ROW, MARK}, BOARDS_ALL, .arguments = EVERY_LINE_AND_MARK},
    {"ttt_column_full", NULL, &TRUTH, {READ_BOARD, COLUMN, MARK}, BOARDS_ALL, .arguments = EVERY_LINE_AND_MARK},
    {"ttt_diagonal_full", NULL, &TRUTH, {READ_BOARD, MARK}, BOARDS_ALL, .arguments = EVERY_MARK},
    {"ttt_win_for", NULL, &TRUTH, {READ_BOARD, MARK}, BOARDS_ALL, .arguments = EVERY_MARK},
    {"ttt_random_move", NULL, NULL, {CHANGED_BOARD, MARK}, BOARDS_REACHABLE, EVERY_MARK, MOVES, .property = by_property},
    {"ttt_random_game", .repeats = GAMES_PLAYED, .property = by_property},
    {"ttt_x_win_rate", NULL, NULL, {{"games", &GAMES, ROLE_ARGUMENT}}, .repeats = RATES, .property = by_property},
};
// clang-format on

const Assignment FORMAT1_BOARD = {"board", .letters = LETTERS, .drawn = DRAWN,
                                  .functions = FUNCTIONS, .function_count = COUNT_OF(FUNCTIONS)};
