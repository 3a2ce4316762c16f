/* Writes and reads a row of texts. Each is its size, its bytes and a NUL. */
#include "lab/lab.h"

#include <string.h>

static const uint32_t NO_TEXT = UINT32_MAX;

uint8_t *texts_put(uint8_t *end, Value text) {
    uint32_t size = text.bytes != NULL ? (uint32_t)text.size : NO_TEXT;
    memcpy(end, &size, sizeof size);
    if (text.bytes != NULL) {
        memmove(end + sizeof size, text.bytes, text.size);
    }
    end[sizeof size + text.size] = '\0';
    return end + TEXT_OVERHEAD + text.size;
}

void texts_add(Text *texts, Value text) {
    uint8_t *bytes = allocate(TEXT_OVERHEAD + text.size);
    text_add_bytes(texts, bytes, (size_t)(texts_put(bytes, text) - bytes));
}

void files_add(Text *files, const char *name, Value content) {
    texts_add(files, (Value){name, strlen(name)});
    texts_add(files, content);
}

bool texts_next(Value *rest, Value *text) {
    if (rest->size < TEXT_OVERHEAD) {
        return false;
    }
    uint32_t size;
    memcpy(&size, rest->bytes, sizeof size);
    const char *bytes = (const char *)rest->bytes + sizeof size;
    *text = size != NO_TEXT ? (Value){bytes, size} : (Value){NULL, 0};
    if (text->size > rest->size - TEXT_OVERHEAD || bytes[text->size] != '\0') {
        return false;
    }
    *rest = (Value){bytes + text->size + 1, rest->size - TEXT_OVERHEAD - text->size};
    return true;
}

bool files_next(Value *rest, const char **name, Value *content) {
    Value text;
    if (!texts_next(rest, &text) || text.bytes == NULL) {
        return false;
    }
    *name = text.bytes;
    return texts_next(rest, content);
}

bool files_find(Value files, const char *name, Value *content) {
    const char *other;
    while (files_next(&files, &other, content)) {
        if (equal(other, name)) {
            return true;
        }
    }
    *content = (Value){NULL, 0};
    return false;
}
