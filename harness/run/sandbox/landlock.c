/* Calls Landlock directly, since glibc has no wrappers for it. */
#include "run/sandbox/landlock.h"

#include "base/base.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static const uint64_t READ_FILE = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE;

int landlock_version(void) {
    return (int)syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

/* The rights are bits. The first version knows 13. The second adds renaming, and the third
 * truncating. */
static uint64_t every_right(void) {
    int version = landlock_version();
    int count = 13;
    if (version >= 2) {
        count++;
    }
    if (version >= 3) {
        count++;
    }
    return (UINT64_C(1) << count) - 1;
}

/* A link gets no rule: its target is allowed in its own place, or not at all. */
static void allow(int ruleset, const char *path, uint64_t file_rights, uint64_t folder_rights) {
    int descriptor = open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC);
    struct stat status;
    if (descriptor >= 0 && fstat(descriptor, &status) == 0 && !S_ISLNK(status.st_mode)) {
        struct landlock_path_beneath_attr rule = {
            .allowed_access = S_ISDIR(status.st_mode) ? folder_rights : file_rights,
            .parent_fd = descriptor};
        syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    }
    close(descriptor);
}

static bool holds_a_hidden_path(const char *folder, const Strings *hidden) {
    for (size_t i = 0; i < hidden->count; i++) {
        if (starts_with(hidden->items[i], folder) && hidden->items[i][strlen(folder)] == '/') {
            return true;
        }
    }
    return false;
}

/* Landlock can only allow, so a folder with something hidden in it is allowed entry by entry. */
static void allow_reading(int ruleset, const char *root, const Strings *hidden) {
    Walk walk = walk_open(root, WALK_FOLLOW_NONE);
    WalkEntry entry;
    while (walk_next(&walk, &entry)) {
        if (strings_contain(hidden, entry.path)) {
            walk_skip(&walk);
        } else if (entry.kind != WALK_LINK && !holds_a_hidden_path(entry.path, hidden)) {
            allow(ruleset, entry.path, READ_FILE, READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR);
            walk_skip(&walk);
        }
    }
    walk_close(&walk);
}

int landlock_rules(const Strings *readable, const Strings *hidden, const char *writable) {
    struct landlock_ruleset_attr handled = {.handled_access_fs = every_right()};
    int ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (ruleset < 0) {
        fault("cannot make Landlock rules: %s", strerror(errno));
    }
    Strings done = {0};
    for (size_t i = 0; i < readable->count; i++) {
        const char *path = real_path(readable->items[i]);
        if (path != NULL && !strings_contain(&done, path)) {
            strings_add(&done, path);
            allow_reading(ruleset, path, hidden);
        }
    }
    allow(ruleset, "/dev/null", LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE, 0);
    allow(ruleset, writable, 0, handled.handled_access_fs);
    return ruleset;
}

bool landlock_enter(int ruleset) {
    return syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
}
