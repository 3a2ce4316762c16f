/* The `rules` assignment: eight rule functions of a console game, and nine that are given. */
#include "rules/rules.h"

#include "contract/types.h"

#include <string.h>
#include <strings.h>

static const char LETTERS[] = ".CH";

static void board_from_grid(const Grid *grid, void *value) {
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        Player player = grid->cells[cell];
        ((char *)value)[cell] = (char)(player == NOBODY ? '0' + cell : LETTERS[player]);
    }
}

static bool read_cells(const char *cell, void *value) {
    return read_board_as(cell, LETTERS, board_from_grid, value);
}

static char *write_cells(const void *value) {
    char *text = copy_of(value, CELL_COUNT);
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        text[cell] = (char)(text[cell] == '0' + cell ? '.' : text[cell]);
    }
    return text;
}

static bool read_player(const char *cell, void *value) {
    return read_mark(cell, "CH", value);
}

static bool read_outcome(const char *cell, void *value) {
    Outcome outcome = {0};
    bool is_valid = read_mark(cell, "CHX", &outcome.winner);
    outcome.won = outcome.winner != 'X';
    memcpy(value, &outcome, sizeof outcome);
    return is_valid;
}

static char *write_outcome(const void *value) {
    return write_mark((const char *)value + offsetof(Outcome, winner));
}

static char *show_outcome(const void *value) {
    const char *bytes = value;
    return format("{%s, %s}", TRUTH.show(bytes + offsetof(Outcome, won)),
                  show_character(bytes + offsetof(Outcome, winner)));
}

static bool read_status(const char *cell, void *value) {
    Status state = {.draw = strcasecmp(cell, "draw") == 0,
                    .undecided = strcasecmp(cell, "open") == 0,
                    .winner = 'X'};
    state.won = read_player(cell, &state.winner);
    memcpy(value, &state, sizeof state);
    return state.draw || state.undecided || state.won;
}

static char *write_status(const void *value) {
    const Status *state = value;
    return state->won ? write_mark(&state->winner) : format(state->draw ? "draw" : "open");
}

static char *show_status(const void *value) {
    const char *bytes = value;
    return format("{%s, %s, %s, %s}", TRUTH.show(bytes + offsetof(Status, draw)),
                  TRUTH.show(bytes + offsetof(Status, won)),
                  TRUTH.show(bytes + offsetof(Status, undecided)),
                  show_character(bytes + offsetof(Status, winner)));
}

static bool read_move(const char *cell, void *value) {
    long number = 0;
    bool is_none = strcasecmp(cell, "none") == 0;
    bool is_valid = is_none || parse_number(cell, 0, CELL_COUNT - 1, &number);
    Cell move = is_none ? (Cell){-1, -1} : (Cell){(int)(number / 3), (int)(number % 3)};
    memcpy(value, &move, sizeof move);
    return is_valid;
}

static char *write_move(const void *value) {
    Cell move;
    memcpy(&move, value, sizeof move);
    return move.row < 0 ? format("none") : format("%d", 3 * move.row + move.column);
}

static char *show_move(const void *value) {
    Cell move;
    memcpy(&move, value, sizeof move);
    return format("{%d, %d}", move.row, move.column);
}

static const Type BOARD = {KIND_BYTES,  CELL_COUNT, "nine of C, H and .",        read_cells,
                           write_cells, show_cells, .from_grid = board_from_grid};
static const Type PLAYER = {KIND_NUMBER, 1,          "C or H",
                            read_player, write_mark, .show = show_character};
static const Type OUTCOME = {KIND_BYTES,   sizeof(Outcome), "C, H, or X for no winner",
                             read_outcome, write_outcome,   .show = show_outcome};
static const Type STATUS = {KIND_BYTES,  sizeof(Status), "C, H, draw or open",
                            read_status, write_status,   .show = show_status};
static const Type MOVE = {KIND_BYTES, sizeof(Cell), "a cell from 0 to 8, or none",
                          read_move,  write_move,   .show = show_move};

typedef char Board[3][3];

static void call_cell_test(Call *call) {
    typedef Whole Test(Board, Whole, Whole);
    call->whole = ((Test *)call->function)(call->buffer[0], call->number[0], call->number[1]);
}

static void call_update(Call *call) {
    typedef void Update(Board, Whole, Whole, Whole);
    const int32_t *n = call->number;
    ((Update *)call->function)(call->buffer[0], n[0], n[1], n[2]);
}

static void call_play(Call *call) {
    *(Cell *)call->result = ((Cell(*)(Board))call->function)(call->buffer[0]);
}

