#include "course/sheet.h"

#include <csv.h>
#include <string.h>

typedef struct {
    Sheet sheet;
    Row row;
    size_t start, at; /* of the current cell, and of the byte that the parser was given */
} Reading;

static void on_cell(void *bytes, size_t size, void *context) {
    Reading *reading = context;
    char *text = decode_text(size ? bytes : "", size).bytes;
    for (size_t end = strlen(text); end > 0 && strchr(" \t\n", text[end - 1]); end--) {
        text[end - 1] = '\0';
    }
    APPEND(reading->row.cells, reading->row.count,
           (Cell){text + strspn(text, " \t\n"), reading->start, reading->at});
    reading->start = reading->at + 1;
}

static void on_line_end(int character, void *context) {
    (void)character;
    Reading *reading = context;
    if (reading->row.count > 0) {
        APPEND(reading->sheet.rows, reading->sheet.count, reading->row);
    }
    reading->row = (Row){0};
    reading->start = reading->at + 1;
}

/* libcsv reports no positions, so it is given one byte at a time. */
static Sheet split(const Text *file, char delimiter) {
    size_t start = starts_with(file->bytes, "\xef\xbb\xbf") ? 3 : 0;
    Reading reading = {.sheet.delimiter = delimiter, .start = start};
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)delimiter);
    for (reading.at = start; reading.at < file->size; reading.at++) {
        if (csv_parse(&parser, file->bytes + reading.at, 1, on_cell, on_line_end, &reading) != 1) {
            fault("cannot read a CSV file: %s", csv_strerror(csv_error(&parser)));
        }
    }
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    reading.sheet.has_open_quote = csv_fini(&parser, on_cell, on_line_end, &reading) != 0;
    csv_free(&parser);
    return reading.sheet;
}

Sheet sheet_of(const Text *file) {
    enum { ROWS_SAMPLED = 10 };
    Sheet best = {0};
    size_t most = 0;
    for (const char *delimiter = ",;\t"; *delimiter; delimiter++) {
        Sheet sheet = split(file, *delimiter);
        size_t delimiters = 0;
        for (size_t i = 0; i < sheet.count && i < ROWS_SAMPLED; i++) {
            delimiters += sheet.rows[i].count - 1;
        }
        if (delimiters > most || best.delimiter == '\0') {
            best = sheet;
            most = delimiters;
        }
    }
    return best;
}

const char *cell_text(const Row *row, size_t column) {
    return column < row->count ? row->cells[column].text : "";
}
