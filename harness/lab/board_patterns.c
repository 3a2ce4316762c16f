/* Looks for what the boards that fail have in common. Each board is given its features, such as
 * "is won on the up diagonal", and the one or two that best set the failures apart are named. */
#include "lab/internal.h"

#include <math.h>
#include <string.h>

/* ---- The features of a board ---- */

enum { MOST_FEATURES = 320 };

/* Which features one board has. Every board of an assignment has them in the same order. */
typedef struct {
    uint64_t bits[MOST_FEATURES / 64];
    size_t count;
    const char **words; /* if not NULL, gets the words for each feature */
} Features;

enum { MOST_CELLS_NAMED = 64, SHORTEST_RUN = 3, LONGEST_RUN = 5 };

/* Adds the next feature. Its words are formatted only for a caller that wants them. */
#define ADD(features, holds, ...)                                                                  \
    do {                                                                                           \
        if ((features)->words != NULL) {                                                           \
            (features)->words[(features)->count] = format(__VA_ARGS__);                            \
        }                                                                                          \
        add_bit(features, holds);                                                                  \
    } while (0)

static void add_bit(Features *features, bool holds) {
    features->bits[features->count / 64] |= (uint64_t)holds << features->count % 64;
    features->count++;
}

static Grid grid_from(const char *cells, const char *players) {
    Grid grid = {0};
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        if (cells[cell] != FREE_CELL) {
            grid.cells[cell] = cells[cell] == players[0] ? FIRST_PLAYER : SECOND_PLAYER;
        }
    }
    return grid;
}

/* Bit i of a set of lines stands for LINES[i]. */
enum { TOP_ROW = 0x01, ROWS = 0x07, LEFT_COLUMN = 0x08, COLUMNS = 0x38, DIAGONALS = 0xc0 };

static void add_tic_tac_toe_lines(Features *features, const Grid *grid) {
    unsigned won = 0;
    bool has_free_line = false;
    for (int i = 0; i < LINE_COUNT; i++) {
        const int *cells = LINES[i].cells;
        int held_by[3] = {0};
        for (int cell = 0; cell < 3; cell++) {
            held_by[grid->cells[cells[cell]]]++;
        }
        bool is_won = held_by[FIRST_PLAYER] == 3 || held_by[SECOND_PLAYER] == 3;
        bool is_blocked = held_by[FIRST_PLAYER] > 0 && held_by[SECOND_PLAYER] > 0;
        won |= (unsigned)is_won << i;
        has_free_line |= held_by[NOBODY] == 3;
        ADD(features, is_won, "is won on %s (cells %d, %d, %d)", LINES[i].name, cells[0], cells[1],
            cells[2]);
        ADD(features, !is_won && !is_blocked, "has %s still open (cells %d, %d, %d)", LINES[i].name,
            cells[0], cells[1], cells[2]);
    }
    ADD(features, won & ROWS, "is won on a row");
    ADD(features, won & COLUMNS, "is won on a column");
    ADD(features, won & DIAGONALS, "is won on a diagonal");
    ADD(features, (won & ROWS) && !(won & TOP_ROW), "is won on a row other than the first");
    ADD(features, (won & COLUMNS) && !(won & LEFT_COLUMN),
        "is won on a column other than the first");
    ADD(features, won, "has three in a line");
    ADD(features, has_free_line, "has a line of three free cells");
    ADD(features, won && has_free_line, "is won, and also has a line of three free cells");
    ADD(features, !won && grid_count(grid, NOBODY) == 0, "is a tie: full, with no winner");
}

/* Any three cells, which finds a line that was mistyped. */
static void add_tic_tac_toe_triples(Features *features, const Grid *grid) {
    for (int a = 0; a < CELL_COUNT; a++) {
        for (int b = a + 1; b < CELL_COUNT; b++) {
            for (int c = b + 1; c < CELL_COUNT; c++) {
                ADD(features, grid_owner(grid, (int[]){a, b, c}) != NOBODY,
                    "has one mark in all of cells %d, %d, %d", a, b, c);
            }
        }
    }
}

typedef struct {
    int row_step;
    int column_step;
    const char *name;
} Direction;

/* The most equal marks that stand next to each other in that direction. */
static int longest_run(BoardShape shape, const char *cells, Direction direction) {
    int rows = (int)shape.rows;
    int columns = (int)shape.columns;
    int longest = 0;
    for (int start = 0; columns > 0 && start < rows * columns; start++) {
        int row = start / columns;
        int column = start % columns;
        int length = 0;
        while (cells[start] != FREE_CELL && row >= 0 && row < rows && column < columns &&
               cells[row * columns + column] == cells[start]) {
            length++;
            row += direction.row_step;
            column += direction.column_step;
        }
        if (length > longest) {
            longest = length;
        }
    }
    return longest;
}

static void add_runs(Features *features, BoardShape shape, const char *cells) {
    static const Direction DIRECTIONS[] = {{0, 1, "in a row"},
                                           {1, 0, "in a column"},
                                           {1, 1, "on a diagonal that falls to the right"},
                                           {-1, 1, "on a diagonal that rises to the right"}};
    for (size_t i = 0; i < COUNT_OF(DIRECTIONS); i++) {
        int longest = longest_run(shape, cells, DIRECTIONS[i]);
        for (int length = SHORTEST_RUN; length <= LONGEST_RUN; length++) {
            ADD(features, longest >= length, "has %d equal marks together %s", length,
                DIRECTIONS[i].name);
        }
    }
}

static const char *cell_name(BoardShape shape, size_t cell) {
    if (shape.rows == 3 && shape.columns == 3) {
        return format("cell %zu", cell);
    }
    return format("row %zu, column %zu (from the top left, which is 0, 0)", cell / shape.columns,
                  cell % shape.columns);
}

