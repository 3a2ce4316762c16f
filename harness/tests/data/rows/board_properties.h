/* The checks of the `board` functions that have no single right answer. */
#pragma once

#include "contract/assignment.h"

Property check_display;     /* board_display.c */
Property check_random_move; /* board_chance.c */
Property check_random_game;
Property check_win_rate;
