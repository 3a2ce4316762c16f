/* Links a build's objects, and the assignment's drivers, into the library that the probe loads.
 *
 * The library exports only the assignment's functions and drivers, so only those functions can be
 * replaced by a stand-in. Each name that nothing defines is given a definition that reports itself
 * when it is called, so that the rest of the library can load. */
#pragma once

#include "lab/lab.h"
#include "submission/compile/compiler.h"
#include "submission/compile/working_copy.h"

/* Whether something other than the student's files will define this name. */
bool is_supplied(const Build *build, const char *name);

/* What the student's objects use and do not define. The second leaves out what is supplied. */
Strings build_outside_names(const Build *build);
Strings build_undefined_names(const Build *build);

/* The assignment's functions that its drivers call. */
FunctionSet called_by_drivers(const AssignmentSpec *assignment);

/* Makes the build's libraries in its folder. Returns false if that fails. */
bool link_libraries(const Build *build);

/* Links them again, so that drivers call each of `functions` through __wrap_NAME, which `source`
 * defines. Returns false if that fails. */
bool link_with_bridges(Build *build, Strings functions, const char *source);

/* After link_libraries: links other objects, one for each unit, into a library in another folder.
 * The paths are within the workspace. */
Compiled link_other_objects(const Build *build, const char *folder, Strings objects,
                            Checker checker);
