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
    size_t version; /* 0 if no row gives it */
    bool has_cases;
    Strings tables;     /* all that were written together, this one too */
    size_t row_count;   /* below the headings */
    CallTally *tallies; /* for each call, its distinct cases */
} Preamble;

void preamble_write(Text *text, const AssignmentSpec *assignment, const Preamble *preamble);

/* Reads the rows above the headings of any file, and passes over titles. It ends on the headings.
 * Both return NULL, or what is wrong. */
const char *preamble_read(TableReader *reader, Preamble *preamble);
const char *preamble_require_whole(const TableReader *reader, const Preamble *preamble);

/* Tells the reader of each case or table that is missing, once duplicates are merged.
 * `rows_read` is how many rows the file has now. */
void preamble_check(TableReader *reader, const Preamble *preamble, const FileRead *file,
                    size_t rows_read);
