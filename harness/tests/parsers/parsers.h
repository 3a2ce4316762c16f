/* Each file in this folder feeds bytes to one parser, and aborts if the result breaks a promise.
 * `make fuzz` finds parse_NAME by its file's name, and seeded tests call it too. */
#pragma once

#include "base/base.h"

#include <stdio.h>
#include <stdlib.h>

typedef void Parser(const uint8_t *bytes, size_t size);
Parser parse_edits, parse_reply, parse_memcheck, parse_source, parse_supplied;

#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition);                        \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

static inline size_t lines_in(const char *text, size_t size) {
    size_t lines = 1;
    for (size_t i = 0; i < size; i++) {
        lines += text[i] == '\n';
    }
    return lines;
}
