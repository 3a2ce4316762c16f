/* Turns values as gdb prints them into what a beginner reads in `make debug`. */
#pragma once

#include "base/base.h"

/* `50 '2'` becomes '2', `0x0` becomes NULL, and a junk byte becomes ?. No address is left, and a
 * long value is cut short. */
const char *plain_value(const char *printed);

/* What differs between two values of one variable: "sum = 3", "b3[8] = '1'" or "cell->row = 2".
 * `name` is "*cell" for what a pointer points to. Where many parts differ, it gives the whole. */
const char *value_change(const char *name, const char *before, const char *after);
