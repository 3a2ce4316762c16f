/* The notation and the cases of the format 1 tables of `base3`. */
#include "contract/types.h"
#include "table/format1/rows.h"

#include <ctype.h>
#include <string.h>

enum { DIGITS_SIZE = 10, PICTURE_SIZE = 60 };

static const char LETTERS[] = "021";
static const char DRAWN[] = " XO";

static void digits_from_grid(const Grid *grid, void *value) {
    char *digits = value;
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        digits[cell] = LETTERS[grid->cells[cell]];
    }
    digits[CELL_COUNT] = '\0';
}

static bool read_digits(const char *cell, void *value) {
    return read_board_as(cell, LETTERS, digits_from_grid, value);
}

static void number_from_grid(const Grid *grid, void *value) {
    int number = 0;
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        number = 3 * number + (LETTERS[grid->cells[cell]] - '0');
    }
    *(uint16_t *)value = (uint16_t)number;
}

static bool read_number(const char *cell, void *value) {
    return read_whole(cell, UINT16_MAX, sizeof(uint16_t), value);
}

static char *write_number(const void *value) {
    return format("%d", *(const uint16_t *)value);
}

static void picture_from_grid(const Grid *grid, void *value) {
    static const char FORM[PICTURE_SIZE] =
        " ? | ? | ? \n---+---+---\n ? | ? | ? \n---+---+---\n ? | ? | ? ";
    char *mark = memcpy(value, FORM, sizeof FORM);
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        mark = strchr(mark, '?');
        *mark = DRAWN[grid->cells[cell]];
    }
}

static void replace_character(char *text, char old, char new) {
    for (char *at = text; *at != '\0'; at++) {
        if (*at == old) {
            *at = new;
        }
    }
}

/* A table has _ for a space and / for a newline. */
static bool read_picture(const char *cell, void *value) {
    if (strlen(cell) != PICTURE_SIZE - 1 || cell[strspn(cell, "XOxo_ /|+-")] != '\0') {
        return false;
    }
    char *picture = value;
    for (int at = 0; at < PICTURE_SIZE; at++) {
        switch (cell[at]) {
        case '_': picture[at] = ' '; break;
        case '/': picture[at] = '\n'; break;
        default: picture[at] = (char)toupper(cell[at]);
        }
    }
    return true;
}

static char *write_picture(const void *value) {
    char *text = copy_of(value, PICTURE_SIZE);
    replace_character(text, ' ', '_');
    replace_character(text, '\n', '/');
    return text;
}

static bool read_count(const char *cell, void *value) {
    return read_whole(cell, CELL_COUNT, 1, value);
}

static char *write_count(const void *value) {
    return format("%d", *(const signed char *)value);
}

static bool read_position(const char *cell, void *value) {
    return read_whole(cell, CELL_COUNT - 1, 1, value);
}

static bool read_turn(const char *cell, void *value) {
    return read_mark(cell, "21", value);
}

static bool read_winner(const char *cell, void *value) {
    return read_mark(cell, "210 ", value);
}

// clang-format off
static const Type DIGITS = {KIND_STRING, DIGITS_SIZE, "nine digits from 0 to 2, such as 000_120_000",
                            read_digits, write_in_threes, .from_grid = digits_from_grid};
static const Type NUMBER = {KIND_NUMBER, sizeof(uint16_t), "a number from 0 to 65535",
                            read_number, write_number, .from_grid = number_from_grid};
static const Type PICTURE = {KIND_STRING, PICTURE_SIZE, "59 characters, with _ for a space and / for a newline",
                             read_picture, write_picture, .from_grid = picture_from_grid};
static const Type COUNT = {KIND_NUMBER, 1, "a number from 0 to 9", read_count, .write = write_count};
static const Type POSITION = {KIND_NUMBER, 1, "a number from 0 to 8", .read = read_position};
static const Type TURN = {KIND_NUMBER, 1, "2 or 1", read_turn, .write = write_mark};
static const Type WINNER = {KIND_NUMBER, 1, "2, 1, 0 or the word space", read_winner, .write = write_mark};

static const char *const EVERY_POSITION[] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", NULL};

#define B3 {"b3", &DIGITS, ROLE_BOARD}
#define US {"us", &NUMBER, ROLE_BOARD}

static const Function FUNCTIONS[] = {
    {"b3tous", NULL, &NUMBER, {B3}, .boards = BOARDS_ALL},
    {"b3fromus", NULL, NULL, {{"b3", &DIGITS, ROLE_OUTPUT}, US}, .boards = BOARDS_ALL},
    {"boardtob3", NULL, NULL, {{"b3", &DIGITS, ROLE_OUTPUT}, {"board", &PICTURE, ROLE_BOARD}}, .boards = BOARDS_ALL},
    {"boardfromb3", NULL, NULL, {{"board", &PICTURE, ROLE_OUTPUT}, B3}, .boards = BOARDS_ALL},
    {"get_move", NULL, &COUNT, {B3}, .boards = BOARDS_REACHABLE},
    {"get_turn", NULL, &TURN, {B3}, .boards = BOARDS_REACHABLE},
    {"winner", NULL, &WINNER, {US}, .boards = BOARDS_REACHABLE},
    {"next", NULL, &NUMBER, {US, {"pos", &POSITION, ROLE_ARGUMENT}}, BOARDS_UNFINISHED, .arguments = EVERY_POSITION},
};
// clang-format on

const Assignment FORMAT1_BASE3 = {"base3", .letters = LETTERS, .drawn = DRAWN,
                                  .functions = FUNCTIONS, .function_count = COUNT_OF(FUNCTIONS)};
