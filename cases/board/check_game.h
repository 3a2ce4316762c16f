/* The check of ttt_random_game. Most solutions make their moves with ttt_random_move, so the
 * adapter watches those calls, and the result must be that of the game which it saw. If there is a
 * game that it cannot follow, a closer look plays some hundred thousand more. */
#pragma once

#include "check_move.h"

#include <limits.h>
#include <string.h>

enum { GAMES_AT_A_TIME = 1000, MOST_GAMES = 2000000, NOT_SEEN = '?' };

/* The exact chances of the three ends of a random game. */
static const double X_WINS = 737.0 / 1260;
static const double O_WINS = 121.0 / 420;
static const double TIES = 8.0 / 63;

typedef struct {
    unsigned games;
    unsigned x;
    unsigned o;
} Wins;

/* One call, as the adapter saw it. It has no padding, so the adapter sets every byte. */
typedef struct {
    int result;
    TTTBoard board; /* after the last move of the game */
    char moves;
    char end;     /* the result that those moves call for, or NOT_SEEN */
    char is_lost; /* the calls were not the moves of one game */
    Wins closer;  /* of a closer look */
} Game;

/* Integers pass as `long`, since a student may declare `int` where the header says `char`. */
typedef long MoveFunction(TTTBoard *board, long mark);
typedef long GameFunction(void);

static MoveFunction *real_move;
static Game watched;

/* This file is handed out, so it looks the answer up, and does not work it out. Bit n of the table
 * is what boards.csv gives for ttt_win_for, where the cells that hold the mark are the bits of n.
 */
static bool has_won(const TTTBoard *board, char mark) {
    static const uint64_t ANSWERS[] = {0xff80808080808080, 0xfff0aa80faf0aa80, 0xffcc8080cccc8080,
                                       0xfffcaa80fefcaa80, 0xfffaf0f0aaaa8080, 0xfffafaf0fafaaa80,
                                       0xfffef0f0eeee8080, 0xffffffffffffffff};
    unsigned held = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        held |= (unsigned)(cell_of(board, cell) == mark) << cell;
    }
    return (ANSWERS[held / 64] >> held % 64 & 1) != 0;
}

static bool follows_by_one_move(const TTTBoard *before, const TTTBoard *after, char mark) {
    int taken = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        if (cell_of(before, cell) == ' ' && cell_of(after, cell) == mark) {
            taken++;
        } else if (cell_of(before, cell) != cell_of(after, cell)) {
            return false;
        }
    }
    return taken == 1;
}

/* A game may go on after its end, so long as the result is right. But a move on another board is
 * that of a second game, and then nobody knows which of them counts. */
static long watch_move(TTTBoard *board, long mark) {
    static TTTBoard latest;
    static int latest_moves;
    long result = real_move(board, mark);
    if (board == NULL) {
        return result;
    }
    if (watched.moves == 0) {
        latest = watched.board;
        latest_moves = 0;
    }
    char turn = latest_moves % 2 == 0 ? 'x' : 'o';
    bool finds_it_full = latest_moves == CELLS && memcmp(board, &latest, sizeof latest) == 0;
    if (finds_it_full || watched.is_lost) {
        return result;
    }
    watched.is_lost = (char)!follows_by_one_move(&latest, board, turn);
    latest = *board;
    latest_moves++;
    if (watched.end == NOT_SEEN) {
        watched.board = latest;
        watched.moves++;
        if (has_won(&latest, turn)) {
            watched.end = turn;
        } else if (latest_moves == CELLS) {
            watched.end = ' ';
        }
    }
    return result;
}

static int play_game(const AdaptedCall *call) {
    long result = ((GameFunction *)call->function)();
    if (call->declared_size == sizeof(char)) {
        return (unsigned char)result;
    }
    return call->declared_size == sizeof(short) ? (short)result : (int)result;
}

/* The worst of the verdicts on x's wins, o's wins and the ties. */
static ShareVerdict judge_wins(Wins wins) {
    ShareVerdict x = judge_share(wins.x, wins.games, X_WINS);
    ShareVerdict o = judge_share(wins.o, wins.games, O_WINS);
    ShareVerdict ties = judge_share(wins.games - wins.x - wins.o, wins.games, TIES);
    ShareVerdict worse = x > o ? x : o;
    return worse > ties ? worse : ties;
}

