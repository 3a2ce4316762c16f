/* Finds out which guards work by trying each, since a container may forbid any of them. */
#include "run/internal.h"

#include <errno.h>
#include <grp.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

const char *guard_name(Guard guard) {
    static const char *const NAMES[] = {"landlock", "seccomp", "user", "rlimits"};
    return NAMES[guard];
}

bool is_switched_off(const char *name) {
    const char *setting = getenv("TTTGRADE_WITHOUT");
    if (setting == NULL) {
        return false;
    }
    Strings names = strings_split(setting, ", ");
    return strings_contain(&names, name);
}

bool become_user(uid_t user) {
    return setgroups(0, NULL) == 0 && setgid(SANDBOX_GROUP) == 0 && setuid(user) == 0;
}

/* Tries it in a fork. */
static bool can_become(uid_t user) {
    signal(SIGCHLD, SIG_DFL); /* if it were ignored, the fork could not be waited for */
    pid_t child = fork_or_fault();
    if (child == 0) {
        _exit(become_user(user) ? 0 : 1);
    }
    return wait_for(child) == 0;
}

static uid_t choose_user(void) {
    uid_t process = (uid_t)getpid();
    uid_t above_all_accounts = 0x70000000 + process;
    uid_t within_16_bits = 30000 + process % 30000; /* a container may have only 65,536 users */
    if (geteuid() != 0) {
        return 0;
    }
    if (can_become(above_all_accounts)) {
        return above_all_accounts;
    }
    if (can_become(within_16_bits)) {
        return within_16_bits;
    }
    return 0;
}

uid_t sandbox_user(void) {
    static uid_t user;
    static bool is_known;
    if (!is_known) {
        user = choose_user();
        is_known = true;
    }
    return user;
}

int landlock_version(void) {
    return (int)syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

/* A kernel that takes filters complains of the missing one. Any other refuses the request. */
static bool seccomp_works(void) {
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, NULL) < 0 && errno == EFAULT;
}

bool guard_is_on(Guard guard) {
    if (is_switched_off(guard_name(guard))) {
        return false;
    }
    switch (guard) {
    case GUARD_LANDLOCK: return landlock_version() > 0;
    case GUARD_SECCOMP: return seccomp_works();
    case GUARD_USER: return sandbox_user() != 0;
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
