/* The part of base/text.h that finds the name that a mistyped one stands for, by edit distance. */
#include "base/base.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_NAME = 64 };

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* The Levenshtein distance, ignoring letter case. It keeps one row of the usual table. */
static size_t edit_distance(const char *a, const char *b) {
    size_t row[LONGEST_NAME + 1];
    size_t size = strnlen(b, LONGEST_NAME);
    for (size_t j = 0; j <= size; j++) {
        row[j] = j;
    }
    for (size_t i = 0; a[i] != '\0'; i++) {
        size_t diagonal = row[0];
        row[0]++;
        for (size_t j = 1; j <= size; j++) {
            bool differs = tolower((unsigned char)a[i]) != tolower((unsigned char)b[j - 1]);
            size_t by_replacing = diagonal + differs;
            size_t by_inserting_or_deleting = smaller(row[j], row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = smaller(by_replacing, by_inserting_or_deleting);
        }
    }
    return row[size];
}

/* This catches swapped words, such as board_to_text for text_to_board. */
static bool is_anagram(const char *a, const char *b) {
    if (strlen(a) != strlen(b)) {
        return false;
    }
    int surplus[UINT8_MAX + 1] = {0};
    for (size_t i = 0; a[i] != '\0'; i++) {
        surplus[(uint8_t)a[i]]++;
        surplus[(uint8_t)b[i]]--;
    }
    for (size_t i = 0; i < COUNT_OF(surplus); i++) {
        if (surplus[i] != 0) {
            return false;
        }
    }
    return true;
}

/* A longer name may have more typing errors in it. */
static size_t most_edits(const char *name) {
    if (strlen(name) < 5) {
        return 1;
    }
    return 2 + strlen(name) / 9;
}

const char *nearest_name(const char *name, const Strings *candidates) {
    const char *nearest = NULL;
    size_t best = most_edits(name) + 1;
    for (size_t i = 0; i < candidates->count; i++) {
        size_t distance = edit_distance(name, candidates->items[i]);
        if (is_anagram(name, candidates->items[i])) {
            distance = smaller(distance, 1);
        }
        if (distance < best) {
            best = distance;
            nearest = candidates->items[i];
        }
    }
    return nearest;
}
