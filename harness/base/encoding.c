/* Turns a person's file into UTF-8, and back. libunistring converts the characters. */
#include "base/base.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <uniconv.h>

/* Moves a result of libunistring into the harness's memory. */
static Text adopt(void *result, size_t size, const char *encoding) {
    if (result == NULL) {
        fault("cannot convert %s text: %s", encoding, strerror(errno));
    }
    Text text = {0};
    text_add_bytes(&text, result, size);
    free(result);
    return text;
}

Text from_encoding(const char *encoding, const char *bytes, size_t size) {
    /* With a NUL after it, a last Latin-1 letter cannot pass for unfinished UTF-8. */
    size_t nul_size = equal(encoding, UTF8_OR_LATIN1) ? 1 : 0;
    size_t length = 0;
    void *result = u8_conv_from_encoding(encoding, iconveh_error, copy_of(bytes, size),
                                         size + nul_size, NULL, NULL, &length);
    if (result == NULL &&
        errno == EILSEQ) { /* damaged UTF-16, whose NULs then mark it as no text */
        return from_encoding("ISO-8859-1", bytes, size);
    }
    return adopt(result, length - nul_size, encoding);
}

Text to_encoding(const char *encoding, Text text) {
    size_t length = 0;
    void *result = u8_conv_to_encoding(encoding, iconveh_question_mark, (const uint8_t *)text.bytes,
                                       text.size, NULL, NULL, &length);
    return adopt(result, length, encoding);
}

const char *encoding_of(const char *bytes, size_t size) {
    if (size >= 2 && memcmp(bytes, "\xff\xfe", 2) == 0) {
        return "UTF-16LE";
    }
    if (size >= 2 && memcmp(bytes, "\xfe\xff", 2) == 0) {
        return "UTF-16BE";
    }
    return UTF8_OR_LATIN1;
}

Text decode_text(const char *bytes, size_t size) {
    const char *encoding = encoding_of(bytes, size);
    size_t mark_size = equal(encoding, UTF8_OR_LATIN1) ? 0 : 2;
    if (size >= 3 && memcmp(bytes, BYTE_ORDER_MARK, 3) == 0) {
        mark_size = 3;
    }
    Text text = from_encoding(encoding, bytes + mark_size, size - mark_size);
    size_t kept = 0;
    for (size_t at = 0; at < text.size; at++) {
        if (text.bytes[at] != '\r') {
            text.bytes[kept++] = text.bytes[at];
        } else if (text.bytes[at + 1] != '\n') {
            text.bytes[kept++] = '\n';
        }
    }
    text.size = kept;
    text.bytes[kept] = '\0';
    return text;
}
