/* Builds a library from other texts of a build's files, for an experiment. */
#pragma once

#include "lab/lab.h"
#include "submission/compile/working_copy.h"

typedef struct {
    const SourceFile *file; /* one of build->files */
    Text text;
} ChangedFile;

/* Compiles the build with these texts in place of the current ones, with no warnings and no debug
 * information, and links checker_library(checker) into that folder of the workspace. Nothing is
 * fixed up or left out. The build must have no failure. Two of these may run at once. */
Compiled build_variant(const Build *build, const char *folder, const ChangedFile *files,
                       size_t count, Checker checker);
