/* Numbers, characters and strings that are taken for each other. */
#include "diagnose/hint/internal.h"

#include <ctype.h>
#include <string.h>

static bool is_literal(const Syntax *node) {
    return is_kind(node, SYNTAX_NUMBER) || is_kind(node, SYNTAX_CHARACTER);
}

/* The same mistake is usually made wherever the same thing is done. */
static const char *context_of(const Syntax *node) {
    node = with_parentheses(node);
    if (is_kind(node->parent, SYNTAX_CONDITIONAL)) {
        return context_of(node->parent);
    }
    return format("%d %d", node->parent->kind, node->part);
}

static void offer_constant_everywhere(Proposer *proposer, const Syntax *node, const char *text) {
    offer_constant(proposer, node, text)->key = context_of(node);
    offer_constant(proposer, node, text)->key = "";
}

static void number_for_digit(Proposer *proposer, const Syntax *node) {
    long value;
    if (is_kind(node, SYNTAX_NUMBER) && node_value(node, &value) && value <= 9 &&
        is_character_shape(expected_shape(node))) {
        offer_constant_everywhere(proposer, node, format("'%ld'", value));
    }
}

static void digit_for_number(Proposer *proposer, const Syntax *node) {
    long value;
    if (is_kind(node, SYNTAX_CHARACTER) && node_value(node, &value) && isdigit((int)value) &&
        !is_operator(node->parent, SYNTAX_BINARY, "+ -")) {
        offer_constant_everywhere(proposer, node, format("%ld", value - '0'));
    }
}

static void zero_for_terminator(Proposer *proposer, const Syntax *node) {
    if (!is_kind(node, SYNTAX_CHARACTER)) {
        return;
    }
    bool meets_string = is_element(left_of(node->parent));
    if (equal(sign_of(node), "'0'") && meets_string && is_character_shape(expected_shape(node))) {
        offer_constant(proposer, node, "'\\0'")->key = "to NUL";
    } else if (equal(sign_of(node), "'\\0'")) {
        offer_constant(proposer, node, "'0'")->key = "from NUL";
    }
}

static void missing_digit_value(Proposer *proposer, const Syntax *node) {
    if (!is_character_shape(node->shape) || is_literal(node) || !is_in_place_of_value(node) ||
        is_kind(node, SYNTAX_PARENTHESES)) {
        return;
    }
    const Syntax *parent = with_parentheses(node)->parent;
    bool is_computed_with = is_operator(parent, SYNTAX_BINARY, "+ - * / %") ||
                            is_operator(parent, SYNTAX_ASSIGNMENT, "+= -= *=");
    if (is_computed_with || (expected_shape(node).base == BASE_INT && !is_comparison(parent))) {
        offer(proposer, node, "(%s - '0')", node_text(node))->key = format("%d", node->kind);
    }
}

static void missing_digit_character(Proposer *proposer, const Syntax *node) {
    const Syntax *parent = node->parent;
    bool is_stored = is_store(parent) || is_kind(parent, SYNTAX_RETURN) ||
                     is_kind(parent, SYNTAX_DECLARATOR) || node->part == PART_ARGUMENT;
    if (is_integer_shape(node->shape) && !is_literal(node) && is_in_place_of_value(node) &&
        is_stored && is_character_shape(expected_shape(node))) {
        offer(proposer, node, "%s + '0'", bracketed(node))->key = "";
    }
}

static void needless_digit_conversion(Proposer *proposer, const Syntax *node) {
    if (!is_operator(node, SYNTAX_BINARY, "+ -")) {
        return;
    }
    for (size_t i = 0; i < node->children.count; i++) {
        if (is_among(node_text(node->children.items[i]), "'0' 48")) {
            const char *other = node_text(node->children.items[1 - i]);
            offer_text(proposer, node, other)->key = other;
        }
    }
}

static void string_for_character(Proposer *proposer, const Syntax *node) {
    if (!is_kind(node, SYNTAX_STRING) || !is_integer_shape(expected_shape(node))) {
        return;
    }
    const char *string = node_text(node);
    const char *character = format("'%.*s'", (int)strlen(string) - 2, string + 1);
    long value;
    if (constant_value(character, &value)) {
        offer_text(proposer, node, character)->key = "";
    }
}

static void character_for_string(Proposer *proposer, const Syntax *node) {
    if (!is_call_to(node, "atoi atol") || node->children.count != 2) {
        return;
    }
    const Syntax *argument = argument_of(node, 1);
    if (is_operator(argument, SYNTAX_PREFIX, "&")) {
        argument = left_of(argument);
    }
    if (is_integer_shape(argument->shape)) {
        offer(proposer, node, "(%s - '0')", bracketed(argument))->key = "digit";
        offer_text(proposer, node, bracketed(argument))->key = "number";
    }
}

