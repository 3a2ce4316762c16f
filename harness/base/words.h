/* Lists of words that are written as one string. */
#pragma once

#include <stdbool.h>

/* Whether `word` is one of `words`, which have single spaces between them. */
bool is_among(const char *word, const char *words);

/* Reads yes or no, in one of their usual spellings and in any letter case. */
bool read_yes_or_no(const char *text, bool *is_yes);
