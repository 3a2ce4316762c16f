#include "base/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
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
    while ((size = read(descriptor, chunk, sizeof chunk)) > 0) {
        text_add_bytes(content, chunk, (size_t)size);
    }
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
    return descriptor >= 0 && close_after(descriptor, read_descriptor(descriptor, content));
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
        if (written < 0) {
            return false;
        }
        done += (size_t)written;
    }
    return true;
}

bool write_file(const char *path, const void *bytes, size_t size) {
    if (!make_folders(folder_of(path))) {
        return false;
    }
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    return descriptor >= 0 && close_after(descriptor, write_all(descriptor, bytes, size));
}

bool write_file_atomically(const char *path, const void *bytes, size_t size) {
    struct stat old;
    bool existed = stat(path, &old) == 0;
    if (existed && (!S_ISREG(old.st_mode) || starts_with(path, "/dev/std"))) {
        return write_file(path, bytes, size); /* a device or pipe must stay what it is */
    }
    const char *target = existed ? real_path(path) : path;
    if (target == NULL) {
        return false;
    }

    sigset_t all, before; /* so that Ctrl-C cannot leave the draft behind */
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    const char *draft = format("%s/.tttgrade-%d.part", folder_of(target), getpid());
    unlink(draft);
    int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    bool worked =
        descriptor >= 0 &&
        close_after(descriptor, (!existed || fchmod(descriptor, old.st_mode & 0777) == 0) &&
                                    write_all(descriptor, bytes, size)) &&
        rename(draft, target) == 0;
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

bool make_folders(const char *path) {
    if (mkdir(path, 0777) == 0 || is_folder(path)) {
        return true;
    }
    return errno == ENOENT && !equal(path, folder_of(path)) && make_folders(folder_of(path)) &&
           (mkdir(path, 0777) == 0 || is_folder(path));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

bool remove_tree(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return !exists(path);
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool exists(const char *path) {
    return access(path, F_OK) == 0;
}

static int by_bytes(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool list_folder(const char *path, Strings *names) {
    *names = (Strings){0};
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return false;
    }
    for (struct dirent *entry; (entry = readdir(folder));) {
        if (!equal(entry->d_name, ".") && !equal(entry->d_name, "..")) {
            strings_add(names, format("%s", entry->d_name));
        }
    }
    closedir(folder);
    if (names->count > 0) {
        qsort(names->items, names->count, sizeof *names->items, by_bytes);
    }
    return true;
}

const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *folder_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? copy_of(path, slash == path ? 1 : (size_t)(slash - path)) : format(".");
}

char *real_path(const char *path) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? format("%s", resolved) : NULL;
}

const char *find_program(const char *name) {
    if (strchr(name, '/')) {
        return access(name, X_OK) == 0 ? name : NULL;
    }
    const char *search = getenv("PATH");
    Strings folders = strings_split(search ? search : "/usr/local/bin:/usr/bin:/bin", ":");
    for (size_t i = 0; i < folders.count; i++) {
        const char *folder = real_path(folders.items[i]);
        const char *path = folder ? format("%s/%s", folder, name) : NULL;
        if (path && access(path, X_OK) == 0 && !is_folder(path)) {
            return path;
        }
    }
    return NULL;
}

char *kit_path(const char *name) {
    const char *program = real_path("/proc/self/exe");
    if (program == NULL) {
        fault("cannot find my own files, because /proc is not mounted");
    }
    const char *folder = folder_of(program);
    return format(exists(format("%s/kit", folder)) ? "%s/kit/%s" : "%s/%s", folder, name);
}
