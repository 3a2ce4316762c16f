/* The words by which assignment.ini declares a parameter, a result or a member, such as
 * `inout [count] up to return`. */
#pragma once

#include "author/describe/settings.h"
#include "lab/lab.h"

/* A declaration is a set of these. */
typedef enum {
    WORD_IN = 1 << 0, /* `inout` is this and the next */
    WORD_OUT = 1 << 1,
    WORD_OWNED = 1 << 2,
    WORD_BORROWED = 1 << 3,
    WORD_STRING = 1 << 4,
    WORD_BYTES = 1 << 5,
    WORD_NUMBER = 1 << 6,
    WORD_TRUTH = 1 << 7,
    WORD_SIGN = 1 << 8,
    WORD_LENGTH = 1 << 9, /* [3] or [count] */
    WORD_UP_TO = 1 << 10,
    WORD_WHEN = 1 << 11,
} Word;

typedef struct {
    unsigned words;          /* 0 if nothing is declared */
    size_t length;           /* of [3] */
    const char *length_name; /* of [count] */
    const char *up_to;       /* the name after `up to` */
    AnswerCondition condition;
    int line;
} Declaration;

/* A mistake is noted in `settings`. */
Declaration declaration_parse(Settings *settings, const Setting *setting);

static inline bool says(const Declaration *declaration, unsigned any_of_words) {
    return (declaration->words & any_of_words) != 0;
}

/* Notes a mistake if the declaration has any word but those allowed. `subject` is what it declares:
 * "a result that is an integer". */
void allow_only(Settings *settings, const Declaration *declaration, unsigned allowed,
                const char *subject);
