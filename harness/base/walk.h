/* Visits everything under a folder: each folder before its content, and names in byte order.
 *
 *     Walk walk = walk_open(folder, WALK_DEFAULTS);
 *     WalkEntry entry;
 *     while (walk_next(&walk, &entry)) {
 *         if (entry.kind == WALK_FOLDER && entry.depth > 0 && entry.name[0] == '.') {
 *             walk_skip(&walk);
 *         }
 *     }
 *     walk_close(&walk);
 */
#pragma once

#include "base/text.h"

#include <fts.h>
#include <sys/stat.h>

typedef enum {
    WALK_DEFAULTS = 0,      /* follows the root if it is a link, and no link under it */
    WALK_FOLLOW_ALL = 1,    /* follows every link that leads somewhere, but not round a cycle */
    WALK_FOLLOW_NONE = 2,   /* follows no link, not even the root */
    WALK_REPORT_LEAVING = 4 /* also reports each folder after its content, as WALK_LEAVING */
} WalkOptions;

typedef enum {
    WALK_FILE,
    WALK_FOLDER,
    WALK_LINK,
    WALK_SPECIAL, /* a device, a pipe or a socket */
    WALK_LEAVING,
    /* The entry could not be examined, or it is the folder just reported and cannot be listed. */
    WALK_ERROR,
} WalkKind;

/* Its strings outlast the walk. */
typedef struct {
    WalkKind kind;
    const char *path;     /* starts with the root as it was given */
    const char *relative; /* the path under the root: "" for the root itself */
    const char *name;     /* the last part of `relative` */
    int depth;            /* 0 for the root, which comes first, and 1 for what is directly in it */
    struct stat status;   /* zero for WALK_ERROR */
    int error;            /* the errno of WALK_ERROR */
} WalkEntry;

typedef struct {
    FTS *tree; /* NULL once the walk is over */
    FTSENT *current;
    WalkOptions options;
    size_t root_size;
    int failure; /* the errno of fts itself, until it has been reported */
} Walk;

/* The root may be a file. If it does not exist, the only entry is a WALK_ERROR. */
Walk walk_open(const char *root, WalkOptions options);
bool walk_next(Walk *walk, WalkEntry *entry);

/* Leaves out the content of the folder that walk_next has just reported. Does nothing otherwise. */
void walk_skip(Walk *walk);
void walk_close(Walk *walk);