static void call_sequence_outcome(Call *call) {
    typedef Outcome Sequence(Board, Whole, Whole, Whole, Whole, Whole, Whole);
    const int32_t *n = call->number;
    *(Outcome *)call->result =
        ((Sequence *)call->function)(call->buffer[0], n[0], n[1], n[2], n[3], n[4], n[5]);
}

static void call_sequence_test(Call *call) {
    typedef Whole Sequence(Board, Whole, Whole, Whole, Whole, Whole, Whole);
    const int32_t *n = call->number;
    call->whole = ((Sequence *)call->function)(call->buffer[0], n[0], n[1], n[2], n[3], n[4], n[5]);
}

static void call_outcome(Call *call) {
    *(Outcome *)call->result = ((Outcome(*)(Board))call->function)(call->buffer[0]);
}

static void call_test(Call *call) {
    call->whole = ((Whole(*)(Board))call->function)(call->buffer[0]);
}

static void call_status(Call *call) {
    *(Status *)call->result = ((Status(*)(Board))call->function)(call->buffer[0]);
}

static const char *const EVERY_LINE[] = {"0 0 0 1 0 2", "1 0 1 1 1 2", "2 0 2 1 2 2",
                                         "0 0 1 0 2 0", "0 1 1 1 2 1", "0 2 1 2 2 2",
                                         "0 0 1 1 2 2", "2 0 1 1 0 2", NULL};

/* Every cell, with the players in turn: both on every cell would take the tables past 6 MB. */
static const char *const UPDATES[] = {"C 0 0", "H 0 1", "C 0 2", "H 1 0", "C 1 1",
                                      "H 1 2", "C 2 0", "H 2 1", "C 2 2", NULL};

// clang-format off
#define B {"board", &BOARD, ROLE_BOARD}
#define AT(row, column) {row, &INDEX, ROLE_ARGUMENT}, {column, &INDEX, ROLE_ARGUMENT}
#define THREE AT("row1", "column1"), AT("row2", "column2"), AT("row3", "column3")

static const Function FUNCTIONS[] = {
    {"isNumeric", call_cell_test, &TRUTH, {B, AT("row", "column")}, BOARDS_REACHABLE, EVERY_CELL,
     .slips = {&SWAPPED_NUMBERS}, .is_given = true},
    {"occupied", call_cell_test, &TRUTH, {B, AT("row", "column")}, BOARDS_REACHABLE, EVERY_CELL,
     .slips = {&SWAPPED_NUMBERS}, .is_given = true},
    {"update", call_update, NULL,
     {{"board", &BOARD, ROLE_CHANGED_BOARD}, {"player", &PLAYER, ROLE_ARGUMENT}, AT("row", "column")},
     BOARDS_REACHABLE, UPDATES, .is_given = true},
    {"play", call_play, &MOVE, {B}, BOARDS_REACHABLE, .is_given = true},
    {"winningSequence", call_sequence_outcome, &OUTCOME, {B, THREE}, BOARDS_REACHABLE, .arguments = EVERY_LINE},
    {"undecidedSequence", call_sequence_test, &TRUTH, {B, THREE}, BOARDS_REACHABLE, .arguments = EVERY_LINE},
    {"someRowWon", call_outcome, &OUTCOME, {B}, BOARDS_REACHABLE, .is_given = true},
    {"someColumnWon", call_outcome, &OUTCOME, {B}, BOARDS_REACHABLE, .own_variables = "column outcome"},
    {"downDiagonalWon", call_outcome, &OUTCOME, {B}, .boards = BOARDS_REACHABLE},
    {"upDiagonalWon", call_outcome, &OUTCOME, {B}, .boards = BOARDS_REACHABLE},
    {"someRowUndecided", call_test, &TRUTH, {B}, BOARDS_REACHABLE, .is_given = true},
    {"someColumnUndecided", call_test, &TRUTH, {B}, BOARDS_REACHABLE, .own_variables = "column"},
    {"upDiagonalUndecided", call_test, &TRUTH, {B}, BOARDS_REACHABLE, .is_given = true},
    {"downDiagonalUndecided", call_test, &TRUTH, {B}, .boards = BOARDS_REACHABLE},
    {"gameUndecided", call_test, &TRUTH, {B}, .boards = BOARDS_REACHABLE},
    {"gameWon", call_outcome, &OUTCOME, {B}, BOARDS_REACHABLE, .is_given = true},
    {"status", call_status, &STATUS, {B}, BOARDS_REACHABLE, .is_given = true},
};
// clang-format on

static const Assignment RULES = {
    .name = "rules",
    .position = 1,
    .letters = LETTERS,
    .drawn = " CH",
    .has_restrictions = true,
    .functions = FUNCTIONS,
    .function_count = COUNT_OF(FUNCTIONS),
};
REGISTER_ASSIGNMENT(RULES)
