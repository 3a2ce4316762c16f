/* Compiles one .c file of a build into an object. */
#pragma once

#include "lab/lab.h"
#include "submission/compile/compiler.h"
#include "submission/compile/working_copy.h"

/* The name of the unit's object in a build's folder, and its absolute path in this build's. */
const char *unit_object_name(const Build *build, const Unit *unit, Checker checker);
const char *build_object(const Build *build, const Unit *unit, Checker checker);

/* The arguments that compile the unit, with `more` flags after the usual ones. They are for a run
 * in source_folder(folder), where `folder` holds a copy of the build's files. */
Strings unit_arguments(const Build *build, const Unit *unit, Checker checker, const char *more);
const char *source_folder(const char *folder);

/* Makes the unit's object for that checker. unit_start is for two at once. */
Compiled unit_compile(const Build *build, const Unit *unit, Checker checker);
Compiling unit_start(const Build *build, const Unit *unit, Checker checker);
