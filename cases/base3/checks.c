/* What the values of base3 mean, and the well-known ways to misread its contracts. */
#include "checks.h"

#include "base/text.h"

enum { CELLS = 9, BOARDS = 19683 };

/* Meanings. Feedback puts these words beside a value. */

static const char *in_radix(int number, int radix, int width) {
    if (width == 0) {
        return "";
    }
    return format("%s%d", in_radix(number / radix, radix, width - 1), number % radix);
}

static const char *in_base_3(const void *value) {
    int number = *(const unsigned short *)value;
    if (number >= BOARDS) {
        return "not a board";
    }
    return format("%s in base 3", in_radix(number, 3, CELLS));
}

static const char *after_a_move(const void *value) {
    if (*(const unsigned short *)value == 0) {
        return "the cell is taken";
    }
    return in_base_3(value);
}

static const char *as_a_character(const void *value) {
    char count = *(const char *)value;
    if (count < '0' || count > '9') {
        return NULL;
    }
    return format("the character '%c'", count);
}

static const char *whose_turn(const void *value) {
    switch (*(const char *)value) {
    case '2': return "X to move";
    case '1': return "O to move";
    default: return NULL;
    }
}

static const char *who_has_won(const void *value) {
    switch (*(const char *)value) {
    case '2': return "X has won";
    case '1': return "O has won";
    case '0': return "a tie";
    case ' ': return "unfinished";
    default: return NULL;
    }
}

/* Mistakes with the digits. In each of these functions b3 is the first parameter. */

static void reverse(char *digits) {
    for (int low = 0; low < CELLS / 2; low++) {
        int high = CELLS - 1 - low;
        char digit = digits[low];
        digits[low] = digits[high];
        digits[high] = digit;
    }
}

static void reverse_argument(const CheckedCall *call) {
    reverse(call->argument[0]);
}

static const KnownMistake READS_REVERSED = {
    .explanation =
        "It reads the digits in reverse order: b3[0] is the most significant digit, worth 6561.",
    .restate_arguments = reverse_argument,
};

static bool reverse_answer(const CheckedCall *call) {
    reverse(call->after[0]);
    return true;
}

static const KnownMistake WRITES_REVERSED = {
    .explanation =
        "The digits come out in reverse order: the most significant one belongs in b3[0].",
    .restate_answer = reverse_answer,
};

static bool numbers_to_digits(const CheckedCall *call) {
    char *b3 = call->after[0];
    for (int i = 0; i < CELLS; i++) {
        b3[i] += '0';
    }
    return true;
}

static const KnownMistake WRITES_NUMBERS = {
    .explanation = "It writes the numbers 0, 1 and 2 where the characters '0', '1' and '2' belong. "
                   "In C these differ: the character '2' is the number 50.",
    .restate_answer = numbers_to_digits,
};

static bool add_nul(const CheckedCall *call) {
    char *b3 = call->after[0];
    bool was_left_off = b3[CELLS] == UNWRITTEN_CHAR;
    b3[CELLS] = '\0';
    return was_left_off;
}

static const char NUL_IS_LEFT_OFF[] = "All nine digits are right, but the closing '\\0' is left "
                                      "off. Without it in b3[9], the digits are not a string.";

static const KnownMistake NO_NUL = {
    .explanation = NUL_IS_LEFT_OFF,
    .restate_answer = add_nul,
};

static const KnownMistake NO_NUL_LENIENT = {
    .explanation = NUL_IS_LEFT_OFF,
    .restate_answer = add_nul,
    .is_lenient = true,
};

static const KnownMistake SWAPS_BUFFERS = {
    .explanation = "Its two parameters look swapped: every answer is right if they change places. "
                   "The one that it writes comes first.",
    .swapped = {0, 1},
};

/* Mistakes with the result. */

static bool number_to_character(const CheckedCall *call) {
    char *result = call->result;
    if (*result >= 0 && *result <= 2) {
        *result += '0';
    }
    return true;
}

