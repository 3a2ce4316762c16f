/* A CSV file's cells, each with its place in the file, so that one can change and no other byte. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *text;  /* UTF-8, unquoted and trimmed */
    size_t start, end; /* of its bytes, quotes included */
} Cell;

typedef struct {
    Cell *cells; /* at least one */
    size_t count;
} Row;

typedef struct {
    Row *rows; /* without blank lines */
    size_t count;
    char delimiter;
    bool has_open_quote; /* the file ends inside a quoted cell */
} Sheet;

/* Of comma, semicolon and tab, it takes the delimiter that the first lines have most of. */
Sheet sheet_of(const Text *file);

/* "" where the row is too short. */
const char *cell_text(const Row *row, size_t column);
