/* The entries of an archive or a folder, and the limits on what one student may hand in. */
#pragma once

#include "base/text.h"

#include <archive.h>

enum { MOST_MEGABYTES = 50, MOST_FILES = 5000, MOST_FOLDER_LEVELS = 20, MOST_ARCHIVE_LEVELS = 3 };

typedef enum { ENTRY_FILE, ENTRY_FOLDER, ENTRY_CLOSED_FOLDER, ENTRY_LINK, ENTRY_DEVICE } EntryKind;

typedef struct {
    const char *path; /* UTF-8 with slashes, and not to be trusted */
    EntryKind kind;
    uint64_t size;      /* what an archive declares may be a lie */
    const char *source; /* the file on disk that holds the bytes, or NULL while they are packed */
} Entry;

/* What one student has used of the limits. */
typedef struct {
    uint64_t files, bytes;
} Budget;

/* Counts the entry. Returns why it is refused, or NULL. */
const char *entry_admit(const Entry *entry, Budget *budget);

/* Whether a path is absolute or has a "..". */
bool leaves_folder(const char *path);

/* Whether a path is something that an operating system or a tool added. */
bool is_clutter(const char *path);

/* The length of ".zip" or the like at the end of a name, or 0. */
size_t archive_ending(const char *name);

/* Appends all that is under a folder, clutter apart. It follows no link. */
void entries_of_folder(const char *folder, Entry **entries, size_t *count);

typedef struct {
    struct archive *archive;
    const char *damage; /* why it cannot be read further, or NULL */
} Reader;

Reader reader_open(const char *path);
bool reader_next(Reader *reader, Entry *entry); /* false at the end, or on damage */
void reader_close(Reader *reader);

/* Writes the current entry, which was admitted, to a descriptor. Returns why it is refused, or
 * NULL.
 */
const char *reader_extract(Reader *reader, const Entry *entry, int file, Budget *budget);
