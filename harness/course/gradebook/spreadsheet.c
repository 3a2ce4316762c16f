/* Limits on the instructor's CSV files, their headings, and numbers in any country's spelling. */
#include "course/gradebook/spreadsheet.h"

#include "base/base.h"
#include "course/import/names.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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
        for (size_t i = 0; i < row->cells.count; i++) {
            const char *text = row->cells.items[i].text;
            char mark = decimal_mark_of(text);
            /* An id that a spreadsheet wrote as 4,711 says nothing about decimals. */
            if (mark != '\0' && strlen(strrchr(text, mark) + 1) != THOUSANDS_DIGITS) {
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
    char *end;
    *points = strtod(plain.bytes, &end);
    return *end == '\0' && fabs(*points) <= MOST_POINTS;
}
