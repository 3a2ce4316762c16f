/* The `base3` assignment: a board as a base-3 number. */
#include "contract/types.h"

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

/* Up to the NUL, or all of it if there is none. */
static char *show_digits(const void *value) {
    return c_string(value, strnlen(value, DIGITS_SIZE));
}

static void number_from_grid(const Grid *grid, void *value) {
    static const uint16_t WEIGHT[CELL_COUNT] = {6561, 2187, 729, 243, 81, 27, 9, 3, 1};
    uint16_t number = 0;
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        number = (uint16_t)(number + WEIGHT[cell] * (LETTERS[grid->cells[cell]] - '0'));
    }
    memcpy(value, &number, sizeof number);
}

static bool read_number(const char *cell, void *value) {
    return read_whole(cell, UINT16_MAX, sizeof(uint16_t), value);
}

static char *write_number(const void *value) {
    uint16_t number;
    memcpy(&number, value, sizeof number);
    return format("%d", number);
}

static const char *number_in_digits(const void *value) {
    uint16_t number;
    memcpy(&number, value, sizeof number);
    Grid lowest_first = grid_of(number);
    Text digits = {0};
    for (int cell = CELL_COUNT - 1; cell >= 0; cell--) {
        text_add(&digits, "%d", lowest_first.cells[cell]);
    }
    return number < GRID_COUNT ? format("%s in base 3", digits.bytes) : "not a board";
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

/* A table has _ for a space and / for a newline, which a spreadsheet leaves alone. */
static bool read_picture(const char *cell, void *value) {
    if (strlen(cell) != PICTURE_SIZE - 1 || cell[strspn(cell, "XOxo_ /|+-")] != '\0') {
        return false;
    }
    for (int at = 0; at < PICTURE_SIZE; at++) {
        char letter = cell[at];
        ((char *)value)[at] = (char)(letter == '_' ? ' ' : letter == '/' ? '\n' : toupper(letter));
    }
    return true;
}

static char *write_picture(const void *value) {
    char *text = copy_of(value, PICTURE_SIZE);
    for (char *at = text; *at; at++) {
        *at = (char)(*at == ' ' ? '_' : *at == '\n' ? '/' : *at);
    }
    return text;
}

static char *show_picture(const void *value) {
    return c_string(value, strnlen(value, PICTURE_SIZE));
}

static bool read_count(const char *cell, void *value) {
    return read_whole(cell, CELL_COUNT, 1, value);
}

static bool read_position(const char *cell, void *value) {
    return read_whole(cell, CELL_COUNT - 1, 1, value);
}

static char *write_small(const void *value) {
    return format("%d", *(const signed char *)value);
}

static const char *small_as_character(const void *value) {
    char small = *(const char *)value;
    return small >= '0' && small <= '9' ? format("the character '%c'", small) : NULL;
}

static bool read_turn(const char *cell, void *value) {
    return read_mark(cell, "21", value);
}

static const char *turn_meaning(const void *value) {
    switch (*(const char *)value) {
    case '2': return "X to move";
    case '1': return "O to move";
    default: return NULL;
    }
}

static bool read_winner(const char *cell, void *value) {
    return read_mark(cell, "210 ", value);
}

static const char *winner_meaning(const void *value) {
    switch (*(const char *)value) {
    case '2': return "X has won";
    case '1': return "O has won";
    case '0': return "a tie";
    case ' ': return "unfinished";
    default: return NULL;
    }
}

// clang-format off
static const Type DIGITS = {KIND_STRING, DIGITS_SIZE, "nine digits from 0 to 2, such as 000_120_000",
    read_digits, write_in_threes, show_digits, .from_grid = digits_from_grid};
static const Type NUMBER = {KIND_NUMBER, sizeof(uint16_t), "a number from 0 to 65535",
    read_number, write_number, write_number, number_from_grid, number_in_digits};
static const Type PICTURE = {KIND_STRING, PICTURE_SIZE, "59 characters, with _ for a space and / for a newline",
    read_picture, write_picture, show_picture, .from_grid = picture_from_grid};
static const Type COUNT = {KIND_NUMBER, 1, "a number from 0 to 9",
    read_count, write_small, write_small, .meaning = small_as_character};
static const Type POSITION = {KIND_NUMBER, 1, "a number from 0 to 8",
    read_position, write_small, .show = write_small};
static const Type TURN = {KIND_NUMBER, 1, "2 or 1",
    read_turn, write_mark, show_character, .meaning = turn_meaning};
static const Type WINNER = {KIND_NUMBER, 1, "2, 1, 0 or the word space",
    read_winner, write_mark, show_character, .meaning = winner_meaning};
// clang-format on

static void reverse_digits(void *value) {
    char *digits = value;
    for (int low = 0, high = CELL_COUNT - 1; low < high; low++, high--) {
        char digit = digits[low];
        digits[low] = digits[high];
        digits[high] = digit;
    }
}

static bool reverse_answer(void *answer) {
    reverse_digits(answer);
    return true;
}

static bool numbers_to_digits(void *answer) {
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        ((char *)answer)[cell] += '0';
    }
    return true;
}

static bool add_nul(void *answer) {
    char *end = (char *)answer + CELL_COUNT;
    bool is_left_out = *end == JUNK;
    *end = '\0';
    return is_left_out;
}

