/* Leaving out a broken declaration makes errors in the code that needs it. Those are no mistakes of
 * their own, and an edit that repaired one would name a false cause. */
#pragma once

#include "submission/submission.h"

/* The one among the build's earlier errors that this one only follows from, or NULL. */
const CompileError *earlier_error_behind(const Build *build, const CompileError *error);
