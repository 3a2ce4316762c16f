/* Checks entries' paths, kinds and sizes, and lists a folder as entries. */
#include "course/import/entries.h"

#include "base/base.h"

#include <string.h>
#include <strings.h>

const char *usage_add_bytes(Usage *usage, uint64_t bytes) {
    const uint64_t most = (uint64_t)MOST_MEGABYTES << 20;
    if (bytes > most || usage->bytes + bytes > most) {
        return format("The submission is past the limit of %d MB, unpacked.", MOST_MEGABYTES);
    }
    usage->bytes += bytes;
    return NULL;
}

bool leaves_folder(const char *path) {
    bool has_drive_letter = path[0] != '\0' && starts_with(path + 1, ":/");
    bool climbs = equal(path, "..") || starts_with(path, "../") || ends_with(path, "/..") ||
                  strstr(path, "/../") != NULL;
    return path[0] == '/' || has_drive_letter || climbs;
}

const char *entry_admit(const Entry *entry, Usage *usage) {
    if (leaves_folder(entry->path)) {
        return format("The path %.200s leaves the submission's folder.", entry->path);
    }
    switch (entry->kind) {
    case ENTRY_UNREADABLE: return format("The folder %.200s cannot be read.", entry->path);
    case ENTRY_LINK: return format("%.200s is a link, which is not accepted.", entry->path);
    case ENTRY_DEVICE:
        return format("%.200s is a device or a pipe, which is not accepted.", entry->path);
    default: break;
    }
    if (strings_split(entry->path, "/").count > MOST_FOLDER_LEVELS) {
        return format("The submission is past the limit of %d levels of folders.",
                      MOST_FOLDER_LEVELS);
    }
    usage->files++;
    if (usage->files > MOST_FILES) {
        return format("The submission is past the limit of %s files.", with_commas(MOST_FILES));
    }
    return usage_add_bytes(usage, entry->size);
}

static bool is_clutter_name(const char *name) {
    /* A student with one name may be enrolled as ". Name". */
    bool is_hidden = name[0] == '.' && name[1] != ' ';
    return is_hidden || equal(name, "__MACOSX") || equal(name, "Thumbs.db") ||
           equal(name, "desktop.ini");
}

bool is_clutter(const char *path) {
    Strings parts = strings_split(path, "/");
    for (size_t i = 0; i < parts.count; i++) {
        if (is_clutter_name(parts.items[i])) {
            return !leaves_folder(path); /* such a path is reported, not ignored */
        }
    }
    return parts.count == 0;
}

size_t archive_ending(const char *name) {
    static const char *const ENDINGS[] = {".zip",     ".tar",    ".tgz", ".tar.gz",
                                          ".tar.bz2", ".tar.xz", ".7z",  ".rar"};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        size_t size = strlen(ENDINGS[i]);
        if (strlen(name) > size && strcasecmp(name + strlen(name) - size, ENDINGS[i]) == 0) {
            return size;
        }
    }
    return 0;
}

const char *tidy_path(const char *raw) {
    bool is_absolute = raw[0] == '/' || raw[0] == '\\';
    Strings parts = strings_split(from_encoding(UTF8_OR_LATIN1, raw, strlen(raw)).bytes, "/\\");
    Text path = {0};
    for (size_t i = 0; i < parts.count; i++) {
        if (equal(parts.items[i], ".")) {
            continue;
        }
        if (path.size > 0 || is_absolute) {
            text_add(&path, "/");
        }
        text_add(&path, "%s", parts.items[i]);
    }
    return text_string(&path);
}

static Entry entry_of(const WalkEntry *found) {
    Entry entry = {.path = tidy_path(found->relative), .source = found->path};
    switch (found->kind) {
    case WALK_FILE:
        entry.kind = ENTRY_FILE;
        entry.size = (uint64_t)found->status.st_size;
        break;
    case WALK_FOLDER: entry.kind = ENTRY_FOLDER; break;
    case WALK_LINK: entry.kind = ENTRY_LINK; break;
    case WALK_SPECIAL: entry.kind = ENTRY_DEVICE; break;
    default: entry.kind = ENTRY_UNREADABLE;
    }
    return entry;
}

Entries entries_of_folder(const char *folder) {
    Entries entries = {0};
    Walk walk = walk_open(folder, WALK_DEFAULTS);
    WalkEntry found;
    while (walk_next(&walk, &found)) {
        if (found.depth == 0) {
            if (found.kind == WALK_ERROR) {
                refuse("cannot read %s: %s", folder, strerror(found.error));
            }
            continue;
        }
        if (is_clutter_name(found.name)) {
            walk_skip(&walk);
            continue;
        }
        LIST_ADD(entries, entry_of(&found));
        if (found.depth > 2 * MOST_FOLDER_LEVELS) {
            walk_skip(&walk); /* what was listed is enough for entry_admit to refuse it */
        }
    }
    walk_close(&walk);
    return entries;
}
