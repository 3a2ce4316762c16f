/* Wraps libunistring's normal forms, case folding and widths, so that they return the harness's own
 * strings. */
#include "base/base.h"

#include <stdlib.h>
#include <string.h>
#include <unicase.h>
#include <uninorm.h>
#include <unistr.h>
#include <uniwidth.h>

/* The block of combining accents. Other scripts' marks, such as vowel signs, are part of a word. */
enum { FIRST_ACCENT = 0x300, LAST_ACCENT = 0x36f };

/* Moves a result of libunistring into the harness's memory. */
static char *adopt(uint8_t *result, size_t size) {
    if (result == NULL) {
        out_of_memory();
    }
    char *copy = copy_of((const char *)result, size);
    free(result);
    return copy;
}

static char *folded(const char *text, uninorm_t form) {
    size_t size = 0;
    uint8_t *result = u8_casefold((const uint8_t *)text, strlen(text), NULL, form, NULL, &size);
    return adopt(result, size);
}

char *unicode_composed(const char *text) {
    size_t size = 0;
    uint8_t *result = u8_normalize(UNINORM_NFC, (const uint8_t *)text, strlen(text), NULL, &size);
    return adopt(result, size);
}

char *unicode_folded(const char *text) {
    return folded(text, UNINORM_NFC);
}

char *unicode_unaccented(const char *text) {
    const char *decomposed = folded(text, UNINORM_NFKD);
    size_t size = strlen(decomposed);
    Text plain = {0};
    for (size_t at = 0; at < size;) {
        ucs4_t character;
        size_t length = (size_t)u8_mbtouc(&character, (const uint8_t *)decomposed + at, size - at);
        if (character < FIRST_ACCENT || character > LAST_ACCENT) {
            text_add_bytes(&plain, decomposed + at, length);
        }
        at += length;
    }
    return unicode_composed(text_string(&plain));
}

size_t unicode_width(const char *text) {
    return (size_t)u8_strwidth((const uint8_t *)text, "UTF-8");
}
