/* Remembers where each cell lies in the file, and writes the file again by copying the bytes
 * of all but the changed cells. */
#include "base/csv_document.h"

#include <csv.h>
#include <string.h>

static CsvRow copy_row(const CsvReader *reader) {
    CsvRow row = {.count = reader->count, .line = reader->line};
    row.cells = allocate(row.count * sizeof *row.cells);
    for (size_t i = 0; i < row.count; i++) {
        Text text = decode_8_bit_text(reader->cells[i], strlen(reader->cells[i]));
        row.cells[i].text = trim_blanks(with_plain_spaces(text.bytes));
        row.cells[i].span = reader->spans[i];
    }
    return row;
}

CsvDocument csv_document_read(const char *bytes, size_t size) {
    CsvDocument document = {.encoding = encoding_of(bytes, size)};
    document.text = to_8_bit_text(bytes, size, document.encoding);
    CsvReader *reader = csv_reader_open(document.text, CSV_KEEP_LAYOUT);
    while (csv_reader_next(reader)) {
        APPEND(document.rows, document.count, copy_row(reader));
    }
    document.separator = reader->separator;
    document.error = reader->error;
    document.error_line = reader->line;
    return document;
}

const char *csv_cell_text(const CsvRow *row, size_t column) {
    if (column >= row->count) {
        return "";
    }
    return row->cells[column].text;
}

void csv_cell_set(CsvRow *row, size_t column, const char *text) {
    if (column >= row->count) {
        size_t end = row->cells[row->count - 1].span.end;
        row->cells = reallocate(row->cells, (column + 1) * sizeof *row->cells);
        for (size_t i = row->count; i <= column; i++) {
            row->cells[i] = (CsvCell){.text = "", .span = {end, end}, .is_changed = true};
        }
        row->count = column + 1;
    }
    row->cells[column].text = text;
    row->cells[column].is_changed = true;
}

void csv_column_drop(CsvDocument *document, size_t column) {
    for (CsvRow *row = document->rows; row < document->rows + document->count; row++) {
        if (column < row->count) {
            row->cells[column].is_dropped = true;
        }
    }
}

static void add_cell(Text *output, const char *text, bool was_quoted, char separator) {
    size_t size = strlen(text);
    if (!was_quoted && !strchr(text, separator) && !strpbrk(text, "\"\r\n")) {
        text_add_bytes(output, text, size);
        return;
    }
    size_t quoted_size = csv_write(NULL, 0, text, size);
    char *quoted = allocate(quoted_size);
    csv_write(quoted, quoted_size, text, size);
    text_add_bytes(output, quoted, quoted_size);
}

static void add_row(Text *output, const CsvDocument *document, const CsvRow *row) {
    bool is_first = true;
    for (const CsvCell *cell = row->cells; cell < row->cells + row->count; cell++) {
        const char *old = document->text.bytes + cell->span.start;
        if (cell->is_dropped) {
            continue;
        }
        if (!is_first) {
            text_add_bytes(output, &document->separator, 1);
        }
        is_first = false;
        if (cell->is_changed) {
            add_cell(output, cell->text, *old == '"', document->separator);
        } else {
            text_add_bytes(output, old, cell->span.end - cell->span.start);
        }
    }
}

Text csv_document_bytes(const CsvDocument *document) {
    const char *old = document->text.bytes;
    Text output = {0};
    size_t copied = 0;
    for (const CsvRow *row = document->rows; row < document->rows + document->count; row++) {
        text_add_bytes(&output, old + copied, row->cells[0].span.start - copied);
        add_row(&output, document, row);
        copied = row->cells[row->count - 1].span.end;
    }
    text_add_bytes(&output, old + copied, document->text.size - copied);
    return from_8_bit_text(output, document->encoding);
}
