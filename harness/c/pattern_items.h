/* Matches the single items that a pattern is made of; pattern.h lists them. Each step takes the
 * index of a token, and returns that of the first token after what it matched, or NO_MATCH. */
#pragma once

#include "c/outline.h"

#define NO_MATCH SIZE_MAX

enum { LONGEST_CAPTURE = 120 }; /* in tokens */

typedef size_t PatternStep(const Outline *outline, size_t index);

typedef struct {
    const char *name;
    PatternStep *step;
    bool captures; /* false if it only tests a position */
} Wildcard;

/* The wildcard whose name is the first `size` bytes of the item. It is a fault if there is none. */
const Wildcard *wildcard_named(const char *item, size_t size);

/* One word, literal or whole operator, given as the first `size` bytes of `text`. */
size_t step_text(const Outline *outline, size_t index, const char *text, size_t size);

/* One of the alternatives in "a|b|c". */
size_t step_alternatives(const Outline *outline, size_t index, const char *list,
                         const char *list_end);

/* One more token, operator or pair of brackets for $any. */
size_t step_any(const Outline *outline, size_t index);

bool is_keyword(const Outline *outline, size_t index);
bool is_same_token(const Outline *outline, size_t a, size_t b);
