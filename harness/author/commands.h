/* The commands of tttlab. Each is given the labs that ONLY names, built and up to date. */
#pragma once

#include "assemble/assemble.h"

ExitStatus run_new(const char *name); /* new.c */

/* cases.c. With `only_checks` these two change nothing, and fail if a file would change. */
ExitStatus run_cases(Labs labs, bool only_checks);
ExitStatus run_stubs(Labs labs, bool only_checks); /* stubs/update.c */

/* pack/archives.c */
ExitStatus run_handout(Labs labs, const char *stand_ins);
ExitStatus run_gradescope(Labs labs);

ExitStatus run_install(Labs labs, const char *prefix); /* pack/install.c */