static void add_cells(Features *features, BoardShape shape, const char *players,
                      const char *cells) {
    for (size_t cell = 0; cell < shape.rows * shape.columns; cell++) {
        ADD(features, cells[cell] == FREE_CELL, "has %s free", cell_name(shape, cell));
        ADD(features, cells[cell] != FREE_CELL, "has %s taken", cell_name(shape, cell));
        for (const char *mark = players; *mark != '\0'; mark++) {
            ADD(features, cells[cell] == *mark, "has %c in %s", *mark, cell_name(shape, cell));
        }
    }
}

/* `players` is the marks of a game for two, first player first, or "" for any other board. */
static Features board_features(BoardShape shape, const char *players, const char *cells,
                               const char **words) {
    Features features = {.words = words};
    size_t cell_count = shape.rows * shape.columns;
    size_t pieces = board_piece_count(cells);
    bool is_tic_tac_toe = shape.rows == 3 && shape.columns == 3 && strlen(players) == 2;
    Grid grid = is_tic_tac_toe ? grid_from(cells, players) : (Grid){0};

    if (is_tic_tac_toe) {
        add_tic_tac_toe_lines(&features, &grid);
    } else {
        add_runs(&features, shape, cells);
    }
    for (size_t i = 0; players[i] != '\0'; i++) {
        if (is_tic_tac_toe) {
            ADD(&features, grid_has_line(&grid, (Player)(FIRST_PLAYER + i)), "is won by %c",
                players[i]);
        }
        ADD(&features, strchr(cells, players[i]) != NULL, "has at least one %c", players[i]);
    }
    ADD(&features, pieces == cell_count, "is full");
    if (is_tic_tac_toe) {
        ADD(&features, grid_is_unfinished(&grid), "is unfinished");
    }
    ADD(&features, pieces % 2 == 0, "has an even number of pieces");
    ADD(&features, pieces % 2 == 1, "has an odd number of pieces");
    if (cell_count <= MOST_CELLS_NAMED) {
        add_cells(&features, shape, players, cells);
    }
    if (is_tic_tac_toe) {
        add_tic_tac_toe_triples(&features, &grid);
    }
    return features;
}

/* ---- The features of the failures ---- */

enum { FEWEST_FAILURES = 4 };

static const double MOST_CHANCE = 1e-4;

/* Precision is the share of the boards with a feature that fail. */
static const double LEAST_PRECISION = 0.1;
static const double GOOD_PRECISION = 0.5;

typedef struct {
    const TriedBoard *boards;
    Features *features; /* of each board */
    size_t count;
    size_t failing;
} BoardSample;

/* The boards that have either of two features, which may be the same one. */
typedef struct {
    size_t first;
    size_t second;
    size_t boards;
    size_t failing;
} Cover;

static bool has_feature(const Features *features, size_t feature) {
    return (features->bits[feature / 64] >> feature % 64 & 1) != 0;
}

static Cover cover_of(const BoardSample *sample, size_t first, size_t second) {
    Cover cover = {first, second, 0, 0};
    for (size_t i = 0; i < sample->count; i++) {
        const Features *features = &sample->features[i];
        bool holds = has_feature(features, first) || has_feature(features, second);
        cover.boards += holds;
        cover.failing += holds && sample->boards[i].fails;
    }
    return cover;
}

static bool has_precision(Cover cover, double precision) {
    return (double)cover.failing >= precision * (double)cover.boards;
}

/* Finds the feature, or pair of features, that all failing boards have and the fewest passing
 * boards have. Only features that explain a good part of the failures are paired. */
static Cover best_cover(const BoardSample *sample) {
    Cover best = {.boards = sample->count, .failing = sample->failing};
    size_t promising[MOST_FEATURES];
    size_t promising_count = 0;
    for (size_t feature = 0; feature < sample->features[0].count; feature++) {
        Cover cover = cover_of(sample, feature, feature);
        if (cover.failing == sample->failing && cover.boards < best.boards) {
            best = cover;
        }
        if (cover.failing >= sample->failing / 8 + FEWEST_FAILURES &&
            has_precision(cover, GOOD_PRECISION)) {
            promising[promising_count++] = feature;
        }
    }
    if (has_precision(best, GOOD_PRECISION)) {
        return best;
    }

    for (size_t a = 0; a < promising_count; a++) {
        for (size_t b = a + 1; b < promising_count; b++) {
            Cover cover = cover_of(sample, promising[a], promising[b]);
            if (cover.failing == sample->failing && cover.boards < best.boards) {
                best = cover;
            }
        }
    }
    return best;
}

const char *shared_by_failures(BoardShape shape, const TriedBoard *boards, size_t count) {
    BoardSample sample = {boards, .count = count};
    Strings all_cells = {0};
    for (size_t i = 0; i < count; i++) {
        sample.failing += boards[i].fails;
        strings_add(&all_cells, boards[i].cells);
    }
    if (sample.failing < FEWEST_FAILURES || sample.failing == count) {
        return NULL;
    }
    const char *marks = marks_in(&all_cells);
    const char *players = strlen(marks) == 2 ? marks : "";
    sample.features = allocate(count * sizeof *sample.features);
    for (size_t i = 0; i < count; i++) {
        sample.features[i] = board_features(shape, players, boards[i].cells, NULL);
    }

    Cover best = best_cover(&sample);
    double chance = pow((double)best.boards / (double)count, (double)sample.failing);
    if (chance > MOST_CHANCE || !has_precision(best, LEAST_PRECISION)) {
        return NULL;
    }
    const char *words[MOST_FEATURES];
    board_features(shape, players, boards[0].cells, words);
    if (best.first == best.second) {
        return words[best.first];
    }
    return format("%s, or %s", words[best.first], words[best.second]);
}
