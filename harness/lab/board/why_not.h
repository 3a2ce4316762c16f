/* Says why a board is not among those that a function is graded on. */
#pragma once

#include "lab/board/layout.h"

/* Words such as "O has more pieces than X". They are true of this board and of no graded one.
 * NULL if nothing like that sets it apart. */
const char *why_not_graded(BoardShape shape, const char *cells, const Strings *graded);

/* Each mark that those boards use, in the order in which they first appear. */
const char *marks_in(const Strings *boards);
