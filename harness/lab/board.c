/* Draws, names and reads a board of any size, and knows the rules of tic-tac-toe for those of
 * 3x3. */
#include "lab/internal.h"

#include <ctype.h>
#include <string.h>

/* A wider board is drawn without its grid, so that it fits a terminal. */
enum { MOST_COLUMNS_WITH_GRID = 12 };

BoardShape spec_board_shape(const AssignmentSpec *assignment) {
    return (BoardShape){assignment->board_rows, assignment->board_columns, assignment->board_marks,
                        assignment->board_letters};
}

size_t board_piece_count(const char *cells) {
    size_t count = 0;
    for (; *cells != '\0'; cells++) {
        count += *cells != FREE_CELL;
    }
    return count;
}

const char *marks_in(const Strings *boards) {
    char marks[UINT8_MAX + 1] = "";
    FOR_EACH (const char *cells, *boards) {
        for (const char *cell = cells; *cell != '\0'; cell++) {
            if (*cell != FREE_CELL && strchr(marks, *cell) == NULL) {
                marks[strlen(marks)] = *cell;
            }
        }
    }
    return format("%s", marks);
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

/* ---- Tic-tac-toe ---- */

const GridLine LINES[LINE_COUNT] = {
    {"the top row", {0, 1, 2}},       {"the middle row", {3, 4, 5}},
    {"the bottom row", {6, 7, 8}},    {"the left column", {0, 3, 6}},
    {"the middle column", {1, 4, 7}}, {"the right column", {2, 5, 8}},
    {"the down diagonal", {0, 4, 8}}, {"the up diagonal", {6, 4, 2}},
};

Grid grid_of(GridId id) {
    Grid grid;
    for (int cell = 0; cell < CELL_COUNT; cell++, id /= 3) {
        grid.cells[cell] = (uint8_t)(id % 3);
    }
    return grid;
}

GridId grid_id(const Grid *grid) {
    int id = 0;
    for (int cell = CELL_COUNT - 1; cell >= 0; cell--) {
        id = id * 3 + grid->cells[cell];
    }
    return (GridId)id;
}

int grid_count(const Grid *grid, Player player) {
    int count = 0;
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        count += grid->cells[cell] == player;
    }
    return count;
}

Player grid_owner(const Grid *grid, const int cells[3]) {
    Player player = grid->cells[cells[0]];
    return grid->cells[cells[1]] == player && grid->cells[cells[2]] == player ? player : NOBODY;
}

bool grid_has_line(const Grid *grid, Player player) {
    for (int line = 0; line < LINE_COUNT; line++) {
        if (grid_owner(grid, LINES[line].cells) == player) {
            return true;
        }
    }
    return false;
}

/* The players took turns, and whoever has a line made the last move. */
bool grid_is_reachable(const Grid *grid) {
    int lead = grid_count(grid, FIRST_PLAYER) - grid_count(grid, SECOND_PLAYER);
    return (lead == 0 && !grid_has_line(grid, FIRST_PLAYER)) ||
           (lead == 1 && !grid_has_line(grid, SECOND_PLAYER));
}

bool grid_is_unfinished(const Grid *grid) {
    return grid_count(grid, NOBODY) > 0 && !grid_has_line(grid, FIRST_PLAYER) &&
           !grid_has_line(grid, SECOND_PLAYER);
}

bool grid_read(const char *text, const char *letters, Grid *grid) {
    static const char MARKS[] = ".12";
    char *cells = board_from_name((BoardShape){3, 3, MARKS, letters}, "", text);
    for (int cell = 0; cell < CELL_COUNT && cells != NULL; cell++) {
        grid->cells[cell] = (uint8_t)(strchr(MARKS, cells[cell]) - MARKS);
    }
    return cells != NULL;
}
