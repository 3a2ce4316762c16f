/* The `board` assignment: a board type, and random play. */
#include "board/board.h"

#include "assignments/board_properties.h"
#include "contract/types.h"

#include <string.h>

static const char LETTERS[] = ".xo";
static const char DRAWN[] = " xo";

static void board_from_grid(const Grid *grid, void *value) {
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        ((char *)value)[cell] = DRAWN[grid->cells[cell]];
    }
}

static bool read_cells(const char *cell, void *value) {
    return read_board_as(cell, LETTERS, board_from_grid, value);
}

static char *write_cells(const void *value) {
    char *text = copy_of(value, CELL_COUNT);
    for (char *blank = text; (blank = strchr(blank, ' '));) {
        *blank = '.';
    }
    return text;
}

static bool read_player(const char *cell, void *value) {
    return read_mark(cell, "xo", value);
}

static bool read_games(const char *cell, void *value) {
    return read_whole(cell, 100000, sizeof(int), value) &&
           memcmp(value, &(int){0}, sizeof(int)) != 0;
}

static char *show_share(const void *value) {
    double share;
    memcpy(&share, value, sizeof share);
    return format("%g", share);
}

typedef enum { NEW_FINE, NEW_NULL, NEW_SHARED, NEW_NOT_ON_HEAP } NewState;

/* What two calls of ttt_new gave. */
typedef struct {
    uint8_t state; /* a NewState */
    TTTBoard boards[2];
} NewBoards;

static char *show_new(const void *value) {
    const NewBoards *made = value;
    bool first_is_blank = memcmp(&made->boards[0], "         ", CELL_COUNT) == 0;
    return made->state == NEW_FINE ? show_cells(&made->boards[first_is_blank])
                                   : format(made->state == NEW_NULL ? "NULL" : "a pointer");
}

static char *show_released(const void *value) {
    return format(*(const uint8_t *)value ? "nothing, and the board is released"
                                          : "nothing, and the board is still allocated");
}

// clang-format off
static const Type BOARD = {KIND_BYTES, sizeof(TTTBoard), "nine of x, o and .",
    read_cells, write_cells, show_cells, .from_grid = board_from_grid};
static const Type MARK = {KIND_NUMBER, 1, "x or o", read_player, write_mark, .show = show_character};
static const Type GAMES = {KIND_NUMBER, sizeof(int), "a number from 1 to 100000",
    read_games, write_integer, .show = write_integer};
static const Type SHARE = {KIND_BYTES, sizeof(double), .show = show_share};
static const Type NEW_BOARDS = {KIND_BYTES, sizeof(NewBoards), .show = show_new};
static const Type RELEASED = {KIND_BYTES, sizeof(bool), .show = show_released};
// clang-format on

static void call_new(Call *call) {
    TTTBoard *(*make)(void) = (TTTBoard * (*)(void)) call->function;
    TTTBoard *first = make(), *second = make();
    NewBoards *made = memset(call->result, 0, sizeof *made);
    if (first == NULL || second == NULL) {
        made->state = NEW_NULL;
    } else if (first == second) {
        made->state = NEW_SHARED;
    } else if (!call->heap->is_live(first) || !call->heap->is_live(second)) {
        made->state = NEW_NOT_ON_HEAP;
    } else {
        made->boards[0] = *first;
        made->boards[1] = *second;
        first->cells[1][1] = second->cells[1][1] = 'x'; /* the next owner must blank it again */
        call->heap->release(first);
        call->heap->release(second);
    }
}

static const char *check_new(const Observation *calls, size_t count, const char **reasons) {
    for (size_t i = 0; i < count; i++) {
        const NewBoards *made = calls[i].answer;
        if (made->state == NEW_NULL) {
            reasons[i] = "It returned NULL, not a board.";
        } else if (made->state == NEW_SHARED) {
            reasons[i] = "Two calls returned the same board. Each needs its own, from malloc.";
        } else if (made->state != NEW_FINE) {
            reasons[i] = "The board did not come from malloc, or has been freed already.";
        } else if (memcmp(made->boards, "                  ", sizeof made->boards) != 0) {
            reasons[i] = "All nine cells of a new board must hold ' ' (a space).";
        }
    }
    return NULL;
}

static void call_free(Call *call) {
    const TTTBoard *model = call->buffer[0];
    TTTBoard *board = NULL;
    if (model->cells[0][0] != '\0') {
        board = memcpy(call->heap->allocate(sizeof *board), model, sizeof *board);
    }
    ((void (*)(TTTBoard *))call->function)(board);
    bool is_kept = board != NULL && call->heap->is_live(board);
    if (is_kept) {
        call->heap->release(board);
    }
    *(bool *)call->result = !is_kept;
}

static const char *check_free(const Observation *calls, size_t count, const char **reasons) {
    for (size_t i = 0; i < count; i++) {
        if (!*(const uint8_t *)calls[i].answer) {
            reasons[i] = "The board was not released: nothing passed it to free.";
        }
    }
    return NULL;
}

static void call_display(Call *call) {
    ((void (*)(const TTTBoard *))call->function)(call->buffer[0]);
}

static void call_set(Call *call) {
    typedef void Set(TTTBoard *, Whole, Whole, Whole);
    ((Set *)call->function)(call->buffer[0], call->number[0], call->number[1], call->number[2]);
}

