/* A result names files within the submission. A terminal or an editor needs paths that are valid
 * from where the command was typed. */
#pragma once

#include "explain/explain.h"

/* "student_stubs" and "base3/base3.c" give "student_stubs/base3/base3.c". NULL gives NULL. */
const char *typed_path(const char *folder, const char *file);

/* The text with that path for each "file:line" in it that names a file of the folder. */
const char *text_with_typed_paths(const char *folder, const char *text);

/* A copy of the result with such paths everywhere. */
const Result *result_with_typed_paths(const Result *result);
