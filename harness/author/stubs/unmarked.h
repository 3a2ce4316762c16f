/* Finds the parts of a solution that stand outside its markers. */
#pragma once

#include "author/stubs/cut_lab.h"
#include "lab/lab.h"

/* Gives up on a helper, table or macro that has no markers and that only solutions use, unless
 * `given` lists it. */
void require_marked_helpers(const CutLab *cut, const AssignmentSpec *spec);
