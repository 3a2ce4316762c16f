/* The fix-ups for a function of the assignment that the student declares in another way. */
#pragma once

#include "compile/working_copy.h"

/* The header says `char get_move` and the file `int get_move`: the definition is what counts.
 * Returns false, with nothing changed, if the error is no such conflict. */
bool follow_definition(Build *build, Unit *unit, const Diagnostic *error);

/* Renames the function's definition in that file (see AS_WRITTEN), and makes each declaration of it
 * `head`, so that callers which follow the contract compile. */
void move_aside(Build *build, const SourceFile *file, const char *name, const char *head);

/* Makes those functions global where they are static, so that a stand-in can replace them. */
void expose_static(Build *build, const SourceFile *file, FunctionSet functions);
