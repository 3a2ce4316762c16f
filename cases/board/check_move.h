/* The check of ttt_random_move: each move must be legal, and all of them together fair. */
#pragma once

#include "checks.h"

#include "board.h"
#include "check_chance.h"

enum { CELLS = 9, FEWEST_MOVES_TO_JUDGE = 10 };

static char cell_of(const TTTBoard *board, int cell) {
    return board->cells[cell / 3][cell % 3];
}

/* Row by row, with a dot for a free cell: "xo. .x. o.x". A cell that holds a dot is shown as ?. */
static const char *board_in_words(const void *value) {
    const TTTBoard *board = value;
    char rows[] = "??? ??? ???";
    for (int cell = 0; cell < CELLS; cell++) {
        char mark = cell_of(board, cell);
        if (mark == ' ') {
            rows[cell + cell / 3] = '.';
        } else if (mark != '.') {
            rows[cell + cell / 3] = mark;
        }
    }
    return c_string(rows, sizeof rows - 1);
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
