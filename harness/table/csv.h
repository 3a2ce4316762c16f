/* Reads comma-separated text as editors and spreadsheets save it. Students must not need libcsv. */
#pragma once

#include "base/text.h"

typedef struct {
    char *at, *end;
    char separator; /* comma, semicolon or tab: whichever the heading row uses */
    size_t line;    /* on which the last row began */
    size_t next_line;
    const char *error; /* why csv_next stopped early, or NULL */
    char **cells;      /* of the last row: unquoted, trimmed, without empty ones at the end */
    size_t count, capacity;
} Csv;

/* Starts on decoded text, which it will cut up in place. */
Csv csv_open(Text text);

/* Moves to the next row that is neither blank nor a # comment. */
bool csv_next(Csv *csv);
