/* Reads the class's download, which is an archive or a folder. */
#pragma once

#include "course/roster.h"

typedef struct {
    const char *path;
    Entry *entries; /* in the archive's order */
    size_t count;
    Roster roster;
} Download;

/* Finds the students, and writes nothing. Refuses a download that cannot be read or has none.
 * `gradebook`, which may be NULL, is not taken for a submission if it lies among them. */
Download download_read(const char *path, const char *gradebook);

/* Gives every waiting student's files a `source`, in `folder` if they were packed. */
void download_extract(Download *download, const char *folder);
