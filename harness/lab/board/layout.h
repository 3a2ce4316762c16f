/* A board of any size, as text: a character for each cell in reading order, with '.' for a free
 * one. This is what ON_BOARD is given. */
#pragma once

#include "base/text.h"

enum { FREE_CELL = '.' };

/* What all the boards of one assignment share. */
typedef struct {
    size_t rows;
    size_t columns;
    const char *marks; /* with `letters`: how BOARD= writes each mark. Both may be NULL */
    const char *letters;
} BoardShape;

size_t board_piece_count(const char *cells);

/* The cells with a space for each free one. */
char *board_as_drawn(const char *cells);

/* The lines of its picture, all equally long. */
Strings board_picture(BoardShape shape, const char *cells);

/* The board as BOARD= takes it. */
char *board_name(BoardShape shape, const char *cells);

/* Reads a board as a person types it, by its letters or its marks, into cells. Underscores, slashes
 * and spaces are passed over, and a free cell may be its own number. `known` holds each mark that
 * the assignment uses, and settles their letter case. Returns NULL if the text is no such board. */
char *board_from_name(BoardShape shape, const char *known, const char *text);