static const KnownMistake RETURNS_NUMBER = {
    .explanation = "It returns a number where a character is expected: 2 for '2'. In C these "
                   "differ, and the quotes make the character.",
    .restate_answer = number_to_character,
};

static bool letter_to_digit(const CheckedCall *call) {
    char *result = call->result;
    if (*result == 'X' || *result == 'x') {
        *result = '2';
    } else if (*result == 'O' || *result == 'o') {
        *result = '1';
    }
    return true;
}

static const KnownMistake RETURNS_LETTER = {
    .explanation =
        "It returns a player's letter where a digit is expected: '2' for X, and '1' for O.",
    .restate_answer = letter_to_digit,
};

static bool character_to_number(const CheckedCall *call) {
    char *result = call->result;
    *result -= '0';
    return true;
}

static const KnownMistake RETURNS_CHARACTER = {
    .explanation = "It returns a digit character where a number is expected: '3' for 3. In C the "
                   "character '3' is the number 51.",
    .restate_answer = character_to_number,
    .is_lenient = true,
};

static bool swap_players(const CheckedCall *call) {
    char *result = call->result;
    if (*result == '1') {
        *result = '2';
    } else if (*result == '2') {
        *result = '1';
    }
    return true;
}

static const KnownMistake SWAPS_PLAYERS = {
    .explanation = "It has X and O the wrong way round: '2' is X, and '1' is O.",
    .restate_answer = swap_players,
};

/* Mistakes with the arguments of next. */

static void position_to_character(const CheckedCall *call) {
    char *pos = call->argument[1];
    *pos += '0';
}

static const KnownMistake TAKES_CHARACTER = {
    .explanation = "It takes pos as a character, '0' to '8', but pos is a number, 0 to 8. In C the "
                   "character '0' is the number 48.",
    .restate_arguments = position_to_character,
    .is_lenient = true,
};

static const KnownMistake SWAPS_NUMBERS = {
    .explanation = "Its parameters look swapped: every answer is right if its first two numbers "
                   "change places.",
    .swapped = {0, 1},
};

void make_checks(void) {
    BOARD_LETTERS(".XO", "021");

    MEANING(EVERY_FUNCTION, us, in_base_3);
    MEANING(b3tous, return, in_base_3);
    MEANING(get_move, return, as_a_character);
    MEANING(get_turn, return, whose_turn);
    MEANING(winner, return, who_has_won);
    MEANING(next, return, after_a_move);

    KNOWN_MISTAKE(b3tous, &READS_REVERSED);
    KNOWN_MISTAKE(b3fromus, &WRITES_REVERSED);
    KNOWN_MISTAKE(b3fromus, &NO_NUL);
    KNOWN_MISTAKE(b3fromus, &WRITES_NUMBERS);
    KNOWN_MISTAKE(boardtob3, &NO_NUL_LENIENT);
    KNOWN_MISTAKE(boardtob3, &SWAPS_BUFFERS);
    KNOWN_MISTAKE(boardtob3, &WRITES_NUMBERS);
    KNOWN_MISTAKE(boardfromb3, &SWAPS_BUFFERS);
    KNOWN_MISTAKE(get_move, &RETURNS_CHARACTER);
    KNOWN_MISTAKE(get_turn, &RETURNS_NUMBER);
    KNOWN_MISTAKE(get_turn, &RETURNS_LETTER);
    KNOWN_MISTAKE(get_turn, &SWAPS_PLAYERS);
    KNOWN_MISTAKE(winner, &RETURNS_NUMBER);
    KNOWN_MISTAKE(winner, &RETURNS_LETTER);
    KNOWN_MISTAKE(winner, &SWAPS_PLAYERS);
    KNOWN_MISTAKE(next, &TAKES_CHARACTER);
    KNOWN_MISTAKE(next, &SWAPS_NUMBERS);
}
