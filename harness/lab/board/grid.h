/* A tic-tac-toe position, apart from how any assignment writes it. */
#pragma once

#include "base/base.h"

enum { CELL_COUNT = 9, LINE_COUNT = 8 };

typedef enum { NOBODY, FIRST_PLAYER, SECOND_PLAYER } Player;

typedef struct {
    uint8_t cells[CELL_COUNT]; /* Players, in reading order */
} Grid;

/* Positions are numbered from 0 to GRID_COUNT - 1. */
typedef uint16_t GridId;
static const GridId GRID_COUNT = 19683;

Grid grid_of(GridId id);
GridId grid_id(const Grid *grid);

typedef struct {
    const char *name;
    int cells[3];
} Line;

/* Three rows, three columns, two diagonals. */
extern const Line LINES[LINE_COUNT];

int grid_count(const Grid *grid, Player player);
Player grid_owner(const Grid *grid, const int cells[3]); /* who holds all three cells */
bool grid_has_line(const Grid *grid, Player player);
bool grid_is_reachable(const Grid *grid);
bool grid_is_unfinished(const Grid *grid); /* nobody has won, and a cell is free */

/* Nine characters, from `letters` indexed by Player. */
char *grid_write(const Grid *grid, const char *letters);

/* Reads the same, in either letter case. Underscores, slashes and spaces are passed over. Unless
 * the letters are digits, a free cell may be its own number. */
bool grid_read(const char *text, const char *letters, Grid *grid);
