#include "lab/board/layout.h"

#include <ctype.h>
#include <string.h>

/* A wider board is drawn without its grid, so that it fits a terminal. */
enum { MOST_COLUMNS_WITH_GRID = 12 };

size_t board_piece_count(const char *cells) {
    size_t count = 0;
    for (; *cells != '\0'; cells++) {
        count += *cells != FREE_CELL;
    }
    return count;
}

/* Replaces each character that is in `from` by the one at the same place in `to`. */
static char *translated(const char *text, const char *from, const char *to) {
    char *copy = format("%s", text);
    for (char *at = copy; *at != '\0'; at++) {
        const char *found = strchr(from, *at);
        if (found != NULL) {
            *at = to[found - from];
        }
    }
    return copy;
}

char *board_as_drawn(const char *cells) {
    return translated(cells, ".", " ");
}

Strings board_picture(BoardShape shape, const char *cells) {
    bool has_grid = shape.columns <= MOST_COLUMNS_WITH_GRID;
    const char *marks = has_grid ? board_as_drawn(cells) : cells;
    Strings lines = {0};
    for (size_t row = 0; row < shape.rows; row++) {
        Text rule = {0};
        Text line = {0};
        for (size_t column = 0; column < shape.columns; column++) {
            char mark = marks[row * shape.columns + column];
            text_add(&rule, "%s---", column > 0 ? "+" : "");
            if (has_grid) {
                text_add(&line, "%s %c ", column > 0 ? "|" : "", mark);
            } else {
                text_add(&line, " %c", mark);
            }
        }
        if (has_grid && row > 0) {
            strings_add(&lines, rule.bytes);
        }
        strings_add(&lines, line.bytes);
    }
    return lines;
}

char *board_name(BoardShape shape, const char *cells) {
    if (shape.letters == NULL) {
        return format("%s", cells);
    }
    return translated(cells, shape.marks, shape.letters);
}

/* Where `choices` has that character, or failing that its other letter case. NULL if nowhere. */
static const char *find_in_either_case(const char *choices, char character) {
    const char *found = strchr(choices, character);
    if (found == NULL) {
        found = strchr(choices, tolower((unsigned char)character));
    }
    if (found == NULL) {
        found = strchr(choices, toupper((unsigned char)character));
    }
    return found;
}

/* The mark that was typed for that cell, or 0. */
static char mark_typed(BoardShape shape, const char *known, char typed, size_t cell) {
    const char *letter = shape.letters ? find_in_either_case(shape.letters, typed) : NULL;
    if (letter != NULL) {
        return shape.marks[letter - shape.letters];
    }
    const char *mark = find_in_either_case(known, typed);
    if (mark != NULL) {
        return *mark;
    }
    bool has_digit_letters = shape.letters != NULL && isdigit((unsigned char)shape.letters[0]);
    bool is_own_number = !has_digit_letters && cell < 10 && typed == (char)('0' + cell);
    return typed == FREE_CELL || is_own_number ? FREE_CELL : '\0';
}

char *board_from_name(BoardShape shape, const char *known, const char *text) {
    Text cells = {0};
    for (; *text != '\0'; text++) {
        if (strchr("_/ ", *text) != NULL && strchr(known, *text) == NULL) {
            continue;
        }
        char mark = mark_typed(shape, known, *text, cells.size);
        if (mark == '\0') {
            return NULL;
        }
        text_add_bytes(&cells, &mark, 1);
    }
    return cells.size == shape.rows * shape.columns ? cells.bytes : NULL;
}
