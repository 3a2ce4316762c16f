/* The command line of tttcourse. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *submissions, *out;
    const char *gradebook, *column; /* each may be NULL */
    const char *cases;              /* an absolute path */
    Strings selectors;              /* for tttgrade, which alone knows what they mean */
    size_t jobs;
    bool is_lenient, is_unsafe;
} Options;

/* Refuses a command line that cannot be used. An empty value counts as none, for make's sake. */
Options options_read(int argc, char *argv[]);
