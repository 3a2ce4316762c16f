/* A guard is one of the kernel's protections against student code. This tells which guards are in
 * force here. docs/security.md says what each is for. */
#pragma once

#include "base/base.h"

#include <sys/types.h>

typedef enum { GUARD_LANDLOCK, GUARD_SECCOMP, GUARD_USER, GUARD_RLIMITS, GUARD_COUNT } Guard;

/* The name that reports and TTTGRADE_WITHOUT use. */
const char *guard_name(Guard guard);
bool guard_is_on(Guard guard);
Strings guards_in_force(void);

/* Whether the guards in force keep every promise of docs/security.md. */
bool guards_are_enough(void);

/* Whether TTTGRADE_WITHOUT, a list with commas, names this guard or checker. */
bool is_switched_off(const char *name);

/* The user that this grading's sandboxed processes run as, or 0 if it cannot change user. The
 * number comes from the process id, so gradings that run at once have different users. */
uid_t sandbox_user(void);

/* The group of all sandboxed processes, under GUARD_USER. */
enum { SANDBOX_GROUP = 65100 };

/* Drops root for that user and SANDBOX_GROUP, for good. */
bool become_user(uid_t user);
