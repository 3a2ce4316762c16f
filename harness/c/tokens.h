/* Splits C text into tokens. It accepts any text, since it must work on broken code. */
#pragma once

#include "base/base.h"

typedef enum {
    TOKEN_WORD,      /* a name or a keyword */
    TOKEN_SIGN,      /* one character of punctuation, so && is two tokens */
    TOKEN_LITERAL,   /* a number, character or string */
    TOKEN_DIRECTIVE, /* a whole preprocessor line */
} TokenKind;

typedef struct {
    TokenKind kind;
    size_t at; /* its offset in the text */
    size_t size;
    int line;
} Token;

/* Leaves out comments, bytes beyond ASCII, and all but the directives inside "#if 0". */
Token *tokens_of(const char *text, size_t size, size_t *count);

/* The words of a directive: "define", "N" and "9" for "#define N 9". */
Strings directive_words(const char *text, const Token *directive);

bool is_word_byte(char byte);
