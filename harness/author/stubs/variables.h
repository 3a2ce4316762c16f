/* Which parameters and local variables a function has declared at some point of its body. */
#pragma once

#include "c/c.h"

typedef LIST(size_t) Variables; /* the index of each variable's name in its declaration */

/* The variables that are in scope at the offset, in order of declaration. */
Variables variables_in_scope(const Outline *file, const Definition *function, size_t offset);
