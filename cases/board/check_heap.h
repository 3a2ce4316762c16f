/* The checks of ttt_new and ttt_free. Each has an adapter, which makes the call beside the
 * student's code and notes what happened on the heap, and a property, which judges those notes. */
#pragma once

#include "checks.h"

#include "board.h"

#include <string.h>

typedef enum { NEW_IS_FINE, NEW_IS_NULL, NEW_IS_SHARED, NEW_IS_NOT_ON_HEAP } NewOutcome;

/* What two calls of ttt_new gave. It has no padding, so the adapter sets every byte. */
typedef struct {
    char outcome; /* a NewOutcome */
    TTTBoard first;
    TTTBoard second;
} NewBoards;

static bool is_blank(const TTTBoard *board) {
    return memcmp(board->cells, "         ", sizeof board->cells) == 0;
}

static void call_new(const AdaptedCall *call) {
    typedef TTTBoard *New(void);
    TTTBoard *first = ((New *)call->function)();
    TTTBoard *second = ((New *)call->function)();

    NewBoards *made = call->result;
    *made = (NewBoards){.outcome = NEW_IS_FINE};
    if (first == NULL || second == NULL) {
        made->outcome = NEW_IS_NULL;
    } else if (first == second) {
        made->outcome = NEW_IS_SHARED;
    } else if (!call->is_live(first) || !call->is_live(second)) {
        made->outcome = NEW_IS_NOT_ON_HEAP;
    } else {
        made->first = *first;
        made->second = *second;
        /* malloc may hand these blocks out again, and ttt_new must then blank them again. */
        first->cells[1][1] = 'x';
        second->cells[1][1] = 'x';
        call->release(first);
        call->release(second);
    }
}

static const char *check_new(const CheckedCall *calls, size_t count, const char **reasons) {
    for (size_t i = 0; i < count; i++) {
        const NewBoards *made = calls[i].result;
        if (made->outcome == NEW_IS_NULL) {
            reasons[i] = "It returned NULL, not a board.";
        } else if (made->outcome == NEW_IS_SHARED) {
            reasons[i] = "Two calls returned the same board. Each needs its own, from malloc.";
        } else if (made->outcome != NEW_IS_FINE) {
            reasons[i] = "The board did not come from malloc, or has been freed already.";
        } else if (!is_blank(&made->first) || !is_blank(&made->second)) {
            reasons[i] = "All nine cells of a new board must hold ' ' (a space).";
        }
    }
    return NULL;
}

/* Passes a copy of the board that is on the student's heap. The answer is 1 if it was released. */
static void call_free(const AdaptedCall *call) {
    const TTTBoard *original = call->argument[0];
    TTTBoard *board = NULL;
    if (original != NULL) {
        board = call->allocate(sizeof *board);
        *board = *original;
    }
    typedef void Free(TTTBoard *);
    ((Free *)call->function)(board);

    bool is_kept = board != NULL && call->is_live(board);
    if (is_kept) {
        call->release(board);
    }
    *(char *)call->result = (char)!is_kept;
}

static const char *check_free(const CheckedCall *calls, size_t count, const char **reasons) {
    for (size_t i = 0; i < count; i++) {
        if (!*(const char *)calls[i].result) {
            reasons[i] = "The board was not released: nothing passed it to free.";
        }
    }
    return NULL;
}
