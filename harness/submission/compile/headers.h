/* The fix-ups that concern a student's headers. Each makes its change and returns true if the
 * change might help with that error, and otherwise returns false. */
#pragma once

#include "submission/compile/working_copy.h"

/* Points an #include that finds nothing at a renamed copy, or at the assignment's own header. */
bool redirect_include(Build *build, const Diagnostic *error);

/* For a submission that has no header, and does not include one. */
bool include_given_header(Build *build, Unit *unit, const Diagnostic *error);

/* For a header that has no include guard, and is included twice. */
bool guard_header(Build *build, Unit *unit, const Diagnostic *error);

/* For a prototype without its semicolon, which is blamed on whatever follows the #include. */
bool close_prototypes(Build *build, Unit *unit, const Diagnostic *error);
