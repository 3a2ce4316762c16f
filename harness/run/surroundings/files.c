/* The current folder of a call: its files' names and contents, in memory. A supplied file is copied
 * only once it is written. */
#include "run/surroundings/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum { MOST_CONTENTS = 4096 }; /* a removed file's stays, since it may still be open */

typedef struct {
    char name[LONGEST_FILE_NAME + 1];
    Value supplied;   /* NULL for a new file */
    Content *content; /* NULL if there is no such file now */
} Entry;

static Entry entries[MOST_FILES_IN_A_CASE];
static size_t entry_count;
static Content contents[MOST_CONTENTS];
static size_t content_count;
static size_t bytes_added;
static char missing[LONGEST_FILE_NAME + 1];

static const char *plain_name(const char *path) {
    while (starts_with(path, "./")) {
        path += strlen("./");
    }
    return path;
}

static Entry *find_entry(const char *path) {
    for (Entry *entry = entries; entry < entries + entry_count; entry++) {
        if (equal(entry->name, plain_name(path))) {
            return entry;
        }
    }
    return NULL;
}

static Content *new_content(Value bytes) {
    if (content_count == MOST_CONTENTS) {
        surroundings.stop(ERROR_ENDLESS_WRITING);
    }
    contents[content_count] = (Content){(uint8_t *)bytes.bytes, bytes.size, 0};
    return &contents[content_count++];
}

static Entry *entry_for(const char *path) {
    Entry *entry = find_entry(path);
    if (entry != NULL) {
        return entry;
    }
    if (entry_count == MOST_FILES_IN_A_CASE) {
        surroundings.stop(ERROR_ENDLESS_WRITING);
    }
    entry = &entries[entry_count++];
    *entry = (Entry){0};
    snprintf(entry->name, sizeof entry->name, "%s", plain_name(path));
    return entry;
}

static void supply(Value files) {
    const char *name;
    Value bytes;
    while (files_next(&files, &name, &bytes)) {
        Entry *entry = entry_for(name);
        entry->supplied = bytes;
        entry->content = new_content(bytes);
    }
}

void files_begin(void) {
    for (Content *content = contents; content < contents + content_count; content++) {
        free(content->capacity > 0 ? content->bytes : NULL);
    }
    content_count = 0;
    entry_count = 0;
    bytes_added = 0;
    missing[0] = '\0';
    supply(surroundings.shared_files);
    supply(surroundings.own_files);
}

void content_prepare(Content *content, size_t size) {
    size = MAX(size, content->size);
    bytes_added += size - content->size;
    if (bytes_added > MOST_WRITTEN_BYTES) {
        surroundings.stop(ERROR_ENDLESS_WRITING);
    }
    if (size >= content->capacity) {
        size_t capacity = size + size / 2 + 1;
        uint8_t *bytes = malloc(capacity);
        if (bytes == NULL) {
            abort();
        }
        memcpy(bytes, content->bytes, content->size);
        free(content->capacity > 0 ? content->bytes : NULL);
        *content = (Content){bytes, content->size, capacity};
    }
    memset(content->bytes + content->size, 0, size - content->size);
    content->size = size;
}

/* A folder is there if a supplied file lies in it. Programs also count on /tmp. */
static bool can_be_made(const char *path) {
    const char *name = plain_name(path);
    const char *slash = strrchr(name, '/');
    size_t folder_size = slash != NULL ? (size_t)(slash + 1 - name) : 0;
    bool has_folder = folder_size == 0 || starts_with(name, "/tmp/");
    for (const Entry *entry = entries; entry < entries + entry_count; entry++) {
        has_folder |= strncmp(entry->name, name, folder_size) == 0;
    }
    errno = ENOENT;
    return has_folder && name[folder_size] != '\0' && strlen(name) <= LONGEST_FILE_NAME &&
           !is_among(name + folder_size, ". ..");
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
    static const Value EMPTY = {"", 0};
    if (path == NULL || equal(path, "/dev/null")) {
        return new_content(EMPTY);
    }
    int old_error = errno;
    Entry *entry = (flags & O_CREAT) != 0 ? find_entry(path) : existing(path);
    if (entry != NULL && entry->content != NULL) {
        if ((flags & O_EXCL) != 0) {
            errno = EEXIST;
            return NULL;
        }
        if ((flags & O_TRUNC) != 0) {
            entry->content->size = 0;
        }
        return entry->content;
    }
    if ((flags & O_CREAT) == 0 || !can_be_made(path)) {
        return NULL;
    }
    errno = old_error;
    entry = entry_for(path);
    entry->content = new_content(EMPTY);
    return entry->content;
}

int __wrap_unlink(const char *path) {
    if (!surroundings.has_files) {
        return unlink(path);
    }
    Entry *entry = existing(path);
    if (entry == NULL) {
        return -1;
    }
    entry->content = NULL;
    return 0;
}

int __wrap_remove(const char *path) {
    return surroundings.has_files ? __wrap_unlink(path) : remove(path);
}

int __wrap_rename(const char *from, const char *to) {
    if (!surroundings.has_files) {
        return rename(from, to);
    }
    Entry *entry = existing(from);
    if (entry == NULL || !can_be_made(to)) {
        return -1;
    }
    Content *content = entry->content;
    entry->content = NULL;
    entry_for(to)->content = content;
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

struct stat content_status(const Content *content) {
    return (struct stat){.st_mode = S_IFREG | 0644,
                         .st_nlink = 1,
                         .st_size = (off_t)content->size,
                         .st_blksize = BUFSIZ};
}

uint8_t *surroundings_changed_files(uint8_t *end, size_t longest) {
    for (const Entry *entry = entries; entry < entries + entry_count; entry++) {
        Value now = {NULL, 0};
        if (entry->content != NULL) {
            now = (Value){entry->content->bytes, entry->content->size};
        }
        bool is_untouched = now.bytes == entry->supplied.bytes && now.size == entry->supplied.size;
        if (!is_untouched && !values_are_identical(now, entry->supplied)) {
            now.size = MIN(now.size, longest);
            end = texts_put(end, (Value){entry->name, strlen(entry->name)});
            end = texts_put(end, now);
        }
    }
    return end;
}

const char *surroundings_missing_file(void) {
    return missing[0] != '\0' ? missing : NULL;
}
