/* The checks of the three random functions. Each is a set of counts that are exactly binomial for
 * a right solution, and a count fails when one of its tails is below ONE_TAIL. The shipped tables
 * make fewer than 200 counts, so a right solution fails less than once in 2.5 billion seeds. */
#pragma once

#include "checks.h"

#include "base/text.h"
#include "board.h"

#include <math.h>

enum { CELLS = 9, FEWEST_MOVES_TO_JUDGE = 10 };

static const double ONE_TAIL = 1e-12;

/* The exact chances of the three ends of a random game. */
static const double X_WINS = 737.0 / 1260;
static const double O_WINS = 121.0 / 420;
static const double TIES = 8.0 / 63;

/* The chance of `low` to `high` hits in so many tries. */
static double binomial(size_t low, size_t high, size_t tries, double chance) {
    double n = (double)tries;
    double sum = 0;
    for (size_t hits = low; hits <= high; hits++) {
        double k = (double)hits;
        double log_ways = lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1);
        sum += exp(log_ways + k * log(chance) + (n - k) * log1p(-chance));
    }
    return sum;
}

static bool is_implausible(size_t hits, size_t tries, double chance) {
    double mean = (double)tries * chance;
    double gap = (double)hits - mean;
    if (gap * gap <= 9 * mean * (1 - chance)) { /* within three deviations: skip the long sum */
        return false;
    }
    if (gap < 0) {
        return binomial(0, hits, tries, chance) < ONE_TAIL;
    }
    return binomial(hits, tries, tries, chance) < ONE_TAIL;
}

/* The expected number of hits, as text. */
static const char *about(size_t tries, double chance) {
    return with_commas((size_t)lround((double)tries * chance));
}

/* ttt_random_move(board, mark) */

static char cell_of(const TTTBoard *board, int cell) {
    return board->cells[cell / 3][cell % 3];
}

static char mark_of(const CheckedCall *call) {
    return *(const char *)call->argument[1];
}

/* How many of the cells before `end` are free. */
static int free_cells_before(const CheckedCall *call, int end) {
    int count = 0;
    for (int cell = 0; cell < end; cell++) {
        count += cell_of(call->argument[0], cell) == ' ';
    }
    return count;
}

/* Returns why the move is illegal, or NULL. Sets the cell taken, which is -1 on a full board. */
static const char *illegal_move(const CheckedCall *call, int *taken) {
    *taken = -1;
    for (int cell = 0; cell < CELLS; cell++) {
        char before = cell_of(call->argument[0], cell);
        char after = cell_of(call->after[0], cell);
        if (after == before) {
            continue;
        }
        if (before != ' ') {
            return "It changed a cell that was already taken.";
        }
        if (after != mark_of(call)) {
            return "It wrote something other than the mark that it was given.";
        }
        if (*taken >= 0) {
            return "It took more than one cell.";
        }
        *taken = cell;
    }
    if (*taken < 0 && free_cells_before(call, CELLS) > 0) {
        return "A cell is free, but it took none.";
    }
    return NULL;
}

/* How many calls in a row, from the first, ask for the same move. */
static size_t same_move_count(const CheckedCall *calls, size_t count) {
    size_t length = 1;
    while (length < count && equal(calls[length].board, calls[0].board) &&
           mark_of(&calls[length]) == mark_of(&calls[0])) {
        length++;
    }
    return length;
}