static void forward_slash(Proposer *proposer, const Syntax *node) {
    if (!is_kind(node, SYNTAX_CHARACTER) && !is_kind(node, SYNTAX_STRING)) {
        return;
    }
    char *text = node_text(node);
    bool is_changed = false;
    for (char *slash = strchr(text, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        if (slash[1] == '0' || slash[1] == 'n' || slash[1] == 't') {
            *slash = '\\';
            is_changed = true;
        }
    }
    if (is_changed) {
        offer_text(proposer, node, text)->key = "";
    }
}

static void letter_case(Proposer *proposer, const Syntax *node) {
    long value;
    if (is_kind(node, SYNTAX_CHARACTER) && node_value(node, &value) && isalpha((int)value)) {
        int other = isupper((int)value) ? tolower((int)value) : toupper((int)value);
        offer_constant(proposer, node, format("'%c'", other))->key = sign_of(node);
        offer_constant(proposer, node, format("'%c'", other))->key = isupper(other) ? "up" : "down";
    }
}

static void letter_for_zero(Proposer *proposer, const Syntax *node) {
    if (is_operator(node, SYNTAX_CHARACTER, "'O' 'o'")) {
        offer_constant(proposer, node, "'0'")->key = "zero";
    } else if (is_operator(node, SYNTAX_CHARACTER, "'0'")) {
        offer_constant(proposer, node, "'O'")->key = "capital";
        offer_constant(proposer, node, "'o'")->key = "small";
    }
}

static void reseeding(Proposer *proposer, const Syntax *node) {
    if (is_call_to(expression_of(node), "srand srandom")) {
        offer(proposer, node, ";")->key = "";
    }
}

const Edit VALUE_RULES[] = {
    {"zero-for-terminator", zero_for_terminator, "the other of the two there",
     "'0' is the digit zero. '\\0', with a backslash, is the character that ends a string.",
     .sample = {"s[n] = '0';", "s[n] = '\\0';"}},
    {"number-for-digit", number_for_digit, "a character there",
     "A number is not its digit: 1 is the number one, and '1', in single quotes, is the character.",
     .sample = {"switch (c) { case 0: n++; }", "switch (c) { case '0': n++; }"}},
    {"digit-for-number", digit_for_number, "a number there",
     "A digit in single quotes is a character, not that number: '1' has the value 49.",
     .sample = {"n = n == '9';", "n = n == 9;"}},
    {"missing-digit-value", missing_digit_value, "the digit turned into its number",
     "A digit character is not its number: '1' has the value 49. Subtracting '0' gives the number.",
     .sample = {"n = n * 3 + s[i];", "n = n * 3 + (s[i] - '0');"}},
    {"missing-digit-character", missing_digit_character, "the number turned into its digit",
     "A number is not its digit character: '1' has the value 49. Adding '0' gives the character.",
     .sample = {"s[i] = n % 3;", "s[i] = (n % 3) + '0';"}},
    {"needless-digit-conversion", needless_digit_conversion, "that conversion left out",
     "Adding or subtracting '0' converts between a number and its digit character. Check which of "
     "the two you have here, and which is wanted.",
     .sample = {"n = i + '0';", "n = i;"}},
    {"string-for-character", string_for_character, "single quotes there",
     "Double quotes make a string, which stands for an address. One character takes single quotes.",
     .sample = {"n = c == \"X\";", "n = c == 'X';"}},
    {"character-for-string", character_for_string, "no atoi there",
     "atoi reads a whole string, up to its '\\0', and one character is no string. The number of a "
     "digit character is that character minus '0'.",
     .sample = {"n = atoi(s[i]);", "n = (s[i] - '0');"}},
    {"forward-slash", forward_slash, "a backslash there",
     "'\\0' and '\\n' are written with a backslash. With a / they are two ordinary characters.",
     .sample = {"s[n] = '/0';", "s[n] = '\\0';"}},
    {"letter-case", letter_case, "the letter in its other case",
     "A capital letter and a small one are different characters.",
     .sample = {"c = 'x';", "c = 'X';"}},
    {"letter-for-zero", letter_for_zero, "the other of the two there",
     "The letter O and the digit 0 look alike, but are different characters.",
     .sample = {"c = '0';", "c = 'O';"}},
    {"reseeding", reseeding, "that call taken out",
     "srand starts the random numbers over, so calling it every time gives the same ones again.",
     .sample = {"srand(1);", ";"}},
    {0},
};
