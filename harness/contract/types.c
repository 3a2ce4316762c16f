#include "contract/types.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

bool read_whole(const char *cell, long highest, size_t size, void *value) {
    long number;
    bool is_valid = parse_number(cell, 0, highest, &number);
    memcpy(value, &number, size);
    return is_valid;
}

bool read_board_as(const char *cell, const char *letters, void (*from_grid)(const Grid *, void *),
                   void *value) {
    Grid grid = {0};
    bool is_valid = grid_read(cell, letters, &grid);
    from_grid(&grid, value);
    return is_valid;
}

bool read_mark(const char *cell, const char *choices, void *value) {
    if (strcasecmp(cell, "space") == 0) {
        cell = " ";
    }
    for (; *choices; choices++) {
        if (tolower((unsigned char)cell[0]) == tolower(*choices) && cell[1] == '\0') {
            *(char *)value = *choices;
            return true;
        }
    }
    return false;
}

char *write_mark(const void *value) {
    char mark = *(const char *)value;
    return mark == ' ' ? format("space") : format("%c", mark);
}

char *show_character(const void *value) {
    signed char character = *(const signed char *)value;
    return character >= ' ' && character <= '~' ? c_character((char)character)
                                                : format("%d", character);
}

/* A dot stands for a space, so a real dot must not look like one. */
static char shown_mark(char mark) {
    switch (mark) {
    case ' ': return '.';
    case '.': return '?';
    default: return mark;
    }
}

char *show_cells(const void *value) {
    char cells[CELL_COUNT + 2] = {0};
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        char mark = ((const char *)value)[cell];
        cells[cell + cell / 3] = shown_mark(mark);
    }
    cells[3] = ' ';
    cells[7] = ' ';
    return c_string(cells, sizeof cells);
}

char *write_in_threes(const void *digits) {
    const char *text = digits;
    return format("%.3s_%.3s_%.3s", text, text + 3, text + 6);
}

char *write_board(const Grid *grid, const char *letters) {
    char *text = grid_write(grid, letters);
    return isdigit(letters[0]) ? write_in_threes(text) : text;
}

static bool read_truth(const char *cell, void *value) {
    static const char *const WORDS[] = {"n", "y", "no", "yes", "false", "true", "0", "1"};
    if ((cell[0] == 'y' || cell[0] == 'n') && cell[1] == '\0') { /* most cells of most tables */
        *(bool *)value = cell[0] == 'y';
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (strcasecmp(cell, WORDS[i]) == 0) {
            *(bool *)value = i % 2;
            return true;
        }
    }
    return false;
}

static char *write_truth(const void *value) {
    return format(*(const uint8_t *)value ? "y" : "n");
}

static char *show_truth(const void *value) {
    return format(*(const uint8_t *)value ? "true" : "false");
}

static bool read_index(const char *cell, void *value) {
    return read_whole(cell, 2, sizeof(int), value);
}

static bool read_integer(const char *cell, void *value) {
    long number;
    bool is_valid = parse_number(cell, INT32_MIN, INT32_MAX, &number);
    memcpy(value, &number, sizeof(int));
    return is_valid;
}

char *write_integer(const void *value) {
    int number;
    memcpy(&number, value, sizeof number);
    return format("%d", number);
}

const Type TRUTH = {KIND_TRUTH, sizeof(bool), "y or n",
                    read_truth, write_truth,  .show = show_truth};
const Type INDEX = {KIND_NUMBER, sizeof(int),   "0, 1 or 2",
                    read_index,  write_integer, .show = write_integer};
const Type INTEGER = {KIND_NUMBER,  sizeof(int),   "a whole number",
                      read_integer, write_integer, .show = write_integer};

const char *const EVERY_CELL[] = {"0 0", "0 1", "0 2", "1 0", "1 1",
                                  "1 2", "2 0", "2 1", "2 2", NULL};

static void swap_numbers(int32_t *number) {
    int32_t first = number[0];
    number[0] = number[1];
    number[1] = first;
}

const Slip SWAPPED_NUMBERS = {
    "Its parameters look swapped: every answer is right if its first two numbers change places.",
    .restate_numbers = swap_numbers,
};
