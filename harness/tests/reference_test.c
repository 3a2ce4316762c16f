/* The reference against known figures, and against a second formulation: each player's cells as the
 * bits of a number, and the boards found by playing every game. */
#include "../../reference/base3/base3.h"
#include "../../reference/board/board.h"
#include "../../reference/rules/rules.h"

#include "lab/lab.h"
#include "tests/support.h"

#include <math.h>

static const unsigned MASKS[] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};
enum { ROWS = 0x07, COLUMNS = 0x38, DOWN = 0x40, UP = 0x80, FULL = 0777 };

typedef struct {
    unsigned first, second;
} Bits;

static unsigned lines_of(unsigned player) {
    unsigned lines = 0;
    for (unsigned i = 0; i < 8; i++) {
        lines |= (unsigned)((player & MASKS[i]) == MASKS[i]) << i;
    }
    return lines;
}

static unsigned open_lines(Bits b) {
    return (lines_of(~b.first) | lines_of(~b.second)) & ~lines_of(b.first | b.second);
}

/* `marks` is the first player's, the second's, and a free cell's; NUL stands for its digit. */
static char *spell(Bits b, const char *marks) {
    char *cells = allocate(10);
    for (unsigned i = 0; i < 9; i++) {
        cells[i] = (char)(b.first >> i & 1    ? marks[0]
                          : b.second >> i & 1 ? marks[1]
                          : marks[2]          ? marks[2]
                                              : '0' + (int)i);
    }
    return cells;
}

static unsigned short number_of(Bits b) {
    return (unsigned short)strtol(spell(b, "210"), NULL, 3);
}

static Bits after(Bits b, unsigned cell) {
    bool is_firsts = __builtin_popcountll(b.first) == __builtin_popcount(b.second);
    return is_firsts ? (Bits){b.first | 1U << cell, b.second}
                     : (Bits){b.first, b.second | 1U << cell};
}

static Bits reachable[19683];
static size_t reachable_count, games[3];

static void play_all(Bits b) {
    static bool seen[512][512];
    if (!seen[b.first][b.second]) {
        seen[b.first][b.second] = true;
        reachable[reachable_count++] = b;
    }
    if (lines_of(b.first) || lines_of(b.second) || (b.first | b.second) == FULL) {
        games[lines_of(b.first) ? 0 : lines_of(b.second) ? 1 : 2]++;
        return;
    }
    for (unsigned cell = 0; cell < 9; cell++) {
        if (!((b.first | b.second) >> cell & 1)) {
            play_all(after(b, cell));
        }
    }
}

static void find_boards(void) {
    play_all((Bits){0, 0});
}

TestSuite(reference, .init = find_boards);

/* cr_assert sends a message for each call, which is too slow for every board. */
#define CHECK(condition)                                                                           \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            cr_assert_fail("%s, on %s", #condition, spell(b, "XO."));                              \
        }                                                                                          \
    } while (0)

Test(reference, the_boards_are_the_known_ones) {
    cr_assert(games[0] == 131184 && games[1] == 77904 && games[2] == 46080);
    cr_assert_eq(reachable_count, 5478);
    size_t by_rule = 0;
    for (GridId id = 0; id < GRID_COUNT; id++) {
        Grid grid = grid_of(id);
        by_rule += grid_is_reachable(&grid);
    }
    cr_assert_eq(by_rule, 5478);
    for (size_t i = 0; i < reachable_count; i++) {
        Bits b = reachable[i];
        Grid grid;
        CHECK(grid_read(spell(b, "xo."), ".xo", &grid) && grid_is_reachable(&grid));
    }
}

Test(reference, base3_conversions) {
    for (unsigned both = 0; both < 512 * 512; both++) {
        Bits b = {both / 512, both % 512};
        if (b.first & b.second) {
            continue;
        }
        char digits[10], picture[60], *m = spell(b, "XO ");
        CHECK(b3tous(spell(b, "210")) == number_of(b));
        b3fromus(digits, number_of(b));
        CHECK(equal(digits, spell(b, "210")));
        boardfromb3(picture, digits);
        CHECK(
            equal(picture,
                  format(" %c | %c | %c \n---+---+---\n %c | %c | %c \n---+---+---\n %c | %c | %c ",
                         m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8])));
        memset(digits, '?', sizeof digits);
        boardtob3(digits, picture);
        CHECK(equal(digits, spell(b, "210")));
    }
}

