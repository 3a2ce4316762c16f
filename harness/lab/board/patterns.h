/* Looks for what the boards that fail have in common. */
#pragma once

#include "lab/board/layout.h"

typedef struct {
    const char *cells;
    bool fails;
} TriedBoard;

/* Words that finish "Every board that fails ...", such as "is won by X". They are true of every
 * one, and could hardly be so by chance. NULL if there are none. */
const char *shared_by_failures(BoardShape shape, const TriedBoard *boards, size_t count);
