/* The one place that knows which encodings are read: UTF-8, UTF-16 and Latin-1. libunistring
 * converts the characters. */
#include "base/encoding.h"

#include <string.h>
#include <unistr.h>

static void text_add_utf8(Text *text, ucs4_t character) {
    uint8_t bytes[4];
    int size = u8_uctomb(bytes, character, sizeof bytes);
    text_add_bytes(text, bytes, (size_t)size);
}

Encoding encoding_of(const char *bytes, size_t size) {
    if (size < 2) {
        return ENCODING_8_BIT;
    }
    if (memcmp(bytes, "\xff\xfe", 2) == 0 || (bytes[0] != 0 && bytes[1] == 0)) {
        return ENCODING_UTF16_LITTLE_ENDIAN;
    }
    if (memcmp(bytes, "\xfe\xff", 2) == 0 || (bytes[0] == 0 && bytes[1] != 0)) {
        return ENCODING_UTF16_BIG_ENDIAN;
    }
    return ENCODING_8_BIT;
}

/* Which of a UTF-16 unit's two bytes is the more significant. */
static size_t high_byte_index(Encoding encoding) {
    if (encoding == ENCODING_UTF16_BIG_ENDIAN) {
        return 0;
    }
    return 1;
}

Text to_8_bit_text(const char *bytes, size_t size, Encoding encoding) {
    Text text = {0};
    if (encoding == ENCODING_8_BIT) {
        text_add_bytes(&text, bytes, size);
        return text;
    }
    size_t high = high_byte_index(encoding);
    size_t count = size / 2;
    uint16_t *units = allocate(count * sizeof *units);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pair = (const uint8_t *)bytes + 2 * i;
        units[i] = (uint16_t)(pair[high] << 8 | pair[1 - high]);
    }
    for (size_t at = 0; at < count;) {
        ucs4_t character;
        int length = u16_mbtoucr(&character, units + at, count - at);
        if (length > 0) {
            text_add_utf8(&text, character);
            at += (size_t)length;
        } else {
            at++; /* half of a surrogate pair is dropped */
        }
    }
    text_string(&text);
    return text;
}

Text from_8_bit_text(Text text, Encoding encoding) {
    if (encoding == ENCODING_8_BIT) {
        return text;
    }
    size_t high = high_byte_index(encoding);
    Text wide = {0};
    for (size_t at = 0; at < text.size;) {
        ucs4_t character;
        at += (size_t)u8_mbtouc(&character, (const uint8_t *)text.bytes + at, text.size - at);
        uint16_t units[2];
        int count = u16_uctomb(units, character, COUNT_OF(units));
        for (int i = 0; i < count; i++) {
            uint8_t pair[2];
            pair[high] = (uint8_t)(units[i] >> 8);
            pair[1 - high] = (uint8_t)(units[i] & 0xff);
            text_add_bytes(&wide, pair, sizeof pair);
        }
    }
    text_string(&wide);
    return wide;
}

/* Turns \r\n and a lone \r into \n, in place. */
static void unify_line_ends(Text *text) {
    const char *first = memchr(text->bytes, '\r', text->size);
    if (first == NULL) {
        return;
    }
    size_t kept = (size_t)(first - text->bytes);
    for (size_t at = kept; at < text->size; at++) {
        if (text->bytes[at] != '\r') {
            text->bytes[kept++] = text->bytes[at];
        } else if (text->bytes[at + 1] != '\n') {
            text->bytes[kept++] = '\n';
        }
    }
    text->size = kept;
    text->bytes[kept] = '\0';
}

Text decode_8_bit_text(const char *bytes, size_t size) {
    Text text = {0};
    const uint8_t *at = (const uint8_t *)bytes;
    const uint8_t *end = at + size;
    while (at < end) {
        const uint8_t *invalid = u8_check(at, (size_t)(end - at));
        if (invalid == NULL) {
            text_add_bytes(&text, at, (size_t)(end - at));
            break;
        }
        text_add_bytes(&text, at, (size_t)(invalid - at));
        text_add_utf8(&text, *invalid); /* in Latin-1, a byte is its character's number */
        at = invalid + 1;
    }
    text_string(&text);
    unify_line_ends(&text);
    return text;
}

Text decode_text(const char *bytes, size_t size) {
    Encoding encoding = encoding_of(bytes, size);
    if (encoding != ENCODING_8_BIT) {
        Text narrow = to_8_bit_text(bytes, size, encoding);
        bytes = narrow.bytes;
        size = narrow.size;
    }
    size_t mark_size = strlen(BYTE_ORDER_MARK);
    if (size >= mark_size && memcmp(bytes, BYTE_ORDER_MARK, mark_size) == 0) {
        bytes += mark_size;
        size -= mark_size;
    }
    return decode_8_bit_text(bytes, size);
}