Test(reference, base3_play) {
    size_t results[128] = {0}, by_pieces[10] = {0};
    for (size_t i = 0; i < reachable_count; i++) {
        Bits b = reachable[i];
        unsigned taken = b.first | b.second;
        char result = winner(number_of(b));
        results[(uint8_t)result]++;
        by_pieces[(uint8_t)get_move(spell(b, "210"))]++;
        CHECK(result == (lines_of(b.first)    ? '2'
                         : lines_of(b.second) ? '1'
                         : taken == FULL      ? '0'
                                              : ' '));
        CHECK(get_move(spell(b, "210")) == __builtin_popcountll(taken));
        CHECK(get_turn(spell(b, "210")) == (after(b, 9).first != b.first ? '2' : '1'));
        for (unsigned cell = 0; cell < 9; cell++) {
            CHECK(next(number_of(b), (char)cell) ==
                  (taken >> cell & 1 ? 0 : number_of(after(b, cell))));
        }
    }
    cr_assert(results['2'] == 626 && results['1'] == 316 && results['0'] == 16 &&
              results[' '] == 4520);
    cr_assert_arr_eq(by_pieces, ((size_t[]){1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78}),
                     sizeof by_pieces);
    cr_assert(next(7721, 1) == 9908 && next(0, 9) == 0 && next(0, -1) == 0 && next(19683, 0) == 0);
}

static bool is_outcome(Outcome outcome, Bits b, unsigned lines) {
    int mark = lines_of(b.first) & lines ? 'C' : lines_of(b.second) & lines ? 'H' : 'X';
    return outcome.winner == mark && outcome.won == (mark != 'X');
}

Test(reference, rules_outcomes) {
    size_t undecided = 0, early_draws = 0;
    for (size_t i = 0; i < reachable_count; i++) {
        Bits b = reachable[i];
        char(*board)[3] = (char(*)[3])spell(b, "CH");
        unsigned open = open_lines(b), taken = b.first | b.second;
        CHECK(is_outcome(someRowWon(board), b, ROWS) &&
              is_outcome(someColumnWon(board), b, COLUMNS));
        CHECK(is_outcome(downDiagonalWon(board), b, DOWN) &&
              is_outcome(upDiagonalWon(board), b, UP));
        CHECK(is_outcome(gameWon(board), b, 0xff));
        CHECK(someRowUndecided(board) == !!(open & ROWS) &&
              someColumnUndecided(board) == !!(open & COLUMNS));
        CHECK(downDiagonalUndecided(board) == !!(open & DOWN) &&
              upDiagonalUndecided(board) == !!(open & UP));
        Status state = status(board);
        CHECK(is_outcome((Outcome){state.won, state.winner}, b, 0xff));
        CHECK(state.undecided == (!state.won && open) && state.draw == (!state.won && !open));
        CHECK(gameUndecided(board) == !!open);
        undecided += gameUndecided(board);
        early_draws += state.draw && taken != FULL;
    }
    cr_assert(undecided == 5312 && early_draws == 40);
}

Test(reference, rules_cells_and_sequences) {
    for (size_t i = 0; i < reachable_count; i++) {
        Bits b = reachable[i];
        char(*board)[3] = (char(*)[3])spell(b, "CH");
        unsigned taken = b.first | b.second;
        for (int line = 0; line < 8; line++) {
            const int *c = LINES[line].cells;
            CHECK(is_outcome(
                winningSequence(board, c[0] / 3, c[0] % 3, c[1] / 3, c[1] % 3, c[2] / 3, c[2] % 3),
                b, 1U << line));
            CHECK(undecidedSequence(board, c[0] / 3, c[0] % 3, c[1] / 3, c[1] % 3, c[2] / 3,
                                    c[2] % 3) == (open_lines(b) >> line & 1));
        }
        Cell move = play(board);
        CHECK(3 * move.row + move.column == (taken == FULL ? -4 : __builtin_ctzll(~taken)));
        for (int cell = 0; cell < 9; cell++) {
            CHECK(occupied(board, cell / 3, cell % 3) == (taken >> cell & 1));
            CHECK(isNumeric(board, cell / 3, cell % 3) == !(taken >> cell & 1));
            update(board, 'H', cell / 3, cell % 3);
            CHECK(equal(
                (char *)board,
                spell((Bits){b.first & ~0U << (cell + 1), b.second | ((2U << cell) - 1)}, "CH")));
        }
    }
}

