/* Lays one submission's files out for tttgrade. */
#pragma once

#include "course/import/submissions.h"

#define UNPACKED_FOLDER "files"

/* Copies the files to UNPACKED_FOLDER in the current folder, and opens the archives among them. It
 * runs in the submission's own process: it refuses as tttgrade does, and an archive that crashes or
 * stalls libarchive costs nobody else a grade. */
void unpack_submission(const Submission *submission);
