/* A whole CSV file whose cells can be changed, while every other byte stays as it was: the
 * encoding, the line ends, the quotes and the blanks. */
#pragma once

#include "base/base.h"

typedef struct {
    const char *text; /* UTF-8, unquoted and trimmed */
    CsvSpan span;     /* in the document's `text` */
    bool is_changed;
    bool is_dropped;
} CsvCell;

typedef struct {
    LIST(CsvCell) cells; /* at least one */
    size_t line;         /* on which the row starts, from 1 */
} CsvRow;

typedef struct {
    LIST(CsvRow) rows; /* without the rows that have no filled cell */
    char separator;
    const char *error; /* why the file could not be read to its end, or NULL */
    size_t error_line;
    const char *encoding;
    Text text; /* the file in UTF-8 */
} CsvDocument;

/* Takes a file's raw bytes, in any encoding that decode_text reads. */
CsvDocument csv_document_read(const char *bytes, size_t size);

/* The cell's text, or "" where the row is too short. */
const char *csv_cell_text(const CsvRow *row, size_t column);

/* Changes a cell, and lengthens the row if it is too short. It is quoted if the old cell was, or if
 * it has to be. */
void csv_cell_set(CsvRow *row, size_t column, const char *text);

/* Leaves a column out of the file that is written. The other columns keep their numbers. */
void csv_column_drop(CsvDocument *document, size_t column);

/* The file's bytes with the changed cells, in the file's own encoding. */
Text csv_document_bytes(const CsvDocument *document);
