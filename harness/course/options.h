/* The command line of tttcourse. */
#pragma once

#include "base/base.h"

typedef struct {
    Strings downloads; /* each --submissions, in the order given */
    const char *out;
    const char *gradebook;   /* or NULL */
    const char *column;      /* the title of the gradebook's column to fill */
    const char *adjustments; /* or NULL */
    const char *due;         /* the last second on time, as "2026-01-29 23:59:59", or NULL */
    double late_penalty;     /* a share of the maximum score, from 0 to 1 */
    bool has_own_cases;      /* nobody named that folder */
    const char *cases;       /* an absolute path */
    Strings selectors;       /* passed on to tttgrade, which alone knows what they mean */
    size_t jobs;
    bool shows_hidden_cases; /* to the students. The instructor always sees them */
    bool is_lenient;
    bool is_unsafe;
} Options;

/* Refuses a command line that cannot be used. An empty value counts as none, so that make can pass
 * every setting whether it was given or not. */
Options options_read(int argc, char *argv[]);

/* Picks the wording that fits how the program was started: `for_make` under --advice=make, which
 * `make class` passes, and `for_command` otherwise. */
const char *advice(const char *for_command, const char *for_make);
