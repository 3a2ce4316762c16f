/* The current folder of a call: its files' names and contents, in memory. A supplied file is copied
 * only once it is written. */
#include "run/surroundings/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

typedef struct {
    char name[LONGEST_FILE_NAME + 1];
    Value supplied;   /* NULL for a new file */
    Content *content; /* NULL if there is no such file now */
} Entry;

static const Value EMPTY = {"", 0};

static Entry entries[MOST_FILES_IN_A_CASE];
static size_t entry_count;
static int64_t growth; /* of all contents, since the call began */
static char missing[LONGEST_FILE_NAME + 1];

/* ---- Contents ---- */

static Content *new_content(Value bytes) {
    Content *content = malloc(sizeof *content);
    if (content == NULL) {
        abort();
    }
    *content = (Content){(uint8_t *)bytes.bytes, bytes.size, .users = 1};
    return content;
}

void content_resize(Content *content, size_t size) {
    growth += (int64_t)size - (int64_t)content->size;
    if (growth > MOST_WRITTEN_BYTES) {
        surroundings.stop(ERROR_ENDLESS_WRITING);
    }
    size_t kept = MIN(size, content->size);
    if (size >= content->capacity || size < content->size) {
        size_t capacity = size + size / 2 + 1;
        uint8_t *bytes = malloc(capacity);
        if (bytes == NULL) {
            abort();
        }
        memcpy(bytes, content->bytes, kept);
        free(content->capacity > 0 ? content->bytes : NULL);
        content->bytes = bytes;
        content->capacity = capacity;
    }
    memset(content->bytes + kept, 0, size - kept);
    content->size = size;
}

void content_release(Content *content) {
    if (content != NULL && --content->users == 0) {
        growth -= (int64_t)content->size;
        free(content->capacity > 0 ? content->bytes : NULL);
        free(content);
    }
}

/* ---- Names ---- */

/* "a/b" for "./a//c/../b". It lasts until the next call, and is "" for a path that is too long. */
static const char *plain_name(const char *path) {
    static char name[LONGEST_FILE_NAME + 1];
    size_t size = 0;
    for (const char *part = path; *part != '\0';) {
        size_t length = strcspn(part, "/");
        length += part[length] == '/';
        bool goes_back = starts_with(part, "../") && size > 1 && name[size - 2] != '.';
        bool goes_nowhere = starts_with(part, "./") || (*part == '/' && part != path);
        if (goes_back) {
            const char *slash = memrchr(name, '/', size - 1);
            size = slash != NULL ? (size_t)(slash + 1 - name) : 0;
        } else if (size + length > LONGEST_FILE_NAME) {
            return "";
        } else if (!goes_nowhere) {
            memcpy(name + size, part, length);
            size += length;
        }
        part += length;
    }
    name[size] = '\0';
    return name;
}

static Entry *find_entry(const char *path) {
    const char *name = plain_name(path);
    for (Entry *entry = entries; entry < entries + entry_count; entry++) {
        if (equal(entry->name, name)) {
            return entry;
        }
    }
    return NULL;
}

/* A new file that is gone again leaves its entry to the next. */
static Entry *entry_for(const char *path) {
    Entry *entry = find_entry(path);
    if (entry != NULL) {
        return entry;
    }
    entry = entries;
    while (entry < entries + entry_count &&
           (entry->content != NULL || entry->supplied.bytes != NULL)) {
        entry++;
    }
    if (entry == entries + MOST_FILES_IN_A_CASE) {
        surroundings.stop(ERROR_ENDLESS_WRITING);
    }
    entry_count += entry == entries + entry_count;
    *entry = (Entry){0};
    snprintf(entry->name, sizeof entry->name, "%s", plain_name(path));
    return entry;
}

/* The entry takes over one use of the content, which may be NULL. */
static void set_content(Entry *entry, Content *content) {
    content_release(entry->content);
    entry->content = content;
}

static void supply(Value files) {
    const char *name;
    Value bytes;
    while (files_next(&files, &name, &bytes)) {
        Entry *entry = entry_for(name);
        entry->supplied = bytes;
        set_content(entry, new_content(bytes));
    }
}

void files_begin(void) {
    while (entry_count > 0) {
        set_content(&entries[--entry_count], NULL);
    }
    supply(surroundings.shared_files);
    supply(surroundings.own_files);
    growth = 0;
    missing[0] = '\0';
}

/* A folder is there if a supplied file lies in it. Programs also count on /tmp. */
static bool can_be_made(const char *path) {
    const char *name = plain_name(path);
    const char *slash = strrchr(name, '/');
    size_t folder_size = slash != NULL ? (size_t)(slash + 1 - name) : 0;
    bool has_folder = folder_size == 0 || starts_with(name, "/tmp/");
    bool is_folder = name[folder_size] == '\0' || is_among(name + folder_size, ". ..");
    for (const Entry *entry = entries; entry < entries + entry_count; entry++) {
        has_folder |= strncmp(entry->name, name, folder_size) == 0;
        is_folder |= starts_with(entry->name, name) && entry->name[strlen(name)] == '/';
    }
    if (!has_folder || is_folder) {
        errno = has_folder && name[0] != '\0' ? EISDIR : ENOENT;
    }
    return has_folder && !is_folder;
}

