/* The rows above a table's headings. They say what the table held when it was written, and for
 * which declarations, so that the reader notices one that is short or out of date:
 *
 *     format,2
 *     tables,boards.csv,calls.csv
 *     rows,5478
 *     cases,winner,5478,us=uint16 return=char,checksum=1a2b3c4d
 */
#pragma once

#include "table/reader.h"

typedef struct {
    Strings tables;     /* all that were written together, this one too */
    size_t row_count;   /* below the headings */
    CallTally *tallies; /* for each call, its distinct cases */
} Preamble;

void preamble_write(Text *text, const AssignmentSpec *assignment, const Preamble *preamble);

/* Starts on the row after `format`, and ends on the headings. Returns NULL, or why it cannot. */
const char *preamble_read(TableReader *reader, Preamble *preamble);

/* Tells the reader of each case or table that is missing, once duplicates are merged.
 * `rows_read` is how many rows the file has now. */
void preamble_check(TableReader *reader, const Preamble *preamble, const FileRead *file,
                    size_t rows_read);
