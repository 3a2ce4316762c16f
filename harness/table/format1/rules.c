/* The notation and the cases of the format 1 tables of `rules`. */
#include "contract/types.h"
#include "table/format1/rows.h"

#include <string.h>
#include <strings.h>

/* The structs as rules.h had them. */
typedef struct {
    bool won;
    char winner;
} Outcome;

typedef struct {
    bool draw;
    bool won;
    bool undecided;
    char winner;
} Status;

typedef struct {
    int row;
    int column;
} Cell;

static const char LETTERS[] = ".CH";

/* In memory, a free cell holds its own number. */
static void board_from_grid(const Grid *grid, void *value) {
    char *cells = value;
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        Player player = grid->cells[cell];
        cells[cell] = (char)(player == NOBODY ? '0' + cell : LETTERS[player]);
    }
}

static bool read_cells(const char *cell, void *value) {
    return read_board_as(cell, LETTERS, board_from_grid, value);
}

static char *write_cells(const void *value) {
    char *text = copy_of(value, CELL_COUNT);
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        if (text[cell] == '0' + cell) {
            text[cell] = '.';
        }
    }
    return text;
}

static bool read_player(const char *cell, void *value) {
    return read_mark(cell, "CH", value);
}

static bool read_outcome(const char *cell, void *value) {
    Outcome *outcome = value;
    bool is_valid = read_mark(cell, "CHX", &outcome->winner);
    outcome->won = outcome->winner != 'X';
    return is_valid;
}

static char *write_outcome(const void *value) {
    const Outcome *outcome = value;
    return write_mark(&outcome->winner);
}

static bool read_status(const char *cell, void *value) {
    Status *status = value;
    status->winner = 'X';
    status->draw = strcasecmp(cell, "draw") == 0;
    status->undecided = strcasecmp(cell, "open") == 0;
    status->won = read_player(cell, &status->winner);
    return status->draw || status->undecided || status->won;
}

static char *write_status(const void *value) {
    const Status *status = value;
    if (status->won) {
        return write_mark(&status->winner);
    }
    return format("%s", status->draw ? "draw" : "open");
}

static bool read_move(const char *cell, void *value) {
    Cell *move = value;
    if (strcasecmp(cell, "none") == 0) {
        *move = (Cell){-1, -1};
        return true;
    }
    long number;
    bool is_valid = parse_number(cell, 0, CELL_COUNT - 1, &number);
    *move = (Cell){(int)(number / 3), (int)(number % 3)};
    return is_valid;
}

static char *write_move(const void *value) {
    const Cell *move = value;
    if (move->row < 0) {
        return format("none");
    }
    return format("%d", 3 * move->row + move->column);
}

// clang-format off
static const Type BOARD = {KIND_BYTES, CELL_COUNT, "nine of C, H and .", read_cells, write_cells,
                           .from_grid = board_from_grid};
static const Type PLAYER = {KIND_NUMBER, 1, "C or H", .read = read_player};
static const Type OUTCOME = {KIND_BYTES, sizeof(Outcome), "C, H, or X for no winner", read_outcome,
                             .write = write_outcome};
static const Type STATUS = {KIND_BYTES, sizeof(Status), "C, H, draw or open", read_status,
                            .write = write_status};
static const Type MOVE = {KIND_BYTES, sizeof(Cell), "a cell from 0 to 8, or none", read_move,
                          .write = write_move};

static const char *const EVERY_LINE[] = {
    "0 0 0 1 0 2", "1 0 1 1 1 2", "2 0 2 1 2 2", "0 0 1 0 2 0", "0 1 1 1 2 1", "0 2 1 2 2 2",
    "0 0 1 1 2 2", "2 0 1 1 0 2", NULL};
static const char *const UPDATES[] = {
    "C 0 0", "H 0 1", "C 0 2", "H 1 0", "C 1 1", "H 1 2", "C 2 0", "H 2 1", "C 2 2", NULL};

#define READ_BOARD {"board", &BOARD, ROLE_BOARD}
#define CHANGED_BOARD {"board", &BOARD, ROLE_CHANGED_BOARD}
#define CELL(row, column) {row, &INDEX, ROLE_ARGUMENT}, {column, &INDEX, ROLE_ARGUMENT}
#define LINE CELL("row1", "column1"), CELL("row2", "column2"), CELL("row3", "column3")
#define ROW(name, type, lists, ...) {name, NULL, type, {__VA_ARGS__}, BOARDS_REACHABLE, .arguments = (lists)}

static const Function FUNCTIONS[] = {
    ROW("isNumeric", &TRUTH, EVERY_CELL, READ_BOARD, CELL("row", "column")),
    ROW("occupied", &TRUTH, EVERY_CELL, READ_BOARD, CELL("row", "column")),
    ROW("update", NULL, UPDATES, CHANGED_BOARD, {"player", &PLAYER, ROLE_ARGUMENT}, CELL("row", "column")),
    ROW("play", &MOVE, NULL, READ_BOARD),
    ROW("winningSequence", &OUTCOME, EVERY_LINE, READ_BOARD, LINE),
    ROW("undecidedSequence", &TRUTH, EVERY_LINE, READ_BOARD, LINE),
    ROW("someRowWon", &OUTCOME, NULL, READ_BOARD),
    ROW("someColumnWon", &OUTCOME, NULL, READ_BOARD),
    ROW("downDiagonalWon", &OUTCOME, NULL, READ_BOARD),
    ROW("upDiagonalWon", &OUTCOME, NULL, READ_BOARD),
    ROW("someRowUndecided", &TRUTH, NULL, READ_BOARD),
    ROW("someColumnUndecided", &TRUTH, NULL, READ_BOARD),
    ROW("upDiagonalUndecided", &TRUTH, NULL, READ_BOARD),
    ROW("downDiagonalUndecided", &TRUTH, NULL, READ_BOARD),
    ROW("gameUndecided", &TRUTH, NULL, READ_BOARD),
    ROW("gameWon", &OUTCOME, NULL, READ_BOARD),
    ROW("status", &STATUS, NULL, READ_BOARD),
};
// clang-format on

const Assignment FORMAT1_RULES = {"rules", .letters = LETTERS, .drawn = " CH",
                                  .functions = FUNCTIONS, .function_count = COUNT_OF(FUNCTIONS)};
