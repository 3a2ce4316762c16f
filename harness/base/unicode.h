/* Comparing and measuring people's text, such as names. All of it takes and returns UTF-8. */
#pragma once

#include "base/text.h"

/* Normal form C, for showing and storing: "e" and a combining accent become "é". */
char *unicode_composed(const char *text);

/* A key that is equal for texts that differ only in letter case or in normal form. */
char *unicode_folded(const char *text);

/* A looser key, which also ignores accents and compatibility forms: "José" gives "jose". A letter
 * that has no decomposition, such as "ø", stays. Two people's names may give the same key. */
char *unicode_unaccented(const char *text);

/* How many columns the text takes in a terminal. */
size_t unicode_width(const char *text);
