/* A rough map of C text: its tokens, and where its function definitions lie. It is for choosing
 * files and for editing the copy that is compiled, so it must work on broken code. What a function
 * is and does is read from the compiled object instead, wherever that shows it. */
#pragma once

#include "c/tokens.h"

/* The offsets are in the text, with start <= name_at < head_end <= end. */
typedef struct {
    const char *name;
    size_t start;    /* of its result type */
    size_t name_at;  /* of its name */
    size_t head_end; /* just past its parameters */
    size_t end;      /* just past its body */
    int line;
    bool is_static;
    bool is_unclosed; /* it opens more braces than it closes */
} Definition;

typedef struct {
    const char *text;
    size_t size;
    Token *tokens;
    size_t token_count;
    LIST(Definition) definitions; /* in order; none overlaps another */
} Outline;

/* The outline points into the text, which must outlast it. */
Outline outline_of(const char *text, size_t size);

/* Each of these returns NULL if there is none. */
const Definition *outline_find(const Outline *outline, const char *name);
const Definition *outline_around(const Outline *outline, size_t offset);
const Token *outline_directive_at(const Outline *outline, size_t offset);

/* The first token of the definition that is this word, or NULL. */
const Token *outline_word_in(const Outline *outline, const Definition *definition,
                             const char *word);

/* The tokens of a #define, starting with that word. None for any other directive. */
Outline outline_of_macro(const Outline *outline, const Token *directive);

/* Whether the word stands in the code or in a #define. Comments and strings do not count. */
bool outline_mentions(const Outline *outline, const char *word);

/* The files that its #include lines name, as they are written between the quotes or brackets. */
Strings outline_includes(const Outline *outline);

/* Whether two files differ in nothing but comments and layout. */
bool outline_has_same_tokens(const Outline *a, const Outline *b);

/* All are false for an index past the end. `words` has spaces between them. */
bool outline_token_is(const Outline *outline, size_t index, const char *text);
bool outline_token_is_any(const Outline *outline, size_t index, const char *words);
bool outline_token_is_word(const Outline *outline, size_t index);

char *outline_token_text(const Outline *outline, size_t index);
size_t outline_token_end(const Outline *outline, size_t index); /* the offset just past it */

/* The index of the first token that ends after the offset, or the number of tokens. */
size_t outline_token_from(const Outline *outline, size_t offset);

/* The index of the bracket that pairs with the one at `index`, or the number of tokens. */
size_t outline_partner(const Outline *outline, size_t index);

/* The tokens from start to end, on one line. */
char *outline_words(const Outline *outline, size_t start, size_t end);

/* The offset of a line and column, both from 1. Past the end of either is that end. */
size_t outline_offset(const Outline *outline, int line, int column);

/* The line and the column of an offset, both from 1. */
int outline_line(const Outline *outline, size_t offset);
int outline_column(const Outline *outline, size_t offset);

/* The declaration outside any function that holds the offset, without its semicolon. If there is
 * none, start and end are both the offset. */
void outline_declaration(const Outline *outline, size_t offset, size_t *start, size_t *end);

/* The text with `replacement`, which has no newline, for the tokens from start to end. Newlines
 * and the directives that begin after `start` stay, so no line number changes. */
Text outline_replace(const Outline *outline, size_t start, size_t end, const char *replacement);

typedef struct {
    const char *name; /* within the submission; safe to show, and to give to a compiler */
    Outline outline;  /* of the decoded text */
    bool is_header;
    bool is_test; /* it includes Criterion, so it is no part of a solution */
} SourceFile;

typedef LIST(SourceFile) SourceFiles;

/* The file that a compiler or debug information means by this path, or NULL. */
const SourceFile *source_file_at(SourceFiles files, const char *path);

/* A line of a student's file. `file` is NULL for nowhere. */
typedef struct {
    const SourceFile *file;
    int line;
} Place;

static inline bool is_same_place(Place a, Place b) {
    return a.file == b.file && a.line == b.line;
}
