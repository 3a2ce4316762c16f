/* The statistical checks must pass the reference on every seed, not only the one that is used. */
#include "../../reference/board/board.h"

#include "table/tables.h"
#include "tests/support.h"

#include <stdlib.h>

typedef struct {
    void *argument[2];
    void *after[2];
    TTTBoard board;
    int64_t winner;
    double share;
} CallRoom;

static CheckedCall call_reference(const CaseView *view, CallRoom *room) {
    for (size_t i = 0; i < view->call->parameter_count; i++) {
        room->argument[i] = (void *)view->arguments[i].bytes;
    }
    CheckedCall call = {
        .argument = room->argument, .after = room->after, .context = view->call->context};
    if (equal(view->call->name, "ttt_random_move")) {
        room->board = *(const TTTBoard *)room->argument[0];
        room->after[0] = &room->board;
        ttt_random_move(&room->board, *(const char *)room->argument[1]);
    } else if (equal(view->call->name, "ttt_random_game")) {
        room->winner = (unsigned char)ttt_random_game();
        call.result = &room->winner;
    } else {
        room->share = ttt_x_win_rate(*(const int *)view->arguments[0].bytes);
        call.result = &room->share;
    }
    return call;
}

/* Returns the first thing that the function's property objects to, or NULL. */
static const char *check_with_seed(const AssignmentCases *cases, size_t function, unsigned seed) {
    size_t count = cases->functions[function].count;
    CheckedCall *calls = allocate(count * sizeof *calls);
    CallRoom *rooms = allocate(count * sizeof *rooms);
    const char **reasons = allocate(count * sizeof *reasons);
    srand(seed);
    for (size_t i = 0; i < count; i++) {
        CaseView view;
        case_view(cases, function, i, &view);
        calls[i] = call_reference(&view, &rooms[i]);
        calls[i].board = row_text(cases, case_row(cases, function, i)->board);
    }
    const char *reason = cases->assignment->calls[function].property(calls, count, reasons);
    for (size_t i = 0; i < count && reason == NULL; i++) {
        reason = reasons[i];
    }
    return reason;
}

Test(chance, no_seed_fails_the_reference) {
    const AssignmentSpec *board = spec_named("board");
    const AssignmentCases *cases = tables_load(board, "cases/board", TABLES_VISIBLE);
    size_t first_random = spec_known_function(board, "ttt_random_move");
    for (size_t function = first_random; function < board->function_count; function++) {
        for (unsigned seed = 1; seed <= 200; seed++) {
            MemoryMark *mark = memory_mark();
            const char *reason = check_with_seed(cases, function, seed);
            cr_assert_null(reason, "seed %u: %s", seed, reason);
            memory_release(mark);
        }
    }
}
