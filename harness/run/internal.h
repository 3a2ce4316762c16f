/* What the files of sandbox/ and runner/ share. */
#pragma once

#include "run/probe/protocol.h"
#include "run/run.h"

#include <sys/un.h>

/* ---- sandbox/guards.c ---- */

/* Whether TTTGRADE_WITHOUT, a list with commas, names this guard or checker. */
bool is_switched_off(const char *name);

/* The user that this grading's sandboxed processes run as, or 0 if it cannot change user. The
 * number comes from the process id, so gradings that run at once have different users. */
uid_t sandbox_user(void);

/* The group of all sandboxed processes, under GUARD_USER. */
enum { SANDBOX_GROUP = 65100 };

/* Drops root for that user and SANDBOX_GROUP, for good. */
bool become_user(uid_t user);

/* 0 or less if the kernel has no Landlock. */
int landlock_version(void);

/* ---- sandbox/filters.c ---- */

/* The filter, as an array of struct sock_filter. */
Text filter_program(Filter filter);

/* ---- sandbox/hiding.c ---- */

/* Call hiding_begin before forking the process that calls hiding_undo. */
void hiding_begin(void);
void hiding_undo(void);

/* ---- runner/runner.c ---- */

/* Where that probe listens. A process uses one workspace: the first that it names. */
struct sockaddr_un server_address(const char *workspace, Checker checker, bool tracks_origins);

ProbeResult run_in_one_fork(const ProbeSetup *setup, const ProbeRequest *request);