static Wins play_until_sure(const AdaptedCall *call) {
    Wins wins = {0};
    while (wins.games < MOST_GAMES && judge_wins(wins) == SHARE_IS_OPEN) {
        for (int i = 0; i < GAMES_AT_A_TIME; i++) {
            int result = play_game(call);
            wins.games++;
            wins.x += result == 'x';
            wins.o += result == 'o';
        }
    }
    return wins;
}

static void call_random_game(const AdaptedCall *call) {
    static bool is_watching;
    if (!is_watching && !call->looks_closer) {
        real_move = (MoveFunction *)call->watch("ttt_random_move", (AnyFunction *)watch_move);
        is_watching = true;
    }
    watched = (Game){.board = {{"   ", "   ", "   "}}, .end = NOT_SEEN};
    if (call->looks_closer) {
        watched.closer = play_until_sure(call);
    } else {
        watched.result = play_game(call);
    }
    *(Game *)call->result = watched;
}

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

static const char *wins_in_words(Wins wins) {
    double x_gap = wins.x - wins.games * X_WINS;
    double o_gap = wins.o - wins.games * O_WINS;
    bool is_x = fabs(x_gap) >= fabs(o_gap) / 2; /* x is named unless it is clearly o */
    return format(
        "%s wins too %s. Of %s games x won %s, o won %s and %s were ties. Random games give about "
        "%s, %s and %s.%s",
        is_x ? "x" : "o", (is_x ? x_gap : o_gap) > 0 ? "often" : "rarely", with_commas(wins.games),
        with_commas(wins.x), with_commas(wins.o), with_commas(wins.games - wins.x - wins.o),
        about(wins.games, X_WINS), about(wins.games, O_WINS), about(wins.games, TIES),
        likely_cause(wins.x, wins.o, wins.games));
}

static const Game *game_of(const CheckedCall *call) {
    return call->result;
}

static const char *unfair_results(const CheckedCall *calls, size_t count) {
    Wins wins = {.games = (unsigned)count};
    size_t equal_pairs = 0;
    for (size_t i = 0; i < count; i++) {
        int result = game_of(&calls[i])->result;
        wins.x += result == 'x';
        wins.o += result == 'o';
        equal_pairs += i % 2 == 1 && result == game_of(&calls[i - 1])->result;
    }
    if (!fits(wins.x, wins.o, count, X_WINS, O_WINS) ||
        is_implausible(count - wins.x - wins.o, count, TIES)) {
        return wins_in_words(wins);
    }
    if (is_implausible(equal_pairs, count / 2, X_WINS * X_WINS + O_WINS * O_WINS + TIES * TIES)) {
        return "Its results follow a pattern. Each game must be independent of the one before.";
    }
    return NULL;
}

static const char *true_end(const Game *game) {
    const char *board = board_in_words(&game->board);
    if (game->end == ' ') {
        return format("Its calls of ttt_random_move led to %s, which is a tie.", board);
    }
    return format("Its calls of ttt_random_move led to %s, so %c won with move %d. A game ends at "
                  "the first win.",
                  board, game->end, game->moves);
}

static const char *check_random_game(const CheckedCall *calls, size_t count, const char **reasons) {
    Wins closer = game_of(calls)->closer;
    if (closer.games > 0) {
        return judge_wins(closer) == SHARE_IS_WRONG ? wins_in_words(closer) : NULL;
    }
    bool all_are_possible = true;
    for (size_t i = 0; i < count; i++) {
        int result = game_of(&calls[i])->result;
        if (result != 'x' && result != 'o' && result != ' ') {
            reasons[i] = "The result of a game must be 'x', 'o', or ' ' (a space) for a tie.";
            all_are_possible = false;
        }
    }
    const char *unfair = all_are_possible ? unfair_results(calls, count) : NULL;
    if (!all_are_possible || unfair != NULL) {
        return unfair;
    }
    bool all_were_seen = true;
    for (size_t i = 0; i < count; i++) {
        const Game *game = game_of(&calls[i]);
        if (game->is_lost || game->end == NOT_SEEN) {
            all_were_seen = false;
        } else if (game->result != game->end) {
            reasons[i] = true_end(game);
        }
    }
    return all_were_seen ? NULL : LOOK_CLOSER;
}

static const char *show_game(const void *value) {
    int result = ((const Game *)value)->result;
    return result >= 0 && result <= UCHAR_MAX ? c_character((char)result) : format("%d", result);
}
