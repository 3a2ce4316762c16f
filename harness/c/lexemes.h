/* C's own tokens. An outline splits "<=" and "1.5" into pieces, which are joined again here. */
#pragma once

#include "base/base.h"
#include "c/outline.h"

typedef enum {
    LEXEME_WORD,
    LEXEME_SIGN,
    LEXEME_NUMBER,
    LEXEME_CHARACTER,
    LEXEME_STRING,
    LEXEME_MARK, /* a whole statement that the build put in where a return is missing */
    LEXEME_END,
} LexemeKind;

typedef struct {
    LexemeKind kind;
    const char *text;
    size_t at, end; /* offsets in the file */
    int line;
    Strings directives; /* the preprocessor's lines that stand right before it */
} Lexeme;

/* The last one is a LEXEME_END, whose text is "". */
Lexeme *lexemes_of(const Outline *outline, size_t *count);

/* Reads an integer or a plain character constant that fits in an int. */
bool constant_value(const char *text, long *value);
