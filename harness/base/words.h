/* Lists of words that are written as one string. */
#pragma once

#include <stdbool.h>

/* Whether `word` is one of `words`, which have single spaces between them. */
bool is_among(const char *word, const char *words);
