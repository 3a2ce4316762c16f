/* The statistical checks must pass the reference on every seed, not only the one that is used. */
#include "../../reference/board/board.h"

#include "table/cases.h"
#include "tests/support.h"

static const char *check_with_seed(const Function *function, const Cases *cases, unsigned seed) {
    Layout layout = layout_of(function);
    Observation *calls = allocate(cases->count * sizeof *calls);
    const char **reasons = allocate(cases->count * sizeof *reasons);
    union {
        TTTBoard board;
        char winner;
        double share;
    } *answers = allocate(cases->count * sizeof *answers);
    srand(seed);
    for (size_t i = 0; i < cases->count; i++) {
        const int32_t *number = (const int32_t *)(cases->inputs + i * layout.input_size);
        if (equal(function->name, "ttt_random_move")) {
            memcpy(&answers[i].board, number + 1, sizeof(TTTBoard));
            ttt_random_move(&answers[i].board, (char)number[0]);
        } else if (equal(function->name, "ttt_random_game")) {
            answers[i].winner = ttt_random_game();
        } else {
            answers[i].share = ttt_x_win_rate(number[0]);
        }
        calls[i] = (Observation){cases->boards[i], number, .answer = &answers[i]};
    }
    const char *reason = function->property(calls, cases->count, reasons);
    for (size_t i = 0; i < cases->count && reason == NULL; i++) {
        reason = reasons[i];
    }
    return reason;
}

Test(chance, no_seed_fails_the_reference) {
    const Assignment *board = assignment_named("board");
    const CaseSet *set = cases_load(board, "cases/board");
    for (int i = function_index(board, "ttt_random_move"); i < (int)board->function_count; i++) {
        for (unsigned seed = 1; seed <= 200; seed++) {
            MemoryMark *mark = memory_mark();
            const char *reason = check_with_seed(&board->functions[i], &set->cases[i], seed);
            cr_assert_null(reason, "seed %u: %s", seed, reason);
            memory_release(mark);
        }
    }
}
