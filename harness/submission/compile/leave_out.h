/* Leaves out what does not compile, so that the rest can be graded. */
#pragma once

#include "submission/compile/working_copy.h"

/* Cuts out the function or declaration that holds the error, and records a CompileError. Returns
 * false if there is nothing to cut. */
bool leave_out(Build *build, const Unit *unit, const Diagnostic *error);
