/* Several runs may hide the same folder at once, and any of them may be killed. So each run lists
 * what it hides, with the original group and mode, in a file of its own under /run, and keeps that
 * file locked while it lives. A run that ends restores the paths of every unlocked list, but for
 * those that a locked list also names. That also repairs what a run left that never got to it.
 *
 * A list is a sequence of HiddenPath records. Its folder is locked during each change. */
#include "run/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* The number is the version of the lists' format. */
static const char LISTS_FOLDER[] = "/run/tttgrade-hidden-1";
/* Set once the user has been told, so that the graders that tttcourse starts do not repeat it. */
static const char ANNOUNCED[] = "TTTGRADE_HIDING_ANNOUNCED";
static const mode_t GROUP_BITS = S_IRWXG | S_ISGID;

typedef struct {
    dev_t device;
    ino_t inode;
    gid_t group; /* the original */
    mode_t mode; /* the original */
    char path[PATH_MAX];
} HiddenPath;

typedef struct {
    const char *file;
    bool is_live; /* its run has not ended */
    LIST(const HiddenPath) paths;
} HiddenList;

typedef LIST(HiddenList) HiddenLists;

static int own_list = -1;
static pid_t list_owner;

static bool modes_must_hide(void) {
    return !guard_is_on(GUARD_LANDLOCK) && guard_is_on(GUARD_USER);
}

