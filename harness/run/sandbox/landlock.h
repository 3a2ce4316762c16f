/* Limits which files a process may use. */
#pragma once

#include "base/base.h"

/* 0 or less if the kernel has no Landlock. */
int landlock_version(void);

/* A ruleset that allows reading and running what is under `readable`, except for what is under
 * `hidden` (real paths), and everything under `writable`. Returns its descriptor. */
int landlock_rules(const Strings *readable, const Strings *hidden, const char *writable);

/* Binds this process and its children for good. */
bool landlock_enter(int ruleset);
