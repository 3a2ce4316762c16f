/* Which of the kernel's protections are in force here. docs/security.md says what each is for. */
#pragma once

#include "base/text.h"

#include <sys/types.h>

typedef enum { GUARD_LANDLOCK, GUARD_SECCOMP, GUARD_USER, GUARD_RLIMITS, GUARD_COUNT } Guard;

const char *guard_name(Guard guard);
bool guard_is_on(Guard guard);
Strings guards_in_force(void);

/* Whether the guards in force keep every promise. */
bool guards_are_enough(void);

/* Whether TTTGRADE_WITHOUT, a list with commas, names this guard or pass. */
bool is_switched_off(const char *name);

/* The user that this process's job runs as, if GUARD_USER is on. No other job has it. */
uid_t job_user(void);

/* The group of every job. */
enum { JOB_GROUP = 65100 };

/* Where Landlock is missing, shuts jobs out of a folder, or makes a file unreadable to them, by
 * giving it to JOB_GROUP with no rights. Everyone else keeps the rights of "others". */
bool hide_from_jobs(const char *path);
