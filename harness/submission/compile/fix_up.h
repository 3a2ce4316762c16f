/* Gets past errors that are no fault of the function they show in: a header that was not handed in
 * or is broken, a name that the C library uses too, another function's changed type, or something
 * that only some compilers refuse. */
#pragma once

#include "submission/compile/working_copy.h"

/* Changes the copy or the unit's flags to get past the first error. Returns false, with nothing
 * changed, if no fix-up does. */
bool fix_up(Build *build, Unit *unit, const Compiled *failed);
