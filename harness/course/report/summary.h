/* summary.txt: what the run did, and each student whom the instructor should look at. */
#pragma once

#include "course/gradebook/fill.h"
#include "course/report/changes.h"
#include "course/report/follow_up.h"

/* What the other parts of the run have to say. */
typedef struct {
    const Tally *tally;
    const Gradebook *gradebook;
    const StudentList *lists;
    Filling filling;
    Changes changes;
    size_t identical_groups;
    Strings not_in_zip;
    Strings ignored_columns; /* of the adjustments */
} RunFacts;

Text summary_text(const RunFacts *facts);

/* The same for a terminal, with long lists cut short. */
Text summary_shortened(Text summary);
