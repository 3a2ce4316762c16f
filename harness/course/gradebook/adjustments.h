/* The instructor's file of exceptions: extensions, partners, extra points and final scores. */
#pragma once

#include "course/gradebook/roster.h"

/* Reads a file's bytes into the students' `adjustment`. Returns what is wrong with it, or NULL.
 * `ignored` gets the headings of the instructor's own columns, which are not read. */
const char *adjustments_parse(const char *path, Text file, Roster *roster, Strings *ignored);

/* The same from a file, refusing what adjustments_parse objects to. Returns the ignored headings.
 */
Strings adjustments_read(const char *path, Roster *roster);
