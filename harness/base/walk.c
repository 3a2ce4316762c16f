/* Wraps fts. It never changes the working directory. */
#include "base/base.h"

#include <errno.h>
#include <string.h>

static int compare_names(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

Walk walk_open(const char *root, WalkOptions options) {
    int flags = FTS_PHYSICAL | FTS_COMFOLLOW;
    if (options & WALK_FOLLOW_ALL) {
        flags = FTS_LOGICAL;
    } else if (options & WALK_FOLLOW_NONE) {
        flags = FTS_PHYSICAL;
    }
    char *roots[] = {copy_of(root, strlen(root)), NULL};
    Walk walk = {.options = options, .root_size = strlen(root)};
    walk.tree = fts_open(roots, flags | FTS_NOCHDIR, compare_names);
    if (walk.tree == NULL) {
        walk.failure = errno;
    }
    return walk;
}

static WalkKind kind_of(const FTSENT *found) {
    switch (found->fts_info) {
    case FTS_F: return WALK_FILE;
    case FTS_D: return WALK_FOLDER;
    case FTS_DP: return WALK_LEAVING;
    case FTS_SL:
    case FTS_SLNONE:
    case FTS_DC: return WALK_LINK;
    case FTS_DEFAULT: return WALK_SPECIAL;
    default: return WALK_ERROR;
    }
}

static WalkEntry describe(const Walk *walk, const FTSENT *found) {
    WalkEntry entry = {.kind = kind_of(found), .relative = "", .name = ""};
    entry.depth = found->fts_level;
    entry.path = copy_of(found->fts_path, found->fts_pathlen);
    if (entry.depth > 0) {
        entry.relative = entry.path + walk->root_size;
        entry.relative += strspn(entry.relative, "/");
        entry.name = entry.path + found->fts_pathlen - found->fts_namelen;
    }
    if (entry.kind == WALK_ERROR) {
        entry.error = found->fts_errno;
    } else {
        entry.status = *found->fts_statp;
    }
    return entry;
}

/* Reports once that fts itself has failed, so that a short walk cannot pass for a whole one. */
static bool report_failure(Walk *walk, WalkEntry *entry) {
    *entry = (WalkEntry){.kind = WALK_ERROR, .path = "", .relative = "", .name = ""};
    entry->error = walk->failure;
    walk->failure = 0;
    return entry->error != 0;
}

bool walk_next(Walk *walk, WalkEntry *entry) {
    while (walk->tree != NULL) {
        errno = 0;
        walk->current = fts_read(walk->tree);
        if (walk->current == NULL) {
            walk->failure = errno;
            walk_close(walk);
        } else if (walk->current->fts_info != FTS_DP || (walk->options & WALK_REPORT_LEAVING)) {
            *entry = describe(walk, walk->current);
            return true;
        }
    }
    return report_failure(walk, entry);
}

void walk_skip(Walk *walk) {
    if (walk->current != NULL && walk->current->fts_info == FTS_D) {
        fts_set(walk->tree, walk->current, FTS_SKIP);
    }
}

void walk_close(Walk *walk) {
    if (walk->tree != NULL) {
        fts_close(walk->tree);
    }
    walk->tree = NULL;
    walk->current = NULL;
}

Strings files_under(const char *folder) {
    Strings files = {0};
    Walk walk = walk_open(folder, WALK_FOLLOW_ALL);
    WalkEntry entry;
    while (walk_next(&walk, &entry)) {
        if (entry.depth > 0 && is_stray_file(entry.name)) {
            walk_skip(&walk);
        } else if (entry.depth > 0 && entry.kind == WALK_FILE) {
            strings_add(&files, entry.relative);
        }
    }
    walk_close(&walk);
    return files;
}
