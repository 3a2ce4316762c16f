/* What the C library's symbols stand for in a student's source. */
#pragma once

#include "submission/compile/working_copy.h"

/* The name by which the source calls that symbol: "scanf" for "__isoc99_scanf". */
const char *written_name(const char *symbol);

/* Whether a reference to that symbol may read standard input. */
bool may_read_input(const char *symbol);

/* Whether the symbol is a function of the C library that the student's source calls. The compiler
 * inserts calls of its own too, which do not count. */
bool is_written_call(const Build *build, const char *symbol);

/* Whether it is one of the C library's functions for the heap, or the probe's wrapper of one. */
bool allocates_or_frees(const char *symbol);

/* False only for the most usual ones, which give the caller no block or one that the probe counts.
 */
bool may_allocate_uncounted(const char *symbol);