static void play_console_games(const char *cells, size_t ends[3]) {
    char board[3][3];
    memcpy(board, cells, sizeof board);
    if (status(board).undecided) {
        Cell move = play(board);
        update(board, 'C', move.row, move.column);
    }
    Status state = status(board);
    if (!state.undecided) {
        ends[state.draw ? 2 : state.winner == 'H']++;
    }
    for (int cell = 0; state.undecided && cell < 9; cell++) {
        char *reply = copy_of((char *)board, sizeof board);
        if (reply[cell] == '0' + cell) {
            reply[cell] = 'H';
            play_console_games(reply, ends);
        }
    }
}

Test(reference, all_console_games) {
    size_t ends[3] = {0};
    play_console_games("012345678", ends);
    cr_assert(ends[0] == 83 && ends[1] == 58 && ends[2] == 16);
}

Test(reference, board_lines) {
    size_t both_win = 0;
    for (unsigned both = 0; both < 512 * 512; both++) {
        Bits b = {both / 512, both % 512};
        if (b.first & b.second) {
            continue;
        }
        TTTBoard *board = ttt_new();
        for (int cell = 0; cell < 9; cell++) {
            CHECK(!ttt_occupied(board, cell / 3, cell % 3));
            ttt_set(board, cell / 3, cell % 3, spell(b, "xo ")[cell]);
            CHECK(ttt_occupied(board, cell / 3, cell % 3) == ((b.first | b.second) >> cell & 1));
        }
        for (const char *mark = "xo"; *mark; mark++) {
            unsigned lines = lines_of(*mark == 'x' ? b.first : b.second);
            for (int i = 0; i < 3; i++) {
                CHECK(ttt_row_full(board, i, *mark) == (lines >> i & 1));
                CHECK(ttt_column_full(board, i, *mark) == (lines >> (3 + i) & 1));
            }
            CHECK(ttt_diagonal_full(board, *mark) == !!(lines & (DOWN | UP)));
            CHECK(ttt_win_for(board, *mark) == !!lines);
        }
        both_win += ttt_win_for(board, 'x') && ttt_win_for(board, 'o');
        ttt_free(board);
    }
    cr_assert_eq(both_win, 312);
}

Test(reference, random_play_has_the_exact_shares) {
    enum { GAMES = 200000 };
    double results[128] = {0};
    srand(1);
    for (int game = 0; game < GAMES; game++) {
        results[(uint8_t)ttt_random_game()] += 1.0 / (double)GAMES;
    }
    const double six_deviations = 3 / sqrt(GAMES);
    cr_assert_float_eq(results['o'], 121.0 / 420, six_deviations);
    cr_assert_float_eq(results[' '], 8.0 / 63, six_deviations);
    cr_assert_float_eq(ttt_x_win_rate(GAMES), 737.0 / 1260, six_deviations);
}

Test(reference, the_three_programs) {
    static const char *const GAMES[][2] = {
        {"3 4", "I won; better luck next time\n"},
        {"1 4 7", "Congratulations! You won\n"},
        {"x 0 9 11 1 3 6 8", "It's a draw\n"},
        {"3", "enter cell: \n"},
    };
    const char *run = "make run SUBMISSION=reference BUILD=\"$B\"";
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        const char *shown = must("printf '%%s\\n' %s | %s ONLY=rules", GAMES[i][0], run);
        cr_assert(starts_with(shown, "['0', '1', '2']\n") && ends_with(shown, GAMES[i][1]), "%s",
                  shown);
        cr_assert_eq(strstr(shown, "invalid selection; reenter: ") != NULL, i == 2);
    }
    assert_lacks(must("%s ONLY=base3", run), "WRONG");
    assert_has(must("%s ONLY=base3 ARGS=101120202", run), "b3tous     7715");
    assert_has(must("%s ONLY=board ARGS='1000 7'", run), "exact 0.5849");
}
