/* What tables_read takes and gives. */
#pragma once

#include "lab/lab.h"
#include "table/files.h"

typedef struct {
    TableChoice which;
    FunctionSet skipped;    /* these functions need no cases */
    bool skips_stale_calls; /* a call that the assignment lacks, or has changed, is no error */
} ReadOptions;

typedef struct {
    AssignmentCases *cases;    /* NULL if there is an error */
    const char *error;         /* "folder/file:line: cause", or NULL */
    Strings disagreements;     /* the same, for each example that disagrees with another case */
    Strings stale_calls;       /* the names that skips_stale_calls passed over */
    FunctionSet without_cases; /* the functions that are not skipped, and that no table mentions */
} ReadTables;
