/* A copy of the project for a test to change, as an instructor would. */
#pragma once

#include "tests/samples.h"

/* Copies the project and what has been built to $T/source, so that little is compiled again. */
void copy_built_project(void);

/* Leaves only that assignment in the copy, so that little is built and graded. */
void keep_only(const char *name);

/* Gives an unpacked project in that folder of $T the objects that are already compiled. It still
 * links every program from its own sources. */
void lend_objects(const char *folder);

/* Packs a handout of that lab in $T/source, and unpacks it as "$T/my course/handout". */
void unpack_handout(const char *name);
#define IN_HANDOUT "cd \"$T/my course/handout\" && "

/* shell and must, run in $T/source. */
#define shell_in_copy(...) shell("cd \"$T/source\" && " __VA_ARGS__)
#define must_in_copy(...) must("cd \"$T/source\" && " __VA_ARGS__)

/* Replaces the first `from` in a file of $T/source. */
void edit_copy(const char *file, const char *from, const char *to);

/* Runs a command in $T/source, and asserts that it fails with these words. */
void assert_refused_in_copy(const char *command, const char *words);
