/* The checks of the three random functions. Each is a set of counts that are exactly binomial for
 * a right solution, and a count fails when one of its tails is below ONE_TAIL. The shipped tables
 * make fewer than 200 counts, so a right solution fails less than once in 2.5 billion seeds. */
#include "assignments/board_properties.h"

#include <math.h>
#include <string.h>

static const double ONE_TAIL = 1e-12;
static const double X_WINS = 737.0 / 1260, O_WINS = 121.0 / 420, TIES = 8.0 / 63;

/* The chance of `low` to `high` hits in so many tries. */
static double binomial(size_t low, size_t high, size_t tries, double chance) {
    double n = (double)tries, sum = 0;
    for (size_t hits = low; hits <= high; hits++) {
        double k = (double)hits;
        sum += exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) + k * log(chance) +
                   (n - k) * log1p(-chance));
    }
    return sum;
}

static bool is_implausible(size_t hits, size_t tries, double chance) {
    double mean = (double)tries * chance, gap = (double)hits - mean;
    if (gap * gap <= 9 * mean * (1 - chance)) { /* three deviations: no need for the long sum */
        return false;
    }
    return (gap < 0 ? binomial(0, hits, tries, chance) : binomial(hits, tries, tries, chance)) <
           ONE_TAIL;
}

static const char *about(size_t tries, double chance) {
    return with_commas((size_t)lround((double)tries * chance));
}

/* How many calls in a row, from the first, have the same board and argument. */
static size_t run_length(const Observation *calls, size_t count) {
    size_t length = 1;
    while (length < count && calls[length].board == calls[0].board &&
           calls[length].number[0] == calls[0].number[0]) {
        length++;
    }
    return length;
}

/* Returns why the move is illegal, or NULL. Sets the cell taken, which is -1 on a full board. */
static const char *illegal_move(const Observation *call, int *taken) {
    Grid before = grid_of(call->board);
    const char *after = call->answer;
    *taken = -1;
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        if (after[cell] == " xo"[before.cells[cell]]) {
            continue;
        }
        if (before.cells[cell] != NOBODY) {
            return "It changed a cell that was already taken.";
        }
        if (after[cell] != call->number[0]) {
            return "It wrote something other than the mark that it was given.";
        }
        if (*taken >= 0) {
            return "It took more than one cell.";
        }
        *taken = cell;
    }
    return *taken < 0 && grid_count(&before, NOBODY) > 0 ? "A cell is free, but it took none."
                                                         : NULL;
}

/* The same move made many times: every free cell about equally often, and in no fixed order. */
static const char *unfair_repeats(GridId board, const int *taken, size_t count) {
    Grid grid = grid_of(board);
    int free_cells = grid_count(&grid, NOBODY);
    if (free_cells < 2) {
        return NULL;
    }
    size_t times[CELL_COUNT] = {0}, same_again = 0;
    for (size_t i = 0; i < count; i++) {
        times[taken[i]]++;
        same_again += i > 0 && taken[i] == taken[i - 1];
    }
    double chance = 1.0 / free_cells;
    int worst = -1;
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        if (grid.cells[cell] == NOBODY && is_implausible(times[cell], count, chance) &&
            (worst < 0 || times[cell] > times[worst])) {
            worst = cell;
        }
    }
    const char *where =
        format("In %s moves on \"%s\"", with_commas(count), grid_write(&grid, ".xo"));
    if (worst >= 0) {
        return format("The free cells are not equally likely. %s it took row %d, column %d, %s "
                      "times. A fair choice takes each about %s times.",
                      where, worst / 3, worst % 3, with_commas(times[worst]), about(count, chance));
    }
    if (is_implausible(same_again, count - 1, chance)) {
        return format("Its moves follow a pattern. %s it took the same cell twice running %s "
                      "times. Random moves do that about %s times.",
                      where, with_commas(same_again), about(count - 1, chance));
    }
    return NULL;
}

/* All boards with equally many free cells together: the first of them as often as the last. */
static const char *unfair_overall(const Observation *calls, const int *taken, size_t count) {
    size_t tries[CELL_COUNT + 1] = {0}, times[CELL_COUNT + 1][CELL_COUNT] = {{0}};
    for (size_t i = 0; i < count; i++) {
        Grid grid = grid_of(calls[i].board);
        int rank = 0, free_cells = grid_count(&grid, NOBODY);
        for (int cell = 0; cell < taken[i]; cell++) {
            rank += grid.cells[cell] == NOBODY;
        }
        tries[free_cells]++;
        times[free_cells][rank]++;
    }
    for (int free_cells = 2; free_cells <= CELL_COUNT; free_cells++) {
        for (int rank = 0; rank < free_cells; rank++) {
            if (is_implausible(times[free_cells][rank], tries[free_cells], 1.0 / free_cells)) {
                return format("The free cells are not equally likely. In %s moves with %d cells "
                              "free it took number %d of them %s times, not about %s.",
                              with_commas(tries[free_cells]), free_cells, rank + 1,
                              with_commas(times[free_cells][rank]),
                              about(tries[free_cells], 1.0 / free_cells));
            }
        }
    }
    return NULL;
}

