/* The part of base/text.h that makes untrusted bytes safe to show, by escaping them. The probe
 * links this file, so it uses nothing of libunistring but the decoder. */
#include "base/base.h"

#include <string.h>
#include <unistr.h>

size_t utf8_decode(const char *bytes, size_t size, uint32_t *character) {
    int length = u8_mbtoucr(character, (const uint8_t *)bytes, size);
    if (length < 0) {
        *character = (uint8_t)bytes[0];
        return 0;
    }
    return (size_t)length;
}

static bool is_unsafe(uint32_t character) {
    static const struct {
        uint32_t first;
        uint32_t last;
    } RANGES[] = {
        {0x00, 0x1f},     /* control characters */
        {0x7f, 0x9f},     /* more control characters */
        {0x2028, 0x202e}, /* line separators, and marks that change the text's direction */
        {0x2066, 0x2069}, /* more marks of direction */
        {0xfffe, 0xffff}, /* forbidden in XML */
    };
    for (size_t i = 0; i < COUNT_OF(RANGES); i++) {
        if (character >= RANGES[i].first && character <= RANGES[i].last) {
            return true;
        }
    }
    return false;
}

/* `kept` are the control characters that stay as they are. */
static char *escape_unsafe(const char *bytes, size_t size, const char *kept) {
    Text text = {0};
    size_t at = 0;
    while (at < size) {
        uint32_t character;
        size_t length = utf8_decode(bytes + at, size - at, &character);
        /* GitHub Actions obeys "##[command]" anywhere in a line. */
        bool opens_command = character == '[' && at >= 2 && memcmp(bytes + at - 2, "##", 2) == 0;
        bool is_safe = length > 0 && !is_unsafe(character) && !opens_command;
        if (is_safe || (bytes[at] != '\0' && strchr(kept, bytes[at]) != NULL)) {
            text_add_bytes(&text, bytes + at, length);
            at += length;
        } else if (character == '\t') {
            text_add(&text, "    ");
            at++;
        } else {
            text_add(&text, "\\x%02x", (uint8_t)bytes[at]);
            at++;
        }
    }
    return text_string(&text);
}

char *printable(const char *bytes, size_t size) {
    return escape_unsafe(bytes, size, "");
}

char *printable_line(const char *text) {
    return printable(text, strlen(text));
}

char *printable_lines(const char *text) {
    return escape_unsafe(text, strlen(text), "\n");
}

char *printable_output(const char *bytes, size_t size) {
    return escape_unsafe(bytes, size, "\n\t");
}

static char *c_literal(const uint8_t *bytes, size_t size, char quote) {
    Text text = {0};
    text_add(&text, "%c", quote);
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = bytes[i];
        if (byte == '\n') {
            text_add(&text, "\\n");
        } else if (byte == '\t') {
            text_add(&text, "\\t");
        } else if (byte == '\0') {
            text_add(&text, "\\0");
        } else if (byte < ' ' || byte > '~') {
            text_add(&text, "\\x%02x", byte);
        } else if (byte == (uint8_t)quote || byte == '\\') {
            text_add(&text, "\\%c", byte);
        } else {
            text_add_bytes(&text, &byte, 1);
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

const char *shell_word(const char *text) {
    static const char PLAIN[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,@%=";
    if (*text && text[strspn(text, PLAIN)] == '\0') {
        return text;
    }
    /* The quotes $'...' of bash and zsh can spell any byte. */
    bool has_escapes = !equal(printable_line(text), text);
    Text word = {0};
    for (const char *at = text; *at; at++) {
        if (has_escapes && (*at == '\t' || *at == '\n')) {
            text_add(&word, *at == '\t' ? "\\t" : "\\n");
        } else if (has_escapes && *at != ' ' && strchr(PLAIN, *at) == NULL) {
            text_add(&word, "\\%03o", (unsigned char)*at);
        } else if (*at == '\'') {
            text_add(&word, "'\\''");
        } else {
            text_add_bytes(&word, at, 1);
        }
    }
    return format("%s'%s'", has_escapes ? "$" : "", text_string(&word));
}
