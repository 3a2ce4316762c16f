/* Keeps files from student code where the kernel has no Landlock, by changing their group and mode.
 * These functions do nothing where there is Landlock, or where the grader is not root. */
#pragma once

#include <stdbool.h>

/* Shuts sandboxed processes out of a folder or file until the last run that hid it has ended.
 * It gives the path to SANDBOX_GROUP, with no rights for that group, and says so once on stderr.
 * Returns false, with the cause in errno, if the path stays open to them. */
bool hide_from_sandbox(const char *path);

/* The same, but never undone. It is for a result that the grader has just written. */
bool hide_for_good(const char *path);

/* For run/sandbox/cleanup.c. Call hiding_begin before forking the process that calls hiding_undo.
 */
void hiding_begin(void);
void hiding_undo(void);