const char *check_random_move(const Observation *calls, size_t count, const char **reasons) {
    int *taken = allocate(count * sizeof *taken);
    bool all_legal = true;
    for (size_t i = 0; i < count; i++) {
        reasons[i] = illegal_move(&calls[i], &taken[i]);
        all_legal &= reasons[i] == NULL;
    }
    for (size_t i = 0, length; all_legal && i < count; i += length) {
        length = run_length(calls + i, count - i);
        /* Fewer than ten moves can never be implausible. */
        const char *unfair = length < 10 ? NULL : unfair_repeats(calls[i].board, taken + i, length);
        if (unfair) {
            return unfair;
        }
    }
    return all_legal ? unfair_overall(calls, taken, count) : NULL;
}

/* What the shares suggest, said only when they fit that mistake's own exact shares. */
static const char *likely_cause(size_t x, size_t o, size_t games) {
    if (!is_implausible(x, games, O_WINS) && !is_implausible(o, games, X_WINS)) {
        return " These are the shares of games in which o moves first.";
    }
    /* Of the 126 full boards, x alone has a line on 62, o alone on 12, and both on 36. */
    if ((!is_implausible(x, games, 98.0 / 126) && !is_implausible(o, games, 12.0 / 126)) ||
        (!is_implausible(x, games, 62.0 / 126) && !is_implausible(o, games, 48.0 / 126))) {
        return " These are the shares of games that go on after a win.";
    }
    return "";
}

const char *check_random_game(const Observation *calls, size_t count, const char **reasons) {
    size_t x = 0, o = 0, ties = 0, equal_pairs = 0;
    for (size_t i = 0; i < count; i++) {
        char result = *(const char *)calls[i].answer;
        x += result == 'x';
        o += result == 'o';
        ties += result == ' ';
        equal_pairs += i % 2 == 1 && result == *(const char *)calls[i - 1].answer;
        if (result != 'x' && result != 'o' && result != ' ') {
            reasons[i] = "The result of a game must be 'x', 'o', or ' ' (a space) for a tie.";
        }
    }
    if (x + o + ties < count) {
        return NULL;
    }
    if (is_implausible(x, count, X_WINS) || is_implausible(o, count, O_WINS) ||
        is_implausible(ties, count, TIES)) {
        return format("Of %s games x won %s, o won %s and %s were ties. Random games give about "
                      "%s, %s and %s.%s",
                      with_commas(count), with_commas(x), with_commas(o), with_commas(ties),
                      about(count, X_WINS), about(count, O_WINS), about(count, TIES),
                      likely_cause(x, o, count));
    }
    if (is_implausible(equal_pairs, count / 2, X_WINS * X_WINS + O_WINS * O_WINS + TIES * TIES)) {
        return "Its results follow a pattern: each game must be independent of the one before.";
    }
    return NULL;
}

/* Calls with equally many games: their results must spread around the mean as a binomial does. */
static const char *wrong_spread(const size_t *wins, size_t count, size_t games) {
    double mean = (double)games * X_WINS, deviation = sqrt(mean * (1 - X_WINS));
    size_t low = (size_t)ceil(mean - deviation), high = (size_t)(mean + deviation);
    size_t below = 0, near = 0;
    for (size_t i = 0; i < count; i++) {
        below += wins[i] <= (size_t)mean;
        near += wins[i] >= low && wins[i] <= high;
    }
    if (is_implausible(below, count, binomial(0, (size_t)mean, games, X_WINS)) ||
        is_implausible(near, count, binomial(low, high, games, X_WINS))) {
        return format("The results of %zu calls of ttt_x_win_rate(%zu) do not vary as that many "
                      "fresh random games would.",
                      count, games);
    }
    return NULL;
}

const char *check_win_rate(const Observation *calls, size_t count, const char **reasons) {
    size_t *wins = allocate(count * sizeof *wins), all_wins = 0, all_games = 0;
    bool all_possible = true, all_whole = true;
    for (size_t i = 0; i < count; i++) {
        double share, games = calls[i].number[0];
        memcpy(&share, calls[i].answer, sizeof share);
        double rounding =
            1e-6 + fmin(1e-7 * games, 0.4 / games); /* of a float that adds up 1 / games */
        if (!(share >= 0 && share <= 1 + rounding)) {
            reasons[i] = "A share is a number from 0 to 1.";
        } else if (fabs(share - round(share * games) / games) > rounding) {
            reasons[i] = format("No number of wins out of %g gives that share.", games);
        } else {
            wins[i] = (size_t)lround(share * games);
        }
        all_possible &= reasons[i] == NULL;
        all_whole &= share == 0 || share == 1;
        all_wins += wins[i];
        all_games += (size_t)games;
    }
    if (!all_possible) {
        return NULL;
    }
    if (is_implausible(all_wins, all_games, X_WINS)) {
        return format("By its results x won %s of %s games. Random games give about %s.%s",
                      with_commas(all_wins), with_commas(all_games), about(all_games, X_WINS),
                      all_whole && all_wins > 0
                          ? " Every result is exactly 0 or 1: in C, dividing one int by "
                            "another drops the fraction."
                          : "");
    }
    for (size_t i = 0, length; i < count; i += length) {
        length = run_length(calls + i, count - i);
        const char *spread = wrong_spread(wins + i, length, (size_t)calls[i].number[0]);
        if (spread) {
            return spread;
        }
    }
    return NULL;
}
