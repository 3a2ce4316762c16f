/* Reads a class's download, which is an archive or a folder. */
#pragma once

#include "course/import/submissions.h"
#include "course/options.h"

typedef struct {
    const char *path;
    Entries entries; /* in the archive's order */
    Submissions submissions;
} Download;

/* Finds the submissions in the download that has this place in `options`, and writes nothing.
 * Refuses a download that cannot be read, and a first one that is empty. The instructor's other
 * inputs are not taken for submissions if they lie among them. `canvas_ids` may be empty. */
Download download_read(const Options *options, size_t place, const NameIndex *canvas_ids);

/* Gives every waiting submission's files a `source`, in `folder` if they were packed. */
void download_extract(Download *download, const char *folder);
