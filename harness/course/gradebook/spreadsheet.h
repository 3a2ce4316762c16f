/* What reading a gradebook and reading the adjustments have in common. */
#pragma once

#include "course/gradebook/csv_document.h"

#define NO_COLUMN SIZE_MAX

/* Reads one of the instructor's CSV files, and refuses one that is unreadable or too large.
 * `kind` names it in messages. */
Text spreadsheet_file(const char *kind, const char *path);

/* Splits the file into cells. Returns why that is not possible, or NULL. */
const char *spreadsheet_parse(const char *path, Text file, CsvDocument *document);

/* The first column with this heading, ignoring case, spaces and punctuation, or NO_COLUMN. */
size_t column_headed(const CsvRow *header, const char *heading);

/* The mark in a number such as 10.00 or 1.000,5. It is '\0' for any other text, and for a number
 * such as 1,000, which could be read in two ways. */
char decimal_mark_of(const char *text);

/* The mark in the first cell that shows it. Without one, a file with semicolons has commas. */
char decimal_mark_of_document(const CsvDocument *document);

/* Reads points such as 7, -2.5, +1,5, 1,000.00 or 2.5E+01. A number such as 1,000 is accepted only
 * if its mark is the file's `decimal_mark`. */
bool parse_points(const char *text, char decimal_mark, double *points);
