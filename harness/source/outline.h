/* A rough map of C text: its tokens, and where its function definitions lie. It is for choosing
 * files and for editing the copy that is compiled, so it must work on broken code. What a function
 * is and does is read from the compiled object instead, wherever that shows it. */
#pragma once

#include "base/text.h"

typedef enum { TOKEN_WORD, TOKEN_SIGN, TOKEN_LITERAL, TOKEN_DIRECTIVE } TokenKind;

typedef struct {
    TokenKind kind;
    size_t at, size;
    int line;
} Token;

/* All are offsets in the text, with start <= name_at < head_end <= end. */
typedef struct {
    const char *name;
    size_t start, name_at, head_end, end;
    int line;
    bool is_static;
    bool is_unclosed; /* it opens more braces than it closes */
} Definition;

typedef struct {
    const char *text;
    size_t size;
    Token *tokens;
    size_t token_count;
    Definition *definitions; /* in order, and apart */
    size_t definition_count;
} Outline;

Outline outline_of(const char *text, size_t size);

const Definition *outline_find(const Outline *outline, const char *name);
const Definition *outline_around(const Outline *outline, size_t offset);
const Token *outline_directive_at(const Outline *outline, size_t offset);
bool outline_mentions(const Outline *outline, const char *word); /* outside comments and strings */

/* False past the end. */
bool outline_token_is(const Outline *outline, size_t index, const char *text);

/* Whether two files differ in nothing but comments and layout. */
bool outline_has_same_tokens(const Outline *a, const Outline *b);

/* The first token of the definition that is this word, or NULL. */
const Token *outline_word_in(const Outline *outline, const Definition *definition,
                             const char *word);

/* The tokens from start to end, on one line. */
char *outline_words(const Outline *outline, size_t start, size_t end);

/* The offset of a line and column, both from 1. Past the end of either is that end. */
size_t outline_offset(const Outline *outline, int line, int column);

/* The declaration outside any function that holds the offset, without its semicolon. */
void outline_declaration(const Outline *outline, size_t offset, size_t *start, size_t *end);

/* The text with `replacement`, which has no newline, for the tokens from start to end. Newlines
 * and the directives that begin after `start` stay, so no line number changes. */
Text outline_replace(const Outline *outline, size_t start, size_t end, const char *replacement);
