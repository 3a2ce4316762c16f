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
void unpack_as_handout(const char *archive); /* with nothing compiled yet */
#define IN_HANDOUT "cd \"$T/my course/handout\" && "

/* shell and must, run in $T/source. */
#define shell_in_copy(...) shell("cd \"$T/source\" && " __VA_ARGS__)
#define must_in_copy(...) must("cd \"$T/source\" && " __VA_ARGS__)

/* Writes a file of $T/source. */
void write_source(const char *path, const char *text);

/* Writes a lab there: its header, its reference below the #include, and the body of make_cases. */
void write_lab(const char *name, const char *header, const char *code, const char *calls);
void write_sound_lab(const char *name); /* twice(number) */

/* A function of a reference, with markers round its body. */
#define SOLVED(head, body) head " {\n    // BEGIN SOLUTION\n    " body "\n    // END SOLUTION\n}\n"

/* Grade with the copy's grader: a submission, and the lab's reference with one edit. */
json_t *grade_in_copy(const char *submission, const char *name);
json_t *grade_edited(const char *name, const char *from, const char *to);

/* Replaces the first `from` in a file of $T/source. */
void edit_copy(const char *file, const char *from, const char *to);

/* For a test in which hints would only cost time. The lab must have its rubric already. */
void turn_hints_off(const char *name);

/* Runs a command in $T/source, and asserts that it fails with these words. */
void assert_refused_in_copy(const char *command, const char *words);
