/* Lays one student's files out for tttgrade. */
#pragma once

#include "course/roster.h"

/* Copies the files to a new folder in the current one, opening the archives among them, and returns
 * its path. It runs in the student's own process: it refuses as tttgrade does, and an archive that
 * crashes or stalls libarchive costs nobody else a grade. */
const char *unpack_student(const Student *student);
