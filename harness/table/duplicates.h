/* Makes a case that was read twice count once, and finds cases that contradict each other. */
#pragma once

#include "table/reader.h"

/* Runs once all files are read. It also counts each file's distinct cases and the hidden cases, and
 * points each example at the case that it was merged with. */
void duplicates_merge(TableReader *reader);
