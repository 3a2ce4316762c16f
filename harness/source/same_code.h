/* Tells whether two files hold the same version of a function. */
#pragma once

#include "source/outline.h"

/* The tokens of the function, and of each helper, macro, table and type of that file that it uses,
 * directly or not. The functions in `stops` are not followed. */
const char *function_with_its_parts(const Outline *outline, const char *name, const Strings *stops);
