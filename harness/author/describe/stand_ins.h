/* Builds the stand-ins: for each function of the reference, a library that exports only that
 * function and holds only what it calls. */
#pragma once

#include "assemble/assemble.h"
#include "author/describe/wrappers.h"

/* `compiler` is the command that made reference.o in the lab's work folder. */
void stand_ins_build(const Lab *lab, Strings compiler, const Strings *functions,
                     const DebugInfo *reference);
