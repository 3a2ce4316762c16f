/* Reads CSV text row by row, as editors and spreadsheets save it. libcsv splits the cells.
 *
 *     CsvReader *reader = csv_reader_open(decode_text(bytes, size), CSV_SKIP_COMMENTS);
 *     while (csv_reader_next(reader)) {
 *         use(reader->cells, reader->count);
 *     }
 *     if (reader->error != NULL) {
 *         complain(reader->line, reader->error);
 *     }
 *
 * To change some cells of a file and keep the rest, see base/csv_document.h. */
#pragma once

#include "base/text.h"

typedef enum {
    CSV_DEFAULTS = 0,
    /* Skips each row whose first cell starts with #. The quotes in a #-line need not match. */
    CSV_SKIP_COMMENTS = 1,
    /* Leaves the text as it is, keeps the empty cells at the end of a row, and fills `spans`. */
    CSV_KEEP_LAYOUT = 2,
} CsvOptions;

/* Where a cell lies in the text, with its quotes and blanks. `end` is one past its last byte. */
typedef struct {
    size_t start;
    size_t end;
} CsvSpan;

typedef struct {
    /* The current row's cells, unquoted and trimmed, without the empty ones at its end.
     * The next row overwrites them, so copy a cell to keep it. */
    char **cells;
    CsvSpan *spans; /* one for each cell, with CSV_KEEP_LAYOUT only */
    size_t count;
    size_t line;       /* the line on which the current row starts, from 1 */
    char separator;    /* comma, semicolon, tab, or the one that Excel's "sep=" line names */
    const char *error; /* why csv_reader_next stopped before the end, or NULL */
} CsvReader;

/* Starts reading `text`, whose no-break spaces it turns into plain ones, in place. The separator
 * is the one that most of the first rows contain. The reader needs no closing. */
CsvReader *csv_reader_open(Text text, CsvOptions options);

/* Moves to the next row that has a filled cell. Returns false at the end, and on an error. */
bool csv_reader_next(CsvReader *reader);

/* The first cell of the current row that is this word, in any letter case. `count` if none is. */
size_t csv_column_of(const CsvReader *reader, const char *word);
