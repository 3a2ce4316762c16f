/* Looks for what the failing boards have in common. It states only what is true of every one of
 * them, and only if that could hardly be chance. */
#include "explain/explain.h"

#include <math.h>

enum { MOST_FEATURES = 192, FEWEST_BOARDS = 4 };

static const double MOST_CHANCE = 1e-4, LEAST_PRECISION = 0.1, GOOD_PRECISION = 0.5;

/* One board's features. Every board goes through the same list, and only one notes the words. */
typedef struct {
    uint64_t bits[MOST_FEATURES / 64];
    size_t count;
    const char **words;
    bool fails;
} Features;

#define NOTE(features, holds, ...)                                                                 \
    ((features)->words ? (void)((features)->words[(features)->count] = format(__VA_ARGS__))        \
                       : (void)0,                                                                  \
     note(features, holds))

static void note(Features *features, bool holds) {
    features->bits[features->count / 64] |= (uint64_t)holds << features->count % 64;
    features->count++;
}

static bool has(const Features *features, size_t feature) {
    return features->bits[feature / 64] >> feature % 64 & 1;
}

static void note_lines(Features *f, const Grid *grid) {
    unsigned won = 0, empty = 0;
    for (int line = 0; line < LINE_COUNT; line++) {
        const int *cells = LINES[line].cells;
        unsigned held =
            1U << grid->cells[cells[0]] | 1U << grid->cells[cells[1]] | 1U << grid->cells[cells[2]];
        won |= (unsigned)(grid_owner(grid, cells) != NOBODY) << line;
        empty |= held == 1U << NOBODY;
        NOTE(f, won >> line & 1, "is won on %s (cells %d, %d, %d)", LINES[line].name, cells[0],
             cells[1], cells[2]);
        NOTE(f, (held & 1U << NOBODY) && held != 7, "has %s still open (cells %d, %d, %d)",
             LINES[line].name, cells[0], cells[1], cells[2]);
    }
    NOTE(f, won & 0x07, "is won on a row");
    NOTE(f, won & 0x38, "is won on a column");
    NOTE(f, won & 0xc0, "is won on a diagonal");
    NOTE(f, (won & 0x06) && !(won & 0x01), "is won on a row other than the first");
    NOTE(f, (won & 0x30) && !(won & 0x08), "is won on a column other than the first");
    NOTE(f, won, "has three in a line");
    NOTE(f, empty, "has a line of three free cells");
    NOTE(f, won && empty, "is won, and also has a line of three free cells");
    NOTE(f, !won && grid_count(grid, NOBODY) == 0, "is a tie: full, with no winner");
}

static Features features_of(GridId board, const char *drawn, const char **words) {
    Features features = {.words = words}, *f = &features;
    Grid grid = grid_of(board);
    int pieces = CELL_COUNT - grid_count(&grid, NOBODY);
    note_lines(f, &grid);
    for (Player player = FIRST_PLAYER; player <= SECOND_PLAYER; player++) {
        NOTE(f, grid_has_line(&grid, player), "is won by %c", drawn[player]);
        NOTE(f, grid_count(&grid, player) > 0, "has at least one %c", drawn[player]);
    }
    NOTE(f, pieces == CELL_COUNT, "is full");
    NOTE(f, grid_is_unfinished(&grid), "is unfinished");
    NOTE(f, pieces % 2 == 0, "has an even number of pieces");
    NOTE(f, pieces % 2 == 1, "has an odd number of pieces");
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        NOTE(f, grid.cells[cell] == NOBODY, "has cell %d free", cell);
        NOTE(f, grid.cells[cell] != NOBODY, "has cell %d taken", cell);
        NOTE(f, grid.cells[cell] == FIRST_PLAYER, "has %c in cell %d", drawn[FIRST_PLAYER], cell);
        NOTE(f, grid.cells[cell] == SECOND_PLAYER, "has %c in cell %d", drawn[SECOND_PLAYER], cell);
    }
    for (int a = 0; a < CELL_COUNT; a++) {
        for (int b = a + 1; b < CELL_COUNT; b++) {
            for (int c = b + 1; c < CELL_COUNT; c++) {
                NOTE(f, grid_owner(&grid, (int[]){a, b, c}) != NOBODY,
                     "has one mark in all of cells %d, %d, %d", a, b, c);
            }
        }
    }
    return features;
}

typedef struct {
    size_t first, second; /* the same, for one feature alone */
    size_t boards, failing;
} Cover;

static Cover cover_of(const Features *boards, size_t count, size_t first, size_t second) {
    Cover cover = {first, second, 0, 0};
    for (size_t i = 0; i < count; i++) {
        bool holds = has(&boards[i], first) || has(&boards[i], second);
        cover.boards += holds;
        cover.failing += holds && boards[i].fails;
    }
    return cover;
}

/* Of the features, and pairs of telling ones, that hold for every failure: the rarest. */
static Cover best_cover(const Features *boards, size_t count, size_t failing) {
    Cover best = {.boards = count};
    size_t telling[MOST_FEATURES], telling_count = 0;
    for (size_t feature = 0; feature < boards[0].count; feature++) {
        Cover cover = cover_of(boards, count, feature, feature);
        best = cover.failing == failing && cover.boards < best.boards ? cover : best;
        if (cover.failing >= failing / 8 + FEWEST_BOARDS &&
            (double)cover.failing >= GOOD_PRECISION * (double)cover.boards) {
            telling[telling_count++] = feature;
        }
    }
    bool needs_a_pair = (double)failing < GOOD_PRECISION * (double)best.boards;
    for (size_t a = 0; needs_a_pair && a < telling_count; a++) {
        for (size_t b = a + 1; b < telling_count; b++) {
            Cover cover = cover_of(boards, count, telling[a], telling[b]);
            best = cover.failing == failing && cover.boards < best.boards ? cover : best;
        }
    }
    return best;
}

const char *shared_by_failures(const Assignment *assignment, const Cases *cases,
                               const bool *wrong) {
    enum { UNUSED, RIGHT, WRONG };
    uint8_t *state = allocate(NO_GRID + 1);
    for (size_t i = 0; i < cases->count; i++) {
        state[cases->boards[i]] = wrong[i] || state[cases->boards[i]] == WRONG ? WRONG : RIGHT;
    }
    Features *boards = allocate(GRID_COUNT * sizeof *boards);
    size_t count = 0, failing = 0;
    for (GridId board = 0; board < GRID_COUNT; board++) {
        if (state[board] != UNUSED) {
            boards[count] = features_of(board, assignment->drawn, NULL);
            failing += boards[count++].fails = state[board] == WRONG;
        }
    }
    if (failing < FEWEST_BOARDS || failing == count) {
        return NULL;
    }
    Cover best = best_cover(boards, count, failing);
    if (pow((double)best.boards / (double)count, (double)failing) > MOST_CHANCE ||
        (double)failing < LEAST_PRECISION * (double)best.boards) {
        return NULL;
    }
    const char *words[MOST_FEATURES];
    features_of(0, assignment->drawn, words);
    return best.first == best.second ? words[best.first]
                                     : format("%s, or %s", words[best.first], words[best.second]);
}