static void call_test_of_two(Call *call) {
    typedef Whole Test(const TTTBoard *, Whole, Whole);
    call->whole = ((Test *)call->function)(call->buffer[0], call->number[0], call->number[1]);
}

static void call_test_of_mark(Call *call) {
    typedef Whole Test(const TTTBoard *, Whole);
    call->whole = ((Test *)call->function)(call->buffer[0], call->number[0]);
}

static void call_random_move(Call *call) {
    ((void (*)(TTTBoard *, Whole))call->function)(call->buffer[0], call->number[0]);
}

static void call_random_game(Call *call) {
    call->whole = ((Whole(*)(void))call->function)();
}

static void call_win_rate(Call *call) {
    *(double *)call->result = call->declared_size == sizeof(float)
                                  ? ((float (*)(Whole))call->function)(call->number[0])
                                  : ((double (*)(Whole))call->function)(call->number[0]);
}

// clang-format off
static const char *const EVERY_MARK[] = {"x", "o", NULL};
static const char *const EVERY_LINE_AND_MARK[] = {"0 x", "1 x", "2 x", "0 o", "1 o", "2 o", NULL};
static const char *const EVERY_CELL_AND_MARK[] = {
    "0 0 x", "0 1 x", "0 2 x", "1 0 x", "1 1 x", "1 2 x", "2 0 x", "2 1 x", "2 2 x",
    "0 0 o", "0 1 o", "0 2 o", "1 0 o", "1 1 o", "1 2 o", "2 0 o", "2 1 o", "2 2 o", NULL};

static const Repeat NEW_CALLS[] = {{"none", "", 20}, {0}};
static const Repeat FREE_NULL[] = {{"none", "", 1}, {0}};
/* The taken cells lie together, which is where "the first free cell after..." is most unfair. */
static const Repeat MOVES[] = {{".........", "x", 8000}, {"x........", "o", 1500},
    {"xoxo.....", "x", 1000}, {"....oxxox", "o", 1000}, {"xox.o.oxx", "o", 500},
    {"xoxxoo.xo", "x", 1500}, {0}};
static const Repeat GAMES_PLAYED[] = {{"none", "", 6000}, {0}};
static const Repeat RATES[] = {{"none", "1", 300}, {"none", "7", 20}, {"none", "10", 120},
    {"none", "100", 14}, {"none", "1234", 1}, {0}};

#define B {"board", &BOARD, ROLE_BOARD}
#define CHANGED {"board", &BOARD, ROLE_CHANGED_BOARD}
#define ROW {"row", &INDEX, ROLE_ARGUMENT}
#define COLUMN {"column", &INDEX, ROLE_ARGUMENT}
#define M {"mark", &MARK, ROLE_ARGUMENT}

static const Function FUNCTIONS[] = {
    {"ttt_new", call_new, &NEW_BOARDS, .repeats = NEW_CALLS, .property = check_new},
    {"ttt_free", call_free, &RELEASED, {B}, BOARDS_REACHABLE, .repeats = FREE_NULL,
     .property = check_free, .accepts_null = true},
    {"ttt_display", call_display, NULL, {B}, BOARDS_REACHABLE, .property = check_display, .prints = true},
    {"ttt_set", call_set, NULL, {CHANGED, ROW, COLUMN, M}, BOARDS_REACHABLE, EVERY_CELL_AND_MARK,
     .slips = {&SWAPPED_NUMBERS}},
    {"ttt_occupied", call_test_of_two, &TRUTH, {B, ROW, COLUMN}, BOARDS_REACHABLE, EVERY_CELL,
     .slips = {&SWAPPED_NUMBERS}},
    {"ttt_row_full", call_test_of_two, &TRUTH, {B, ROW, M}, BOARDS_ALL, EVERY_LINE_AND_MARK,
     .slips = {&SWAPPED_NUMBERS}},
    {"ttt_column_full", call_test_of_two, &TRUTH, {B, COLUMN, M}, BOARDS_ALL, EVERY_LINE_AND_MARK,
     .slips = {&SWAPPED_NUMBERS}},
    {"ttt_diagonal_full", call_test_of_mark, &TRUTH, {B, M}, BOARDS_ALL, .arguments = EVERY_MARK},
    {"ttt_win_for", call_test_of_mark, &TRUTH, {B, M}, BOARDS_ALL, .arguments = EVERY_MARK},
    {"ttt_random_move", call_random_move, NULL, {CHANGED, M}, BOARDS_REACHABLE, EVERY_MARK, MOVES,
     .property = check_random_move},
    {"ttt_random_game", call_random_game, &MARK, .repeats = GAMES_PLAYED, .property = check_random_game},
    {"ttt_x_win_rate", call_win_rate, &SHARE, {{"games", &GAMES, ROLE_ARGUMENT}}, .repeats = RATES,
     .property = check_win_rate},
};
// clang-format on

static const Assignment BOARD_ASSIGNMENT = {
    .name = "board",
    .position = 3,
    .letters = LETTERS,
    .drawn = DRAWN,
    .functions = FUNCTIONS,
    .function_count = COUNT_OF(FUNCTIONS),
};
REGISTER_ASSIGNMENT(BOARD_ASSIGNMENT)
