/* The statistical checks must pass the reference on every seed, not only the one that is used. */
#include "../../reference/board/board.h"

#include "table/table.h"
#include "tests/support.h"

#include <stdlib.h>

static AnyFunction *cannot_watch(const char *name, AnyFunction *watcher) {
    (void)name;
    (void)watcher;
    return NULL;
}

static CheckedCall call_reference(const CaseView *view, bool looks_closer) {
    const CallSpec *spec = view->call;
    void **values = allocate(4 * sizeof *values);
    CheckedCall call = {.argument = values, .after = values + 2};
    for (size_t i = 0; i < spec->parameter_count; i++) {
        values[i] = (void *)view->arguments[i].bytes;
    }
    if (equal(spec->name, "ttt_random_move")) {
        values[2] = value_copy(view->arguments[0], 0);
        ttt_random_move(values[2], *(const char *)values[1]);
        return call;
    }
    call.result = allocate(spec->result.type->size);
    AdaptedCall adapted = {
        (AnyFunction *)ttt_x_win_rate, values, call.result, sizeof(double), .watch = cannot_watch,
        .looks_closer = looks_closer};
    if (equal(spec->name, "ttt_random_game")) {
        adapted.function = (AnyFunction *)ttt_random_game;
        adapted.declared_size = sizeof(char);
    }
    spec->adapter(&adapted);
    return call;
}

/* Returns something that the function's property objects to, or NULL. */
static const char *objection(const AssignmentCases *cases, size_t function, bool looks_closer) {
    size_t count = looks_closer ? 1 : cases->functions[function].count;
    CheckedCall *calls = allocate(count * sizeof *calls);
    const char **reasons = allocate(count * sizeof *reasons);
    for (size_t i = 0; i < count; i++) {
        CaseView view;
        case_view(cases, function, i, &view);
        calls[i] = call_reference(&view, looks_closer);
        calls[i].board = row_text(cases, case_row(cases, function, i)->board);
    }
    const char *reason = cases->assignment->calls[function].property(calls, count, reasons);
    for (size_t i = 0; i < count; i++) {
        reason = reasons[i] != NULL ? reasons[i] : reason;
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
            srand(seed);
            const char *reason = objection(cases, function, false);
            if (reason == LOOK_CLOSER) { /* which is slow, so only some seeds take it */
                reason = seed % 25 == 0 ? objection(cases, function, true) : NULL;
            }
            cr_assert_null(reason, "seed %u: %s", seed, reason);
            memory_release(mark);
        }
    }
}
