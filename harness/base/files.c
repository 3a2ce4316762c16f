/* Thin wrappers around the system calls for files, so that a caller has one result to check. */
#include "base/base.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

bool read_descriptor(int descriptor, Text *content) {
    *content = (Text){0};
    lseek(descriptor, 0, SEEK_SET);
    char chunk[65536];
    ssize_t size;
    do {
        size = read(descriptor, chunk, sizeof chunk);
        if (size > 0) {
            text_add_bytes(content, chunk, (size_t)size);
        }
    } while (size > 0 || (size < 0 && errno == EINTR));
    text_string(content);
    return size == 0;
}

/* Closes the descriptor, and keeps the cause of an earlier failure. */
static bool close_after(int descriptor, bool worked) {
    int cause = errno;
    if (close(descriptor) != 0) {
        return false;
    }
    errno = cause;
    return worked;
}

bool read_file(const char *path, Text *content) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    return close_after(descriptor, read_descriptor(descriptor, content));
}

Text read_or_fault(const char *path) {
    Text content;
    if (!read_file(path, &content)) {
        fault("cannot read %s: %s", path, strerror(errno));
    }
    return content;
}

bool write_all(int descriptor, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t written = write(descriptor, (const char *)bytes + done, size - done);
        if (written >= 0) {
            done += (size_t)written;
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

bool write_file(const char *path, const void *bytes, size_t size) {
    if (!make_folders(folder_of(path))) {
        return false;
    }
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return false;
    }
    return close_after(descriptor, write_all(descriptor, bytes, size));
}

/* Writes a new file that is to replace `old`, which may be NULL, with its owner and mode. */
static bool write_draft(const char *path, const struct stat *old, const void *bytes, size_t size) {
    unlink(path); /* a killed process with the same id may have left one */
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return false;
    }
    if (old != NULL) {
        if (fchown(descriptor, old->st_uid, old->st_gid) != 0) {
            /* Only root may keep another user's ownership. Anyone else becomes the owner. */
        }
        if (fchmod(descriptor, old->st_mode & ACCESSPERMS) != 0) {
            return close_after(descriptor, false);
        }
    }
    return close_after(descriptor, write_all(descriptor, bytes, size));
}

bool write_file_atomically(const char *path, const void *bytes, size_t size) {
    struct stat status;
    const struct stat *old = NULL;
    if (stat(path, &status) == 0) {
        if (!S_ISREG(status.st_mode) || starts_with(path, "/dev/std")) {
            return write_file(path, bytes, size); /* a device or pipe must stay what it is */
        }
        old = &status;
        path = real_path(path); /* a link must stay a link */
        if (path == NULL) {
            return false;
        }
    }

    /* Signals wait, so that Ctrl-C cannot leave the draft behind. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    const char *draft = format("%s/.tttgrade-%d.part", folder_of(path), getpid());
    bool worked = write_draft(draft, old, bytes, size) && rename(draft, path) == 0;
    int cause = errno;
    unlink(draft);
    sigprocmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    return worked;
}

int memory_file(const void *bytes, size_t size) {
    int descriptor = memfd_create("tttgrade", MFD_CLOEXEC);
    if (descriptor < 0 || !write_all(descriptor, bytes, size)) {
        fault("cannot make a file in memory: %s", strerror(errno));
    }
    return descriptor;
}

const char *memory_file_take(int descriptor) {
    Text content;
    read_descriptor(descriptor, &content);
    close(descriptor);
    return content.bytes;
}

static bool make_folder(const char *path) {
    if (mkdir(path, 0777) == 0) {
        return true;
    }
    int cause = errno;
    bool is_there = is_folder(path);
    errno = cause;
    return is_there;
}

bool make_folders(const char *path) {
    if (make_folder(path)) {
        return true;
    }
    const char *parent = folder_of(path);
    if (errno != ENOENT || equal(path, parent)) {
        return false;
    }
    return make_folders(parent) && make_folder(path);
}

bool remove_tree(const char *path) {
    MemoryMark *mark = memory_mark();
    Walk walk = walk_open(path, WALK_FOLLOW_NONE | WALK_REPORT_LEAVING);
    WalkEntry entry;
    while (walk_next(&walk, &entry)) {
        if (entry.kind != WALK_FOLDER) {
            remove(entry.path);
        }
    }
    walk_close(&walk);
    memory_release(mark);
    return !exists(path);
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool list_folder(const char *path, Strings *names) {
    *names = (Strings){0};
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return false;
    }
    for (struct dirent *entry = readdir(folder); entry != NULL; entry = readdir(folder)) {
        if (!equal(entry->d_name, ".") && !equal(entry->d_name, "..")) {
            strings_add(names, format("%s", entry->d_name));
        }
    }
    closedir(folder);
    strings_sort(names);
    return true;
}

const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    if (slash == NULL) {
        return path;
    }
    return slash + 1;
}

char *folder_of(const char *path) {
    const char *slash = strrchr(path, '/');
    if (slash == NULL) {
        return format(".");
    }
    if (slash == path) {
        return format("/");
    }
    return copy_of(path, (size_t)(slash - path));
}

char *real_path(const char *path) {
    char resolved[PATH_MAX];
    if (realpath(path, resolved) == NULL) {
        return NULL;
    }
    return format("%s", resolved);
}

bool is_within(const char *path, const char *folder) {
    const char *inner = real_path(path);
    const char *outer = real_path(folder);
    return inner != NULL && outer != NULL &&
           starts_with(format("%s/", inner), format("%s/", outer));
}

const char *find_program(const char *name) {
    if (strchr(name, '/') != NULL) {
        return access(name, X_OK) == 0 ? name : NULL;
    }
    const char *search = getenv("PATH");
    if (search == NULL) {
        search = "/usr/local/bin:/usr/bin:/bin";
    }
    Strings folders = strings_split(search, ":");
    for (size_t i = 0; i < folders.count; i++) {
        const char *folder = real_path(folders.items[i]);
        if (folder == NULL) {
            continue;
        }
        const char *path = format("%s/%s", folder, name);
        if (access(path, X_OK) == 0 && !is_folder(path)) {
            return path;
        }
    }
    return NULL;
}

/* After a rebuild the link leads to no file, but it still names the folder. */
const char *program_folder(void) {
    char program[PATH_MAX] = "";
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0) {
        fault("cannot find the grader's own files, because /proc is not mounted");
    }
    return folder_of(program);
}

char *runtime_path(const char *name) {
    const char *folder = program_folder();
    if (exists(format("%s/kit", folder))) {
        return format("%s/kit/%s", folder, name);
    }
    return format("%s/%s", folder, name); /* the program is itself one of the runtime files */
}

bool is_stray_file(const char *name) {
    const char *ending = strrchr(name, '.');
    return name[0] == '.' || name[0] == '#' || starts_with(name, "~$") || ends_with(name, "~") ||
           (ending != NULL &&
            is_among(lower_case(ending + 1), "bak backup old orig rej save swp swo tmp"));
}
