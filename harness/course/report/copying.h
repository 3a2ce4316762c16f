/* What helps an instructor look for copying: sources/ and identical.csv. None of it is a verdict,
 * and none of it reaches a student. */
#pragma once

#include "course/report/tally.h"

/* Two or more submissions whose solutions to an assignment compile to the same code. */
typedef struct {
    const char *assignment;
    Places submissions;
} IdenticalGroup;

typedef LIST(IdenticalGroup) IdenticalGroups; /* largest first */

IdenticalGroups identical_groups(const Tally *tally);

/* identical.csv, with a row for each submission in a group. */
Text identical_table(const Tally *tally, IdenticalGroups groups);

/* Writes sources/STEM/ for a submission that has a record. */
void publish_sources(const Submission *submission);
