/* Parses the words by which assignment.ini declares a parameter, a result or a member, such as
 * `inout [count] up to return`. They may come in any order and in any letter case. */
#include "author/describe/internal.h"

#include <ctype.h>

static const struct {
    const char *text;
    unsigned words;
} KEYWORDS[] = {
    {"in", WORD_IN},       {"out", WORD_OUT},           {"inout", WORD_IN | WORD_OUT},
    {"owned", WORD_OWNED}, {"borrowed", WORD_BORROWED}, {"string", WORD_STRING},
    {"bytes", WORD_BYTES}, {"number", WORD_NUMBER},     {"truth", WORD_TRUTH},
    {"sign", WORD_SIGN},   {"[", WORD_LENGTH},          {"up", WORD_UP_TO},
    {"when", WORD_WHEN},   {"any", WORD_ANY_ORDER},
};

typedef struct {
    Settings *settings;
    Strings tokens;
    size_t next;
    Declaration declaration;
} DeclarationParser;

static bool is_name_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || (unsigned char)byte >= 0x80;
}

/* Names and numbers are one token each. Every other character but a space or comma is its own. */
static Strings tokens_of(const char *text) {
    Strings tokens = {0};
    while (*text != '\0') {
        size_t size = 1;
        while (is_name_byte(text[0]) && is_name_byte(text[size])) {
            size++;
        }
        if (*text != ' ' && *text != ',') {
            strings_add(&tokens, copy_of(text, size));
        }
        text += size;
    }
    return tokens;
}

/* Returns the next token, or "" at the end. */
static const char *take(DeclarationParser *parser) {
    if (parser->next == parser->tokens.count) {
        return "";
    }
    return parser->tokens.items[parser->next++];
}

/* Takes the next token only if it is that one. */
static bool take_if(DeclarationParser *parser, const char *keyword) {
    if (parser->next == parser->tokens.count ||
        !is_setting_word(parser->tokens.items[parser->next], keyword)) {
        return false;
    }
    parser->next++;
    return true;
}

static void fail(DeclarationParser *parser, const char *message) {
    settings_fail(parser->settings, parser->declaration.line, "%s", message);
}

static void parse_length(DeclarationParser *parser) {
    bool is_valid = true;
    do {
        const char *factor = take(parser);
        is_valid &= is_name_byte(factor[0]);
        long number;
        if (isdigit((unsigned char)factor[0])) {
            if (parse_number(factor, 1, MOST_VALUE_BYTES, &number)) {
                factor = format("%ld", number); /* 010 is ten here, and not in C */
            } else {
                fail(parser, format("a length is from 1 to %d, not %s", MOST_VALUE_BYTES, factor));
            }
        }
        strings_add(&parser->declaration.factors, factor);
    } while (take_if(parser, "*"));
    if (!is_valid || !take_if(parser, "]")) {
        fail(parser, "a length is a number, an integer parameter, a constant of the header or a "
                     "product of these, as in [3] or [rows * columns]. For any other, write a "
                     "driver in drivers.c that takes the whole length as a parameter");
    }
    if (take_if(parser, "[")) {
        fail(parser, "give only the outer dimension: the C type has the others");
    }
}

static void parse_up_to(DeclarationParser *parser) {
    bool has_to = take_if(parser, "to");
    parser->declaration.up_to = take(parser);
    if (!has_to || !is_name_byte(parser->declaration.up_to[0])) {
        fail(parser, "write `up to return`, or for a member `up to` and another member");
    }
}

static void parse_condition(DeclarationParser *parser) {
    bool is_valid = take_if(parser, "return");
    parser->declaration.condition = WHEN_RETURN_IS_NOT_0;
    if (take_if(parser, "=")) {
        take_if(parser, "=");
        is_valid &= take_if(parser, "0");
        parser->declaration.condition = WHEN_RETURN_IS_0;
    } else if (take_if(parser, "!")) {
        is_valid &= take_if(parser, "=") && take_if(parser, "0");
    }
    if (!is_valid) {
        fail(parser, "write `when return` or `when return == 0`");
    }
}

static unsigned words_of(DeclarationParser *parser, const char *token) {
    Strings known = {0};
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++) {
        if (is_setting_word(token, KEYWORDS[i].text)) {
            return KEYWORDS[i].words;
        }
        if (KEYWORDS[i].words != WORD_LENGTH) {
            strings_add(&known, KEYWORDS[i].text);
        }
    }
    const char *guess = is_name_byte(token[0]) ? suggestion(lower_case(token), &known) : "";
    fail(parser,
         format("unknown word \"%s\"%s. The words are in, out, inout, owned, borrowed, "
                "string, bytes, number, truth, sign, [LENGTH], up to, when and in any order",
                token, guess));
    return 0;
}

Declaration declaration_parse(Settings *settings, const IniLine *setting) {
    DeclarationParser parser = {settings, tokens_of(setting->value),
                                .declaration = {.line = setting->line}};
    while (parser.next < parser.tokens.count) {
        const char *token = take(&parser);
        if (is_setting_word(token, "in") && take_if(&parser, "any")) {
            token = "any";
        }
        unsigned words = words_of(&parser, token);
        if (declares(&parser.declaration, words)) {
            fail(&parser, format("\"%s\" repeats or contradicts an earlier word", token));
        }
        parser.declaration.words |= words;
        if (words == WORD_LENGTH) {
            parse_length(&parser);
        } else if (words == WORD_UP_TO) {
            parse_up_to(&parser);
        } else if (words == WORD_WHEN) {
            parse_condition(&parser);
        } else if (words == WORD_ANY_ORDER && !take_if(&parser, "order")) {
            fail(&parser, "write `in any order`");
        }
    }

    unsigned readings = WORD_STRING | WORD_BYTES | WORD_NUMBER | WORD_TRUTH | WORD_SIGN;
    if (__builtin_popcount(parser.declaration.words & readings) > 1) {
        fail(&parser, "choose one of string, bytes, number, truth and sign");
    }
    if (declares(&parser.declaration, WORD_OWNED) && declares(&parser.declaration, WORD_BORROWED)) {
        fail(&parser, "choose one of owned and borrowed");
    }
    return parser.declaration;
}

void allow_only(Settings *settings, const Declaration *declaration, unsigned allowed,
                const char *subject) {
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++) {
        unsigned words = KEYWORDS[i].words;
        if ((declaration->words & words & ~allowed) == 0) {
            continue;
        }
        const char *word = format("`%s`", KEYWORDS[i].text);
        if (words == WORD_LENGTH) {
            word = "a length";
        } else if (words == WORD_UP_TO) {
            word = "`up to`";
        } else if (words == WORD_ANY_ORDER) {
            word = "`in any order`";
        }
        settings_fail(settings, declaration->line, "%s does not apply to %s", word, subject);
    }
}
