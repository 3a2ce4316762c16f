/* Finds the parts of a reference file that stand between the comments BEGIN SOLUTION and
 * END SOLUTION. */
#pragma once

#include "c/c.h"

/* Why a file cannot be cut. */
typedef struct {
    int line;
    const char *text; /* NULL while nothing is wrong */
} CutError;

/* A marked part. All positions are offsets in the text. */
typedef struct {
    size_t start;     /* of the first comment */
    size_t end;       /* of the second comment */
    int line;         /* of the first comment */
    const char *stub; /* the code after "stub:" in the first comment, or NULL */
} Solution;

typedef LIST(Solution) Solutions; /* in order, and apart */

/* Takes markers in any comment style, letter case and spacing. Sets `error` for one that is
 * unmatched, nested, misspelt or out of place, because the solution could then stay in the stub. */
Solutions find_solutions(const Outline *file, CutError *error);
