/* The part of text.h that deals with encodings and with bytes that are unsafe to show. */
#include "base/text.h"

#include <string.h>

static bool is_surrogate(uint32_t character) {
    return character >= 0xd800 && character <= 0xdfff;
}

size_t utf8_decode(const char *bytes, size_t size, uint32_t *character) {
    static const uint32_t SMALLEST[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t first = (uint8_t)bytes[0];
    *character = first;
    if (first < 0x80) {
        return 1;
    }
    size_t length = first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : 2;
    if (first < 0xc2 || first > 0xf4 || length > size) {
        return 0;
    }
    uint32_t value = first & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        value = value << 6 | (uint32_t)(bytes[i] & 0x3f);
    }
    if (value < SMALLEST[length] || value > 0x10ffff || is_surrogate(value)) {
        return 0;
    }
    *character = value;
    return length;
}

static void text_add_utf8(Text *text, uint32_t character) {
    static const uint8_t LEAD[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t length = character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    uint8_t bytes[4];
    for (size_t i = length - 1; i > 0; i--, character >>= 6) {
        bytes[i] = (uint8_t)(0x80 | (character & 0x3f));
    }
    bytes[0] = (uint8_t)(LEAD[length] | character);
    text_add_bytes(text, bytes, length);
}

/* Controls, line separators, marks that reverse the text's direction, and what XML forbids. */
static bool is_unsafe(uint32_t c) {
    return c < 0x20 || (c >= 0x7f && c <= 0x9f) || (c >= 0x2028 && c <= 0x202e) ||
           (c >= 0x2066 && c <= 0x2069) || c == 0xfffe || c == 0xffff;
}

static char *escape_unsafe(const char *bytes, size_t size, bool keep_newlines) {
    Text text = {0};
    for (size_t at = 0; at < size;) {
        uint32_t character;
        size_t length = utf8_decode(bytes + at, size - at, &character);
        /* GitHub Actions obeys "##[command]" anywhere in a line. */
        bool opens_command = character == '[' && at >= 2 && memcmp(bytes + at - 2, "##", 2) == 0;
        if ((length > 0 && !is_unsafe(character) && !opens_command) ||
            (character == '\n' && keep_newlines)) {
            text_add_bytes(&text, bytes + at, length);
            at += length;
        } else if (character == '\t') {
            text_add(&text, "    ");
            at++;
        } else {
            text_add(&text, "\\x%02x", (uint8_t)bytes[at++]);
        }
    }
    return text_string(&text);
}

char *printable(const char *bytes, size_t size) {
    return escape_unsafe(bytes, size, false);
}

char *printable_line(const char *text) {
    return printable(text, strlen(text));
}

char *printable_lines(const char *text) {
    return escape_unsafe(text, strlen(text), true);
}

static char *c_literal(const uint8_t *bytes, size_t size, char quote) {
    Text text = {0};
    text_add(&text, "%c", quote);
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '\n' || bytes[i] == '\0') {
            text_add(&text, bytes[i] ? "\\n" : "\\0");
        } else if (bytes[i] < ' ' || bytes[i] > '~') {
            text_add(&text, "\\x%02x", bytes[i]);
        } else {
            text_add(&text, "%s%c", bytes[i] == (uint8_t)quote || bytes[i] == '\\' ? "\\" : "",
                     bytes[i]);
        }
    }
    text_add(&text, "%c", quote);
    return printable(text.bytes, text.size);
}

char *c_string(const void *bytes, size_t size) {
    return c_literal(bytes, size, '"');
}

char *c_character(char character) {
    return c_literal((const uint8_t *)&character, 1, '\'');
}

static Text from_utf16(const uint8_t *bytes, size_t size, size_t high) {
    Text text = {0};
    uint32_t pending = 0;
    for (size_t at = 0; at + 1 < size; at += 2) {
        uint32_t unit = (uint32_t)bytes[at + high] << 8 | bytes[at + 1 - high];
        if (!is_surrogate(unit)) {
            text_add_utf8(&text, unit);
        } else if (unit >= 0xdc00 && pending >= 0xd800 && pending < 0xdc00) {
            text_add_utf8(&text, 0x10000 + ((pending & 0x3ff) << 10 | (unit & 0x3ff)));
        }
        pending = unit;
    }
    return text;
}

Text decode_text(const char *bytes, size_t size) {
    const uint8_t *raw = (const uint8_t *)bytes;
    bool little = size >= 2 && ((raw[0] == 0xff && raw[1] == 0xfe) || (raw[0] && !raw[1]));
    bool big = size >= 2 && ((raw[0] == 0xfe && raw[1] == 0xff) || (!raw[0] && raw[1]));
    if (little || big) {
        Text wide = from_utf16(raw, size, little ? 1 : 0);
        bytes = text_string(&wide);
        size = wide.size;
    }

    Text text = {0};
    size_t at = size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    while (at < size) {
        size_t plain = at;
        while (plain < size && (uint8_t)bytes[plain] < 0x80 && bytes[plain] != '\r') {
            plain++;
        }
        text_add_bytes(&text, bytes + at, plain - at);
        at = plain;
        if (at < size) {
            uint32_t character; /* a byte that is not UTF-8 decodes to itself, which is Latin-1 */
            size_t length = utf8_decode(bytes + at, size - at, &character);
            at += length ? length : 1;
            if (character != '\r' || at == size || bytes[at] != '\n') {
                text_add_utf8(&text, character == '\r' ? '\n' : character);
            }
        }
    }
    text_string(&text);
    return text;
}

char *with_plain_spaces(char *text) {
    for (char *at = text; (at = strstr(at, "\xc2\xa0"));) {
        at[0] = at[1] = ' ';
    }
    return text;
}