/* NULL, with errno set, if there is no such file now. */
static Entry *existing(const char *path) {
    Entry *entry = find_entry(path);
    if (entry == NULL) {
        snprintf(missing, sizeof missing, "%s", path);
    }
    if (entry == NULL || entry->content == NULL) {
        errno = ENOENT;
        return NULL;
    }
    return entry;
}

Content *files_open(const char *path, int flags) {
    if (path == NULL || equal(path, "/dev/null")) {
        return new_content(EMPTY);
    }
    Entry *entry = (flags & O_CREAT) != 0 ? find_entry(path) : existing(path);
    if (entry == NULL || entry->content == NULL) {
        if ((flags & O_CREAT) == 0 || !can_be_made(path)) {
            terminal_note_missing(path);
            return NULL;
        }
        entry = entry_for(path);
        entry->content = new_content(EMPTY);
    } else if ((flags & O_EXCL) != 0) {
        errno = EEXIST;
        return NULL;
    } else if ((flags & O_TRUNC) != 0) {
        content_resize(entry->content, 0);
    }
    entry->content->users++;
    return entry->content;
}

/* ---- What the code calls ---- */

__attribute__((weak)) void before_change_on_disk(const char *path) {
    (void)path;
}

int __wrap_unlink(const char *path) {
    if (!surroundings.has_files) {
        before_change_on_disk(path);
        return unlink(path);
    }
    Entry *entry = existing(path);
    if (entry == NULL) {
        return -1;
    }
    set_content(entry, NULL);
    return 0;
}

int __wrap_remove(const char *path) {
    if (!surroundings.has_files) {
        before_change_on_disk(path);
        return remove(path);
    }
    return __wrap_unlink(path);
}

int __wrap_rename(const char *from, const char *to) {
    if (!surroundings.has_files) {
        before_change_on_disk(from);
        return rename(from, to);
    }
    Entry *entry = existing(from);
    if (entry == NULL || !can_be_made(to)) {
        return -1;
    }
    Content *content = entry->content;
    entry->content = NULL;
    set_content(entry_for(to), content);
    return 0;
}

int __wrap_access(const char *path, int mode) {
    if (!surroundings.has_files) {
        return access(path, mode);
    }
    return existing(path) != NULL ? 0 : -1;
}

int __wrap_stat(const char *path, struct stat *status) {
    if (!surroundings.has_files) {
        return stat(path, status);
    }
    const Entry *entry = existing(path);
    if (entry == NULL) {
        return -1;
    }
    *status = content_status(entry->content);
    return 0;
}

SAME_AS(stat, lstat);
SAME_AS(stat, stat64);
SAME_AS(stat, lstat64);

struct stat content_status(const Content *content) {
    return (struct stat){.st_mode = S_IFREG | 0644,
                         .st_nlink = 1,
                         .st_size = (off_t)content->size,
                         .st_blksize = BUFSIZ};
}

static Value content_of(const Entry *entry) {
    if (entry->content == NULL) {
        return (Value){NULL, 0};
    }
    return (Value){entry->content->bytes, entry->content->size};
}

static bool differs(Value now, Value before) {
    bool is_untouched = now.bytes == before.bytes && now.size == before.size;
    return !is_untouched && !values_are_identical(now, before);
}

uint8_t *surroundings_changed_files(uint8_t *end, size_t longest) {
    for (const Entry *entry = entries; entry < entries + entry_count; entry++) {
        Value now = content_of(entry);
        if (differs(now, entry->supplied)) {
            now.size = MIN(now.size, longest);
            end = texts_put(end, (Value){entry->name, strlen(entry->name)});
            end = texts_put(end, now);
        }
    }
    return end;
}

Value surroundings_own_files(void) {
    static Text files;
    files.size = 0;
    for (const Entry *entry = entries; entry < entries + entry_count; entry++) {
        Value shared;
        files_find(surroundings.shared_files, entry->name, &shared);
        if (differs(content_of(entry), shared)) {
            files_add(&files, entry->name, content_of(entry));
        }
    }
    return (Value){files.bytes, files.size};
}

void surroundings_change_files(Value changes) {
    const char *name;
    Value bytes;
    while (files_next(&changes, &name, &bytes)) {
        Entry *entry = entry_for(name);
        if (bytes.bytes == NULL) {
            set_content(entry, NULL);
            continue;
        }
        if (entry->content == NULL) {
            entry->content = new_content(EMPTY);
        }
        content_resize(entry->content, bytes.size);
        memcpy(entry->content->bytes, bytes.bytes, bytes.size);
    }
}

const char *surroundings_missing_file(void) {
    return missing[0] != '\0' ? missing : NULL;
}