static bool number_to_character(void *answer) {
    char *small = answer;
    *small = (char)(*small >= 0 && *small <= 2 ? '0' + *small : *small);
    return true;
}

static bool character_to_number(void *answer) {
    *(char *)answer -= '0';
    return true;
}

static bool swap_players(void *answer) {
    char *mark = answer;
    *mark = (char)(*mark == '1' ? '2' : *mark == '2' ? '1' : *mark);
    return true;
}

static void position_to_character(int32_t *number) {
    number[1] += '0';
}

#define NO_NUL_TEXT                                                                                \
    "All nine digits are right, but the closing '\\0' is left off. Without it in b3[9], the "      \
    "digits are not a string."

static const Slip READS_REVERSED = {
    "It reads the digits in reverse order: b3[0] is the most significant digit, worth 6561.",
    .restate_buffer = reverse_digits};
static const Slip WRITES_REVERSED = {
    "The digits come out in reverse order: the most significant one belongs in b3[0].",
    .restate_answer = reverse_answer};
static const Slip WRITES_NUMBERS = {
    "It writes the numbers 0, 1 and 2 where the characters '0', '1' and '2' belong. In C these "
    "differ: the character '2' is the number 50.",
    .restate_answer = numbers_to_digits};
static const Slip NO_NUL = {NO_NUL_TEXT, .restate_answer = add_nul};
static const Slip NO_NUL_LENIENT = {NO_NUL_TEXT, true, .restate_answer = add_nul};
static const Slip SWAPPED = {
    "Its two parameters look swapped: every answer is right if they change places. The one that "
    "it writes comes first.",
    .swaps_buffers = true};
static const Slip RETURNS_NUMBER = {
    "It returns a number where a character is expected: 2 for '2'. In C these differ, and the "
    "quotes make the character.",
    .restate_answer = number_to_character};
static const Slip SWAPS_PLAYERS = {
    "It has X and O the wrong way round: '2' is X, who moves first, and '1' is O.",
    .restate_answer = swap_players};
static const Slip RETURNS_CHARACTER = {
    "It returns a digit character where a number is expected: '3' for 3. In C the character '3' "
    "is the number 51.",
    true, .restate_answer = character_to_number};
static const Slip TAKES_CHARACTER = {
    "It takes pos as a character, '0' to '8', but pos is a number, 0 to 8. In C the character '0' "
    "is the number 48.",
    true, .restate_numbers = position_to_character};

static void call_on_digits(Call *call) {
    call->whole = ((Whole(*)(char *))call->function)(call->buffer[0]);
}

static void call_b3fromus(Call *call) {
    ((void (*)(char *, Whole))call->function)(call->buffer[0], call->number[0]);
}

static void call_conversion(Call *call) {
    ((void (*)(char *, char *))call->function)(call->buffer[0], call->buffer[1]);
}

static void call_winner(Call *call) {
    call->whole = ((Whole(*)(Whole))call->function)(call->number[0]);
}

static void call_next(Call *call) {
    call->whole = ((Whole(*)(Whole, Whole))call->function)(call->number[0], call->number[1]);
}

static const char *const EVERY_POSITION[] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", NULL};

// clang-format off
#define B3 {"b3", &DIGITS, ROLE_BOARD}
#define US {"us", &NUMBER, ROLE_BOARD}

static const Function FUNCTIONS[] = {
    {"b3tous", call_on_digits, &NUMBER, {B3}, BOARDS_ALL, .slips = {&READS_REVERSED}},
    {"b3fromus", call_b3fromus, NULL, {{"b3", &DIGITS, ROLE_OUTPUT}, US}, BOARDS_ALL,
     .slips = {&WRITES_REVERSED, &NO_NUL, &WRITES_NUMBERS}},
    {"boardtob3", call_conversion, NULL, {{"b3", &DIGITS, ROLE_OUTPUT}, {"board", &PICTURE, ROLE_BOARD}},
     BOARDS_ALL, .slips = {&NO_NUL_LENIENT, &SWAPPED, &WRITES_NUMBERS}},
    {"boardfromb3", call_conversion, NULL, {{"board", &PICTURE, ROLE_OUTPUT}, B3}, BOARDS_ALL,
     .slips = {&SWAPPED}},
    {"get_move", call_on_digits, &COUNT, {B3}, BOARDS_REACHABLE, .slips = {&RETURNS_CHARACTER}},
    {"get_turn", call_on_digits, &TURN, {B3}, BOARDS_REACHABLE, .slips = {&RETURNS_NUMBER, &SWAPS_PLAYERS}},
    {"winner", call_winner, &WINNER, {US}, BOARDS_REACHABLE, .slips = {&RETURNS_NUMBER, &SWAPS_PLAYERS}},
    {"next", call_next, &NUMBER, {US, {"pos", &POSITION, ROLE_ARGUMENT}}, BOARDS_UNFINISHED,
     EVERY_POSITION, .slips = {&TAKES_CHARACTER, &SWAPPED_NUMBERS}},
};
// clang-format on

static const Assignment BASE3 = {
    .name = "base3",
    .position = 2,
    .letters = LETTERS,
    .drawn = DRAWN,
    .functions = FUNCTIONS,
    .function_count = COUNT_OF(FUNCTIONS),
};
REGISTER_ASSIGNMENT(BASE3)
