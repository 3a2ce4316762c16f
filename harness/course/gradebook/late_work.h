/* Pairs work in a later download with the same student's earlier work. */
#pragma once

#include "course/gradebook/match.h"

/* Takes the submissions of all downloads, in order, and a match for each. A submission whose
 * student has a later one is marked as replaced, and becomes that one's `earlier`. The later one
 * takes over its name and id, and its match if it has one. */
void pair_with_earlier_work(Submissions all, Match *matches);
