/* No tool notices a missing return at run time, and the junk that it leaves is often the right
 * answer. So where the compiler warns of one, a call to the probe is put in. */
#pragma once

#include "submission/compile/working_copy.h"

/* Returns true if it edited anything. */
bool mark_missing_returns(Build *build, const Compiled *compiled);
