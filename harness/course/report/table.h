/* Writes a CSV report, cell by cell, in which no text can become a spreadsheet's formula. */
#pragma once

#include "base/base.h"

/* `text` is one printable line. */
void table_add_text(Text *table, const char *text);

/* Adds an empty cell unless `is_known`. */
void table_add_points(Text *table, bool is_known, double points);

void table_end_row(Text *table);
