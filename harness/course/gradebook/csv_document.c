/* Remembers where each cell lies in the file, and writes the file again by copying the bytes
 * of all but the changed cells. */
#include "course/gradebook/csv_document.h"

#include <csv.h>
#include <string.h>

static CsvRow copy_row(const CsvReader *reader) {
    CsvRow row = {.cells.count = reader->count, .line = reader->line};
    row.cells.items = allocate(row.cells.count * sizeof *row.cells.items);
    for (size_t i = 0; i < row.cells.count; i++) {
        char *text = format("%s", reader->cells[i]);
        row.cells.items[i].text = trim_blanks(with_plain_spaces(text));
        row.cells.items[i].span = reader->spans[i];
    }
    return row;
}

CsvDocument csv_document_read(const char *bytes, size_t size) {
    CsvDocument document = {.encoding = encoding_of(bytes, size)};
    document.text = from_encoding(document.encoding, bytes, size);
    if (equal(document.encoding, UTF8_OR_LATIN1)) {
        document.encoding = document.text.size == size ? "UTF-8" : "ISO-8859-1";
    }
    CsvReader *reader = csv_reader_open(document.text, CSV_KEEP_LAYOUT);
    while (csv_reader_next(reader)) {
        LIST_ADD(document.rows, copy_row(reader));
    }
    document.separator = reader->separator;
    document.error = reader->error;
    document.error_line = reader->line;
    return document;
}

const char *csv_cell_text(const CsvRow *row, size_t column) {
    if (column >= row->cells.count) {
        return "";
    }
    return row->cells.items[column].text;
}

void csv_cell_set(CsvRow *row, size_t column, const char *text) {
    if (column >= row->cells.count) {
        size_t end = row->cells.items[row->cells.count - 1].span.end;
        row->cells.items = reallocate(row->cells.items, (column + 1) * sizeof *row->cells.items);
        for (size_t i = row->cells.count; i <= column; i++) {
            row->cells.items[i] = (CsvCell){.text = "", .span = {end, end}, .is_changed = true};
        }
        row->cells.count = column + 1;
    }
    row->cells.items[column].text = text;
    row->cells.items[column].is_changed = true;
}

void csv_column_drop(CsvDocument *document, size_t column) {
    FOR_EACH (CsvRow *row, document->rows) {
        if (column < row->cells.count) {
            row->cells.items[column].is_dropped = true;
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
    FOR_EACH (const CsvCell *cell, row->cells) {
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
    FOR_EACH (const CsvRow *row, document->rows) {
        text_add_bytes(&output, old + copied, row->cells.items[0].span.start - copied);
        add_row(&output, document, row);
        copied = row->cells.items[row->cells.count - 1].span.end;
    }
    text_add_bytes(&output, old + copied, document->text.size - copied);
    return to_encoding(document->encoding, output);
}
