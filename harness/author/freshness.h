/* Tells whether a lab's tables were made from the files that it has now. A table's first line,
 * which readers take for a comment, has a checksum of each of those files and one of its own rows.
 */
#pragma once

#include "assemble/assemble.h"

/* The checksums of the files that the tables depend on. */
Strings source_checksums(const Lab *lab);

/* The table, with those checksums at the end of its first line. */
const char *stamped_table(const char *table, Strings checksums);

/* The table without its first line, if that holds the checksums or could. */
const char *table_below_stamp(const char *table);

/* False only if the table is known to be as `make cases` wrote it. */
bool table_may_be_edited(const char *table);

/* Writes or removes the built lab's file `stale`, by which the grader refuses its own tables. */
void mark_stale_tables(const Lab *lab);

/* Gives up on tables that are out of date. Those of an earlier release have no checksums, so the
 * reference is graded on them. */
void require_fresh_tables(const Lab *lab);
