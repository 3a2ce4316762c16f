/* The drivers are compiled against the assignment's header. Where a student's function has other
 * number types, such as `long` for `int`, they call it through a bridge that converts the values.
 */
#pragma once

#include "submission/analyse/debug.h"

/* The C source of __wrap_NAME, which has the expected types and calls the function with its own.
 * NULL if the types need no converting, or if a struct is passed by value. */
const char *bridge_source(const CFunction *expected, const CFunction *found);
