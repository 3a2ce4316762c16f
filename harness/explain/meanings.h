/* Puts what the compiler says into plain words, from a table. The words only translate: they say
 * what the message and the line show, and guess at no cause. */
#pragma once

#include "submission/submission.h"

typedef struct {
    const char *in_message; /* gcc's words and clang's, with | between the alternatives */
    const char *in_line;    /* a pattern (c/pattern.h) that the line must hold too, or NULL */

    /* $1 to $9 are from that pattern. {0} and {1} are the first two things that the message quotes.
     * {argument} is the argument that it points to, {callee} the function that is called there, and
     * {head} that function's head. {earlier} is the place of an earlier declaration. The record
     * applies only if all that it names are known. */
    const char *words;

    /* Statements, or a whole file that defines sample(), that get these words. The tests run each.
     * A comment at its start names the compiler, if only that one says such a thing. */
    const char *sample;
} Meaning;

typedef LIST(const Meaning) Meanings;

/* The first record that applies, or NULL. It sets *words to that record's, filled in. */
const Meaning *meaning_find(Meanings table, const Diagnostic *diagnostic, const char **words);
