/* Compares new tables with the old ones and with the examples, before they replace the old ones. */
#pragma once

#include "table/table.h"

/* Lines that say which cases were added or removed, and which answers changed. The old tables may
 * have either format, or be missing or malformed. */
const char *tables_changes(const AssignmentSpec *assignment, const char *old_folder,
                           const char *new_folder);

/* "path:line: cause" for each example that disagrees with a case of the new tables, or for the
 * first that is malformed. None if there is no file at `examples_path`. */
Strings examples_check(const AssignmentSpec *assignment, const char *new_folder,
                       const char *examples_path);