/* One move made many times must take each free cell about equally often, and in no fixed order. */
static const char *unfair_repeats(const CheckedCall *call, const int *taken, size_t count) {
    int free_cells = free_cells_before(call, CELLS);
    if (free_cells < 2 || count < FEWEST_MOVES_TO_JUDGE) {
        return NULL;
    }
    size_t times[CELLS] = {0};
    size_t same_again = 0;
    for (size_t i = 0; i < count; i++) {
        times[taken[i]]++;
        same_again += i > 0 && taken[i] == taken[i - 1];
    }
    double chance = 1.0 / free_cells;
    int worst = -1;
    for (int cell = 0; cell < CELLS; cell++) {
        bool is_unfair = call->board[cell] == '.' && is_implausible(times[cell], count, chance);
        if (is_unfair && (worst < 0 || times[cell] > times[worst])) {
            worst = cell;
        }
    }

    const char *where = format("In %s moves on \"%s\"", with_commas(count), call->board);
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

/* Over all boards with equally many free cells, it must take the first as often as the last. */
static const char *unfair_overall(const CheckedCall *calls, const int *taken, size_t count) {
    size_t tries[CELLS + 1] = {0};
    size_t times[CELLS + 1][CELLS] = {{0}}; /* by free cells, and by the rank of the one taken */
    for (size_t i = 0; i < count; i++) {
        int free_cells = free_cells_before(&calls[i], CELLS);
        tries[free_cells]++;
        times[free_cells][free_cells_before(&calls[i], taken[i])]++;
    }
    for (int free_cells = 2; free_cells <= CELLS; free_cells++) {
        double chance = 1.0 / free_cells;
        for (int rank = 0; rank < free_cells; rank++) {
            if (is_implausible(times[free_cells][rank], tries[free_cells], chance)) {
                return format("The free cells are not equally likely. In %s moves with %d cells "
                              "free it took number %d of them %s times, not about %s.",
                              with_commas(tries[free_cells]), free_cells, rank + 1,
                              with_commas(times[free_cells][rank]),
                              about(tries[free_cells], chance));
            }
        }
    }
    return NULL;
}

static const char *check_random_move(const CheckedCall *calls, size_t count, const char **reasons) {
    int *taken = allocate(count * sizeof *taken);
    bool all_are_legal = true;
    for (size_t i = 0; i < count; i++) {
        reasons[i] = illegal_move(&calls[i], &taken[i]);
        all_are_legal &= reasons[i] == NULL;
    }
    if (!all_are_legal) {
        return NULL;
    }
    size_t first = 0;
    while (first < count) {
        size_t length = same_move_count(calls + first, count - first);
        const char *unfair = unfair_repeats(&calls[first], taken + first, length);
        if (unfair != NULL) {
            return unfair;
        }
        first += length;
    }
    return unfair_overall(calls, taken, count);
}

/* ttt_random_game() */

static bool fits(size_t x, size_t o, size_t games, double x_share, double o_share) {
    return !is_implausible(x, games, x_share) && !is_implausible(o, games, o_share);
}

/* Names a mistake only if the wins fit that mistake's own exact shares. */
static const char *likely_cause(size_t x, size_t o, size_t games) {
    if (fits(x, o, games, O_WINS, X_WINS)) {
        return " These are the shares of games in which o moves first.";
    }
    /* Of the 126 full boards, x alone has a line on 62, o alone on 12, and both on 36. */
    if (fits(x, o, games, 98.0 / 126, 12.0 / 126) || fits(x, o, games, 62.0 / 126, 48.0 / 126)) {
        return " These are the shares of games that go on after a win.";
    }
    return "";
}

static const char *check_random_game(const CheckedCall *calls, size_t count, const char **reasons) {
    size_t x = 0;
    size_t o = 0;
    size_t ties = 0;
    size_t equal_pairs = 0;
    for (size_t i = 0; i < count; i++) {
        char result = *(const char *)calls[i].result;
        x += result == 'x';
        o += result == 'o';
        ties += result == ' ';
        equal_pairs += i % 2 == 1 && result == *(const char *)calls[i - 1].result;
        if (result != 'x' && result != 'o' && result != ' ') {
            reasons[i] = "The result of a game must be 'x', 'o', or ' ' (a space) for a tie.";
        }
    }
    if (x + o + ties < count) {
        return NULL;
    }
    if (!fits(x, o, count, X_WINS, O_WINS) || is_implausible(ties, count, TIES)) {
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

/* ttt_x_win_rate(games) */

static int games_of(const CheckedCall *call) {
    return *(const int *)call->argument[0];
}

/* Returns why no games could give that result, or NULL. Sets the number of wins that gives it. */
static const char *impossible_share(const CheckedCall *call, size_t *wins) {
    double share = *(const double *)call->result;
    double games = games_of(call);
    /* The rounding error of a float that adds up 1 / games for each win. */
    double rounding = 1e-6 + fmin(1e-7 * games, 0.4 / games);
    if (!(share >= 0 && share <= 1 + rounding)) {
        return "A share is a number from 0 to 1.";
    }
    if (fabs(share - round(share * games) / games) > rounding) {
        return format("No number of wins out of %g gives that share.", games);
    }
    *wins = (size_t)lround(share * games);
    return NULL;
}

/* Calls with equally many games must spread around the mean as a binomial does. */
static const char *wrong_spread(const size_t *wins, size_t count, size_t games) {
    double mean = (double)games * X_WINS;
    double deviation = sqrt(mean * (1 - X_WINS));
    size_t low = (size_t)ceil(mean - deviation);
    size_t high = (size_t)(mean + deviation);
    size_t below = 0;
    size_t near = 0;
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

static const char *wrong_total(const CheckedCall *calls, const size_t *wins, size_t count) {
    size_t all_wins = 0;
    size_t all_games = 0;
    bool all_are_whole = true;
    for (size_t i = 0; i < count; i++) {
        double share = *(const double *)calls[i].result;
        all_are_whole &= share == 0 || share == 1;
        all_wins += wins[i];
        all_games += (size_t)games_of(&calls[i]);
    }
    if (!is_implausible(all_wins, all_games, X_WINS)) {
        return NULL;
    }
    const char *remark = "";
    if (all_are_whole && all_wins > 0) {
        remark = " Every result is exactly 0 or 1.";
    }
    return format("By its results x won %s of %s games. Random games give about %s.%s",
                  with_commas(all_wins), with_commas(all_games), about(all_games, X_WINS), remark);
}

static const char *check_win_rate(const CheckedCall *calls, size_t count, const char **reasons) {
    size_t *wins = allocate(count * sizeof *wins);
    bool all_are_possible = true;
    for (size_t i = 0; i < count; i++) {
        reasons[i] = impossible_share(&calls[i], &wins[i]);
        all_are_possible &= reasons[i] == NULL;
    }
    if (!all_are_possible) {
        return NULL;
    }
    const char *wrong = wrong_total(calls, wins, count);
    size_t first = 0;
    while (wrong == NULL && first < count) {
        int games = games_of(&calls[first]);
        size_t end = first + 1;
        while (end < count && games_of(&calls[end]) == games) {
            end++;
        }
        wrong = wrong_spread(wins + first, end - first, (size_t)games);
        first = end;
    }
    return wrong;
}
