/* Looks for the edits that would make broken code compile, so that feedback can name a cause that
 * the compiler has confirmed. It works in a folder of its own once the build is over, and so cannot
 * change a verdict. */
#pragma once

#include "submission/submission.h"

/* Fills in `repairs` or `follows` in each of the build's compile errors, where it can. */
void find_compile_repairs(Build *build);
