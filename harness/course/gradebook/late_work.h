/* Lets work in a later download replace the same student's earlier work. */
#pragma once

#include "course/gradebook/match.h"

/* Takes the submissions of all downloads, in order, and a match for each. Marks as STATUS_REPLACED
 * each one whose student has a later one. That later one takes over its name and id, and its match
 * if it has none. */
void replace_earlier_work(Submissions all, Match *matches);
