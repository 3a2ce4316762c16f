/* Reads a zip, tar, 7z or rar archive, entry by entry. */
#pragma once

#include "course/import/entries.h"

typedef struct {
    struct archive *archive;
    const char *damage; /* why it cannot be read further, or NULL */
} ArchiveReader;

ArchiveReader archive_reader_open(const char *path);

/* Returns false at the end, and on damage. */
bool archive_reader_next(ArchiveReader *reader, Entry *entry);

/* Writes the current entry, which entry_admit has accepted, to a descriptor. Returns why it is
 * refused, or NULL. */
const char *archive_reader_extract(ArchiveReader *reader, const Entry *entry, int file,
                                   Usage *usage);

void archive_reader_close(ArchiveReader *reader);
