/* The check of ttt_x_win_rate. The adapter watches its calls of ttt_random_game. If there is one
 * for each game, the result must be their share, and otherwise it gets a closer look. */
#pragma once

#include "check_game.h"

/* One call, as the adapter saw it. */
typedef struct {
    double share;
    Wins seen;
    Wins closer; /* of a closer look */
} Rate;

static GameFunction *real_game;
static Wins seen_so_far;

static long watch_game(void) {
    long result = real_game();
    seen_so_far.games++;
    seen_so_far.x += (char)result == 'x';
    return result;
}

static double ask_for_rate(const AdaptedCall *call, long games) {
    if (call->declared_size == sizeof(float)) {
        return ((float (*)(long))call->function)(games);
    }
    return ((double (*)(long))call->function)(games);
}

/* It asks for few games at a time, as most cases do. */
static Wins ask_until_sure(const AdaptedCall *call) {
    enum { GAMES = 100 };
    Wins wins = {0};
    while (wins.games < MOST_GAMES && judge_share(wins.x, wins.games, X_WINS) == SHARE_IS_OPEN) {
        double share = fmin(fmax(ask_for_rate(call, GAMES), 0), 1);
        wins.games += GAMES;
        wins.x += (unsigned)lround(share * GAMES);
    }
    return wins;
}

static void call_win_rate(const AdaptedCall *call) {
    static bool is_watching;
    if (!is_watching && !call->looks_closer) {
        real_game = (GameFunction *)call->watch("ttt_random_game", (AnyFunction *)watch_game);
        is_watching = true;
    }
    seen_so_far = (Wins){0};
    Rate rate = {0};
    if (call->looks_closer) {
        rate.closer = ask_until_sure(call);
    } else {
        rate.share = ask_for_rate(call, *(const int *)call->argument[0]);
    }
    rate.seen = seen_so_far;
    *(Rate *)call->result = rate;
}

static const Rate *rate_of(const CheckedCall *call) {
    return call->result;
}

static int games_of(const CheckedCall *call) {
    return *(const int *)call->argument[0];
}

/* Returns why no games could give that result, or NULL. Sets the number of wins that gives it. */
static const char *impossible_share(const CheckedCall *call, size_t *wins) {
    double share = rate_of(call)->share;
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
        return format("Its results vary too much or too little. %zu calls of ttt_x_win_rate(%zu) "
                      "are not spread as fresh random games would be.",
                      count, games);
    }
    return NULL;
}

static const char *total_in_words(size_t wins, size_t games) {
    return format("x wins too %s. By its results x won %s of %s games. Random games give about %s.",
                  (double)wins > (double)games * X_WINS ? "often" : "rarely", with_commas(wins),
                  with_commas(games), about(games, X_WINS));
}

static const char *wrong_total(const CheckedCall *calls, const size_t *wins, size_t count) {
    size_t all_wins = 0;
    size_t all_games = 0;
    bool all_are_whole = true;
    for (size_t i = 0; i < count; i++) {
        double share = rate_of(&calls[i])->share;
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
    return format("%s%s", total_in_words(all_wins, all_games), remark);
}

/* Sets the reason for each call whose result is not the share of the games that it played. */
static const char *compare_with_games(const CheckedCall *calls, const size_t *wins, size_t count,
                                      const char **reasons) {
    enum { FEWEST_TO_COMPARE = 50 }; /* the shares of fewer games may be equal by chance */
    bool all_were_seen = true;
    for (size_t i = 0; i < count; i++) {
        Wins seen = rate_of(&calls[i])->seen;
        unsigned games = (unsigned)games_of(&calls[i]);
        bool is_share_of_fewer = seen.games >= FEWEST_TO_COMPARE && seen.games < games &&
                                 fabs(rate_of(&calls[i])->share * seen.games - seen.x) < 1e-4;
        if (is_share_of_fewer) {
            reasons[i] = format("It called ttt_random_game only %u times.", seen.games);
        } else if (seen.games != games) {
            all_were_seen = false;
        } else if (seen.x != wins[i]) {
            reasons[i] = format("Of its %u calls of ttt_random_game, %u returned 'x'. That is a "
                                "share of %g.",
                                seen.games, seen.x, (double)seen.x / seen.games);
        }
    }
    return all_were_seen ? NULL : LOOK_CLOSER;
}

static const char *check_win_rate(const CheckedCall *calls, size_t count, const char **reasons) {
    Wins closer = rate_of(calls)->closer;
    if (closer.games > 0) {
        bool is_wrong = judge_share(closer.x, closer.games, X_WINS) == SHARE_IS_WRONG;
        return is_wrong ? total_in_words(closer.x, closer.games) : NULL;
    }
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
    return wrong != NULL ? wrong : compare_with_games(calls, wins, count, reasons);
}

static const char *show_rate(const void *rate) {
    return format("%g", ((const Rate *)rate)->share);
}
