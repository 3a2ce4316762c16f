/* The entries of an archive or a folder, and the limits on what one student may hand in. */
#pragma once

#include "base/base.h"

enum { MOST_MEGABYTES = 50, MOST_FILES = 5000, MOST_FOLDER_LEVELS = 20, MOST_ARCHIVE_LEVELS = 3 };

typedef enum { ENTRY_FILE, ENTRY_FOLDER, ENTRY_UNREADABLE, ENTRY_LINK, ENTRY_DEVICE } EntryKind;

typedef struct {
    const char *path; /* UTF-8 with slashes, and not to be trusted */
    EntryKind kind;
    uint64_t size;      /* what an archive declares may be a lie */
    const char *source; /* the file on disk that holds the bytes, or NULL while they are packed */
} Entry;

typedef LIST(Entry) Entries;

/* What one student has used of the limits. */
typedef struct {
    uint64_t files;
    uint64_t bytes;
} Usage;

/* Checks an entry, and adds it to the usage. Returns why it is refused, or NULL. */
const char *entry_admit(const Entry *entry, Usage *usage);

/* Adds bytes to the usage. Returns why they are refused, or NULL. */
const char *usage_add_bytes(Usage *usage, uint64_t bytes);

/* The path as UTF-8, with slashes for backslashes, and without "./" or doubled and final slashes.
 */
const char *tidy_path(const char *raw);

/* Whether a path is absolute or has a "..". */
bool leaves_folder(const char *path);

/* Whether a path is something that an operating system or a tool added, such as .DS_Store. */
bool is_clutter(const char *path);

/* The length of ".zip" or the like at the end of a name, or 0. */
size_t archive_ending(const char *name);

/* All that is under a folder, except clutter. It follows no link. Refuses an unreadable folder. */
Entries entries_of_folder(const char *folder);
