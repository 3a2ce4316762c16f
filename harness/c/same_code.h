/* Tells whether two files hold the same version of a function. */
#pragma once

#include "c/outline.h"

/* Compares the function's tokens, and those of each helper, macro, table and type that it names,
 * directly or not, and that both files define. The functions in `stops` are not followed. */
bool is_same_function(const Outline *a, const Outline *b, const char *name, const Strings *stops);
