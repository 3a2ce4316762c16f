/* The fix-ups for a function that the student declares in another way, or defines twice. */
#pragma once

#include "submission/compile/working_copy.h"

/* The header says `char get_move` and the file `int get_move`: the definition is what counts.
 * Returns false, with nothing changed, if the error is no such conflict. */
bool follow_definition(Build *build, Unit *unit, const Diagnostic *error);

/* Renames the function's definition in that file (see AS_WRITTEN), and makes each declaration of it
 * `head`, so that callers which follow the contract compile. */
void move_aside(Build *build, const SourceFile *file, const char *name, const char *head);

/* Makes those functions global where they are static, so that a stand-in can replace them. */
void expose_static(Build *build, const SourceFile *file, FunctionSet functions);

/* These two are for files that were written as separate programs, one for each exercise.
 * The first leaves only the head of each function of the assignment that an earlier unit has. */
void drop_repeated_functions(Build *build, Unit *unit);

/* Where the unit's object and an earlier one give one name to different helpers or tables, adds
 * flags that rename the unit's. Returns whether it must be compiled again. */
bool rename_clashing_names(const Build *build, Unit *unit, const char *object);
