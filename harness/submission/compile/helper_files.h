/* Finds the other files that a student's solution needs, by the names that it leaves undefined. */
#pragma once

#include "submission/compile/working_copy.h"

/* The file that most likely defines what the units so far lack, or NULL if none seems to. */
const SourceFile *next_helper_file(const Build *build);
