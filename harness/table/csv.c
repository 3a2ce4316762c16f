#include "table/csv.h"

#include <string.h>

/* The first separator outside quotes, on the first line that has one and is not a comment. */
static char find_separator(const char *at) {
    bool is_quoted = false, is_comment = false, is_line_start = true;
    for (; *at; at++) {
        is_comment = is_line_start ? at[*at == '"'] == '#' : is_comment;
        is_line_start = *at == '\n';
        is_quoted ^= *at == '"' && !is_comment;
        if (!is_comment && !is_quoted && strchr(",;\t", *at)) {
            return *at;
        }
    }
    return ',';
}

Csv csv_open(Text text) {
    Csv csv = {.at = with_plain_spaces(text_string(&text)), .next_line = 1};
    csv.end = csv.at + text.size;
    if (starts_with(csv.at, "sep=") && text.size > 5 && csv.at[5] == '\n') { /* Excel's hint */
        csv.at[0] = '#';
    }
    csv.separator = find_separator(csv.at);
    return csv;
}

static bool is_blank(const Csv *csv, char character) {
    return character == ' ' || (character == '\t' && csv->separator != '\t');
}

/* Moves the text between the quotes to `out`, and returns its end. */
static char *unquote(Csv *csv, char *out) {
    for (csv->at++; csv->at < csv->end; csv->at++) {
        if (*csv->at == '"' && *++csv->at != '"') {
            return out;
        }
        csv->next_line += *csv->at == '\n';
        *out++ = *csv->at;
    }
    csv->error = "a quote is opened and never closed";
    return out;
}

/* Cuts out one cell. Returns true if the row goes on after it. */
static bool read_cell(Csv *csv) {
    while (is_blank(csv, *csv->at)) {
        csv->at++;
    }
    char *start = csv->at;
    char *out = *start == '"' ? unquote(csv, start) : start;
    while (csv->at < csv->end && *csv->at != csv->separator && *csv->at != '\n') {
        csv->error = *csv->at ? csv->error : "this is not a text file";
        *out++ = *csv->at++;
    }
    bool goes_on = csv->at < csv->end && *csv->at++ == csv->separator;
    while (out > start && is_blank(csv, out[-1])) {
        out--;
    }
    *out = '\0';
    while (is_blank(csv, *start)) {
        start++;
    }
    if (csv->count == csv->capacity) {
        csv->capacity = 2 * csv->capacity + 8;
        csv->cells = reallocate(csv->cells, csv->capacity * sizeof *csv->cells);
    }
    csv->cells[csv->count++] = start;
    return goes_on;
}

bool csv_next(Csv *csv) {
    while (csv->at < csv->end && csv->error == NULL) {
        csv->line = csv->next_line++;
        csv->count = 0;
        if (*csv->at == '#') { /* its quotes need not match */
            char *newline = memchr(csv->at, '\n', (size_t)(csv->end - csv->at));
            csv->at = newline ? newline + 1 : csv->end;
            continue;
        }
        while (read_cell(csv)) {
        }
        while (csv->count > 0 && csv->cells[csv->count - 1][0] == '\0') {
            csv->count--;
        }
        if (csv->count > 0 && csv->cells[0][0] != '#' && csv->error == NULL) {
            return true;
        }
    }
    return false;
}