/* Returns the descriptor whose closing ends the lock, or -1. */
static int lock_lists(void) {
    mkdir(LISTS_FOLDER, 0700);
    int lock = open(LISTS_FOLDER, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (lock >= 0) {
        flock(lock, LOCK_EX);
    }
    return lock;
}

static HiddenLists read_lists(void) {
    HiddenLists lists = {0};
    Strings names;
    list_folder(LISTS_FOLDER, &names);
    FOR_EACH (const char *name, names) {
        HiddenList list = {.file = format("%s/%s", LISTS_FOLDER, name)};
        int descriptor = open(list.file, O_RDONLY | O_CLOEXEC);
        Text content;
        if (descriptor >= 0 && read_descriptor(descriptor, &content)) {
            list.is_live = flock(descriptor, LOCK_SH | LOCK_NB) != 0;
            list.paths.items = (const HiddenPath *)content.bytes;
            list.paths.count = content.size / sizeof(HiddenPath);
            LIST_ADD(lists, list);
        }
        close(descriptor);
    }
    return lists;
}

static const HiddenPath *find_in(const HiddenList *list, dev_t device, ino_t inode) {
    FOR_EACH (const HiddenPath *hidden, list->paths) {
        if (hidden->device == device && hidden->inode == inode) {
            return hidden;
        }
    }
    return NULL;
}

static bool is_still_needed(HiddenLists lists, const HiddenPath *hidden) {
    FOR_EACH (const HiddenList *list, lists) {
        if (list->is_live && find_in(list, hidden->device, hidden->inode)) {
            return true;
        }
    }
    return false;
}

/* Leaves alone a path that has been replaced, or given to another group, in the meantime. */
static void restore(const HiddenPath *hidden) {
    int descriptor = open(hidden->path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    struct stat now;
    if (descriptor >= 0 && fstat(descriptor, &now) == 0 && now.st_dev == hidden->device &&
        now.st_ino == hidden->inode && now.st_gid == SANDBOX_GROUP) {
        mode_t mode = (now.st_mode & ALLPERMS & ~GROUP_BITS) | (hidden->mode & GROUP_BITS);
        if (fchown(descriptor, (uid_t)-1, hidden->group) != 0 || fchmod(descriptor, mode) != 0) {
            fprintf(stderr, "%s: cannot give %s back to group %u with mode %o: %s\n",
                    program_invocation_short_name, printable_line(hidden->path), hidden->group,
                    mode, strerror(errno));
        }
    }
    close(descriptor);
}

void hiding_undo(void) {
    if (own_list < 0) {
        return;
    }
    int lock = lock_lists();
    flock(own_list, LOCK_UN);
    HiddenLists lists = read_lists();
    FOR_EACH (const HiddenList *list, lists) {
        if (list->is_live) {
            continue;
        }
        FOR_EACH (const HiddenPath *hidden, list->paths) {
            if (!is_still_needed(lists, hidden)) {
                restore(hidden);
            }
        }
        unlink(list->file);
    }
    close(lock);
}

/* For a program that stops before it has started its cleanup process. */
static void undo_at_exit(void) {
    if (getpid() == list_owner) {
        hiding_undo();
    }
}

void hiding_begin(void) {
    if (own_list >= 0 || !modes_must_hide()) {
        return;
    }
    int lock = lock_lists();
    if (lock < 0) {
        return;
    }
    own_list = mkostemp(format("%s/XXXXXX", LISTS_FOLDER), O_APPEND | O_CLOEXEC);
    flock(own_list, LOCK_EX);
    close(lock);
    list_owner = getpid();
    atexit(undo_at_exit);
}

static void announce(void) {
    if (getenv(ANNOUNCED) != NULL) {
        return;
    }
    setenv(ANNOUNCED, "1", 1);
    const char *ending = "They get their own groups and modes back when it ends.";
    if (own_list < 0) {
        ending =
            "They stay so, because /run, where their old modes would be noted, is not writable.";
    }
    Text notice = {0};
    text_add_paragraph(&notice,
                       "%s: there is no Landlock here. To keep student code out of the grader's "
                       "files and other students' work, this run gives them to group %d, with no "
                       "rights for that group. %s",
                       program_invocation_short_name, SANDBOX_GROUP, ending);
    fputs(notice.bytes, stderr);
}

static bool is_open_to_sandbox(const struct stat *status) {
    if (status->st_gid == SANDBOX_GROUP) {
        return (status->st_mode & S_IRWXG) != 0;
    }
    return (status->st_mode & S_IRWXO) != 0;
}

/* A member of a file's group never has the rights of "others", so everyone else keeps those. */
static bool close_to_sandbox(const char *path, const struct stat *status) {
    if (!is_open_to_sandbox(status)) {
        return true;
    }
    return chown(path, (uid_t)-1, SANDBOX_GROUP) == 0 &&
           chmod(path, status->st_mode & ALLPERMS & ~GROUP_BITS) == 0;
}

/* Adds the path to this run's list. If another run has hidden it, that one knows the original. */
static bool note_original(const char *path, const struct stat *status) {
    if (own_list < 0) {
        return true;
    }
    HiddenPath hidden = {status->st_dev, status->st_ino, status->st_gid, status->st_mode, ""};
    bool is_changed = is_open_to_sandbox(status);
    HiddenLists lists = read_lists();
    for (size_t i = 0; i < lists.count && status->st_gid == SANDBOX_GROUP; i++) {
        const HiddenPath *earlier = find_in(&lists.items[i], status->st_dev, status->st_ino);
        if (earlier != NULL) {
            hidden = *earlier;
            is_changed = true;
        }
    }
    snprintf(hidden.path, sizeof hidden.path, "%s", path);
    return !is_changed || write_all(own_list, &hidden, sizeof hidden);
}

bool hide_from_sandbox(const char *path) {
    const char *real = real_path(path);
    if (real == NULL || !modes_must_hide()) {
        return true;
    }
    hiding_begin();
    announce();
    int lock = lock_lists();
    struct stat status;
    bool is_hidden =
        stat(real, &status) == 0 && note_original(real, &status) && close_to_sandbox(real, &status);
    int cause = errno;
    close(lock);
    errno = cause;
    return is_hidden;
}

bool hide_for_good(const char *path) {
    struct stat status;
    if (!modes_must_hide() || stat(path, &status) != 0) {
        return true;
    }
    return close_to_sandbox(path, &status);
}
