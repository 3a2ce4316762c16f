/* The structs whose members each student chooses. The grader cannot know how large one is, or where
 * its members lie. */
#pragma once

#include "assemble/assemble.h"
#include "author/describe/wrappers.h"

/* Whether the reference defines that struct, and the stubs' header does not hand it out whole. */
bool is_left_to_students(const CStruct *in_reference, const DebugInfo *stubs);

/* Copies the stubs to `folder`, with one more member at the start of each of those structs. Code
 * that compiles differently with these copies depends on a layout. Returns the names of the structs
 * that were changed. */
Strings write_padded_stubs(const Lab *lab, const DebugInfo *stubs, const Strings *own_structs,
                           const char *folder);
