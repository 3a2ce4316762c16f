#include "sandbox/guards.h"

#include "sandbox/landlock.h"

#include <errno.h>
#include <grp.h>
#include <linux/seccomp.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

const char *guard_name(Guard guard) {
    static const char *const NAMES[] = {"landlock", "seccomp", "user", "rlimits"};
    return NAMES[guard];
}

bool is_switched_off(const char *name) {
    const char *setting = getenv("TTTGRADE_WITHOUT");
    Strings names = strings_split(setting ? setting : "", ", ");
    return strings_contain(&names, name);
}

static bool can_become(uid_t user) {
    pid_t child = fork();
    if (child == 0) {
        _exit(setgroups(0, NULL) != 0 || setgid(JOB_GROUP) != 0 || setuid(user) != 0);
    }
    int status;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

uid_t job_user(void) {
    static uid_t user;
    static bool is_known;
    if (!is_known && geteuid() == 0) {
        uid_t pid = (uid_t)getpid(), wide = 0x70000000 + pid;
        uid_t narrow = 30000 + pid % 30000; /* a container may have only 65,536 users */
        user = can_become(wide) ? wide : can_become(narrow) ? narrow : 0;
    }
    is_known = true;
    return user;
}

bool guard_is_on(Guard guard) {
    if (is_switched_off(guard_name(guard))) {
        return false;
    }
    switch (guard) {
    case GUARD_LANDLOCK: return landlock_version() > 0;
    case GUARD_SECCOMP:
        return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, NULL) < 0 && errno == EFAULT;
    case GUARD_USER: return job_user() != 0;
    default: return true;
    }
}

Strings guards_in_force(void) {
    Strings names = {0};
    for (Guard guard = 0; guard < GUARD_COUNT; guard++) {
        if (guard_is_on(guard)) {
            strings_add(&names, guard_name(guard));
        }
    }
    return names;
}

bool guards_are_enough(void) {
    return guard_is_on(GUARD_SECCOMP) && guard_is_on(GUARD_RLIMITS) &&
           (guard_is_on(GUARD_LANDLOCK) || guard_is_on(GUARD_USER));
}

bool hide_from_jobs(const char *path) {
    struct stat status;
    if (guard_is_on(GUARD_LANDLOCK) || !guard_is_on(GUARD_USER) || stat(path, &status) != 0) {
        return true;
    }
    mode_t rights = status.st_mode & (status.st_gid == JOB_GROUP ? S_IRWXG : S_IRWXO);
    return rights == 0 || (chown(path, (uid_t)-1, JOB_GROUP) == 0 &&
                           chmod(path, status.st_mode & 07777 & ~(mode_t)(S_IRWXG | S_ISGID)) == 0);
}
