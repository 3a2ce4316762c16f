/* The 3x3 positions of lab/board/grid.h. */
#include "lab/board/grid.h"

#include <ctype.h>

const Line LINES[LINE_COUNT] = {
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

char *grid_write(const Grid *grid, const char *letters) {
    char *text = allocate(CELL_COUNT + 1);
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        text[cell] = letters[grid->cells[cell]];
    }
    return text;
}

/* Returns false if the character is no player's, and is not that cell's own number either. */
static bool read_cell(char character, const char *letters, int cell, uint8_t *player) {
    for (*player = NOBODY; *player <= SECOND_PLAYER; (*player)++) {
        if (tolower(letters[*player]) == tolower((unsigned char)character)) {
            return true;
        }
    }
    *player = NOBODY;
    return !isdigit(letters[NOBODY]) && character == '0' + cell;
}

bool grid_read(const char *text, const char *letters, Grid *grid) {
    int count = 0;
    for (; *text != '\0'; text++) {
        if (*text == '_' || *text == '/' || *text == ' ') {
            continue;
        }
        if (count == CELL_COUNT || !read_cell(*text, letters, count, &grid->cells[count])) {
            return false;
        }
        count++;
    }
    return count == CELL_COUNT;
}
