/* CSV files that a spreadsheet has written or will open: the instructor's, with their headings and
 * their numbers in any country's spelling, and the reports, in which no text can become a formula.
 *
 * A document remembers where each cell lies in the file, and is written again by copying the bytes
 * of all but the changed cells. So the encoding, the line ends, the quotes and the blanks stay. */
#include "course/internal.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static CsvRow copy_row(const CsvReader *reader) {
    CsvRow row = {.line = reader->line};
    for (size_t i = 0; i < reader->count; i++) {
        char *text = format("%s", reader->cells[i]);
        if (strchr(text, '\r') != NULL) {
            text = decode_text(text, strlen(text)).bytes; /* for its line ends */
        }
        text = trim_blanks(with_plain_spaces(text));
        LIST_ADD(row.cells, (CsvCell){.text = text, .span = reader->spans[i]});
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
    size_t end = row->cells.items[row->cells.count - 1].span.end;
    while (row->cells.count <= column) {
        LIST_ADD(row->cells, (CsvCell){.text = "", .span = {end, end}, .is_changed = true});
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
            bool needs_quotes = *old == '"' || strchr(cell->text, document->separator) != NULL ||
                                strpbrk(cell->text, "\"\r\n") != NULL;
            text_add(output, "%s", needs_quotes ? csv_quoted(cell->text) : cell->text);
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

/* ---- The instructor's files ---- */

enum { MOST_FILE_MEGABYTES = 10, THOUSANDS_DIGITS = 3 };

static const double MOST_POINTS = 1e6;
static const char DIGITS[] = "0123456789";
static const char MINUS_SIGN[] = "\xe2\x88\x92"; /* U+2212, which some spreadsheets write */

Text spreadsheet_file(const char *kind, const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size > (off_t)MOST_FILE_MEGABYTES << 20) {
        refuse("the %s %s is past the limit of %d MB", kind, path, MOST_FILE_MEGABYTES);
    }
    Text file;
    if (!read_file(path, &file)) {
        refuse("cannot read the %s %s: %s", kind, path, strerror(errno));
    }
    return file;
}

const char *spreadsheet_parse(const char *path, Text file, CsvDocument *document) {
    const char *bytes = text_string(&file);
    if (starts_with(bytes, "PK\3\4") || starts_with(bytes, "\xd0\xcf\x11\xe0")) {
        return format("%s is a workbook. Save it as CSV.", path);
    }
    *document = csv_document_read(bytes, file.size);
    if (document->error != NULL) {
        return format("%s:%zu: %s", path, document->error_line, document->error);
    }
    return NULL;
}

size_t column_headed(const CsvRow *header, const char *heading) {
    MemoryMark *mark = memory_mark();
    const char *wanted = compact_name(heading);
    size_t column = 0;
    while (column < header->cells.count &&
           !equal(compact_name(header->cells.items[column].text), wanted)) {
        column++;
    }
    memory_release(mark);
    return column < header->cells.count ? column : NO_COLUMN;
}

/* The last point or comma of a text that holds only those and digits, or NULL. */
static const char *last_mark(const char *text) {
    const char *mark = NULL;
    for (const char *at = text; *at != '\0'; at++) {
        if (*at == '.' || *at == ',') {
            mark = at;
        } else if (strchr(DIGITS, *at) == NULL) {
            return NULL;
        }
    }
    return mark;
}

/* 1,000 and 1.500 may be thousands. 12.125 is not, since nobody sets 12,125 points. */
static bool may_be_thousands(const char *text, const char *mark) {
    return strlen(mark + 1) == THOUSANDS_DIGITS && ends_with(text, "0") && text[0] != '0' &&
           mark == text + strspn(text, DIGITS) && mark > text;
}

/* Whether all marks before the last are of the other kind, with three digits after each. */
static bool has_proper_thousands(const char *text, const char *mark) {
    for (const char *at = text; at < mark; at++) {
        bool is_mark = strchr(DIGITS, *at) == NULL;
        if (is_mark && (*at == *mark || strspn(at + 1, DIGITS) != THOUSANDS_DIGITS)) {
            return false;
        }
    }
    return true;
}

char decimal_mark_of(const char *text) {
    const char *mark = last_mark(text);
    if (mark == NULL || mark[1] == '\0' || may_be_thousands(text, mark) ||
        !has_proper_thousands(text, mark)) {
        return '\0';
    }
    return *mark;
}

char decimal_mark_of_document(const CsvDocument *document) {
    FOR_EACH (const CsvRow *row, document->rows) {
        FOR_EACH (const CsvCell *cell, row->cells) {
            char mark = decimal_mark_of(cell->text);
            /* An id that a spreadsheet wrote as 4,711 says nothing about decimals. */
            if (mark != '\0' && strlen(strrchr(cell->text, mark) + 1) != THOUSANDS_DIGITS) {
                return mark;
            }
        }
    }
    return document->separator == ';' ? ',' : '.';
}

bool parse_points(const char *text, char decimal_mark, double *points) {
    Text plain = {0};
    if (starts_with(text, MINUS_SIGN)) {
        text_add(&plain, "-");
        text += strlen(MINUS_SIGN);
    } else if (*text == '-' || *text == '+') {
        text_add(&plain, "%c", *text);
        text++;
    }
    const char *exponent = text + strcspn(text, "eE");
    text = copy_of(text, (size_t)(exponent - text));
    const char *mark = last_mark(text);
    if (strpbrk(text, DIGITS) == NULL || (mark == NULL && text[strspn(text, DIGITS)] != '\0')) {
        return false;
    }
    if (mark != NULL && !has_proper_thousands(text, mark)) {
        return false;
    }
    if (mark != NULL && may_be_thousands(text, mark) && *mark != decimal_mark) {
        return false;
    }
    for (const char *at = text; *at != '\0'; at++) {
        if (at == mark) {
            text_add(&plain, ".");
        } else if (strchr(DIGITS, *at) != NULL) {
            text_add_bytes(&plain, at, 1);
        }
    }
    text_add(&plain, "%s", exponent);
    return parse_decimal(plain.bytes, -MOST_POINTS, MOST_POINTS, points);
}

/* ---- Reports ----
 * Each cell is followed by a comma, and the end of a row turns the last one into a line end. */

/* An apostrophe keeps a spreadsheet from taking text for a formula. It goes after a semicolon too,
 * where a spreadsheet in many countries starts a new cell. */
static const char *without_formulas(const char *text) {
    Text safe = {0};
    for (const char *at = text; *at != '\0'; at++) {
        bool may_start_a_cell = at == text || at[-1] == ';';
        if (may_start_a_cell && strspn(at + strspn(at, " \""), "=+-@") > 0) {
            text_add(&safe, "'");
        }
        text_add_bytes(&safe, at, 1);
    }
    return text_string(&safe);
}

void table_add_text(Text *table, const char *text) {
    const char *cell = without_formulas(text);
    text_add(table, "%s,", strpbrk(cell, ",;\"") != NULL ? csv_quoted(cell) : cell);
}

void table_add_points(Text *table, bool is_known, double points) {
    text_add(table, "%s,", is_known ? points_text(points) : "");
}

void table_end_row(Text *table) {
    table->bytes[table->size - 1] = '\n';
}
