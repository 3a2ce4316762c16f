/* Turns recorded cases into the tables of format 2, and says how those differ from the old ones.
 * docs/formats.md describes the files, and table/ reads them.
 *
 *   gather.c        finds the distinct cases among those that were recorded
 *   write_boards.c  lays out boards.csv, for the cases that suit it
 *   write.c         lays out calls.csv and hidden.csv for the rest, and adds the preambles
 *   changes.c       compares new tables with the old ones and with the examples */
#pragma once

#include "table/table.h"

/* ---- write.c ---- */

typedef struct {
    TableFile files[3]; /* those of boards.csv, calls.csv and hidden.csv that have any case */
    size_t count;
    const char *error; /* "file:line: cause", from the row of a case that no table can hold */
} WrittenTables;

/* The cases may come in any order, and more than once. A case of a property has no answers, and
 * one that is to be made many times was added that often, with one row. `hidden` may be NULL. */
WrittenTables tables_write(const AssignmentCases *visible, const AssignmentCases *hidden);

/* ---- changes.c ---- */

/* Lines that say which cases were added or removed, and which answers changed. The old tables may
 * have either format, or be missing or malformed. */
const char *tables_changes(const AssignmentSpec *assignment, const char *old_folder,
                           const char *new_folder);

/* "path:line: cause" for each example that disagrees with a case of the new tables, or for the
 * first that is malformed. None if there is no file at `examples_path`. */
Strings examples_check(const AssignmentSpec *assignment, const char *new_folder,
                       const char *examples_path);
