/* Collects the compiler's warnings, and remarks on lines that are valid C and do something else
 * than a beginner expects. No compiler warns of some of those. */
#pragma once

#include "submission/compile/working_copy.h"

/* A remark says only what the line does, which is true whether or not that is the bug. */
typedef struct {
    const char *pattern; /* see c/c.h */
    const char *words;   /* a template for the pattern's match */
    const char *sample;  /* statements that it is made on; the tests run each */
} Remark;

extern const Remark REMARKS[];
extern const size_t REMARK_COUNT;

/* Adds to build->warnings, after the unit has compiled. */
void collect_warnings(Build *build, const Unit *unit, const Compiled *compiled);
