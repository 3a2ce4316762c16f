/* What only the files of lab/ share. */
#pragma once

#include "lab/lab.h"

/* ---- board.c ---- */

int grid_count(const Grid *grid, Player player);
Player grid_owner(const Grid *grid, const int cells[3]); /* who holds all three cells */
bool grid_has_line(const Grid *grid, Player player);
