/* The edits that build.c makes to its copy of the files. None moves a line. */
#pragma once

#include "submission/build.h"

/* mend.c: gets past the first error without costing a function that is not at fault. */
bool mend(Build *build, Unit *unit, const Compiled *failed);

/* mend.c: makes graded functions that are static global, so that a stand-in can replace them. */
void expose_static(Build *build, const SourceFile *file, FunctionSet functions);

/* cut.c: leaves out the function or declaration that holds the error, and records a Breakage. */
bool cut_out(Build *build, const Diagnostic *error);

/* returns.c: makes a function that may end with no value tell the probe when it does. */
bool mark_open_ends(Build *build, const Compiled *compiled);

/* What they use. */
Compiled build_compile(const Build *build, const Unit *unit);
const Outline *build_outline(const Build *build, const SourceFile *file);
size_t build_offset(const Build *build, Place place, int column);
void build_edit(Build *build, const SourceFile *file, Text text);
void build_replace(Build *build, const SourceFile *file, size_t start, size_t end,
                   const char *with);
