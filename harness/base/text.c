/* Growing strings and lists, and small helpers for strings. The other parts of base/text.h are in
 * printable.c, encoding.c, numbers.c and nearest_name.c. */
#include "base/base.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PARAGRAPH_WIDTH = 74 };

static const char NO_BREAK_SPACE[] = "\xc2\xa0";

/* Makes the text `size` bytes longer, and returns where the new bytes go. */
static char *extend(Text *text, size_t size) {
    if (text->bytes == NULL || text->size + size >= text->capacity) {
        text->capacity = 2 * (text->size + size) + 1;
        text->bytes = reallocate(text->bytes, text->capacity);
    }
    text->size += size;
    text->bytes[text->size] = '\0';
    return text->bytes + text->size - size;
}

static void add_formatted(Text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    vsnprintf(extend(text, size), size + 1, format, again);
    va_end(again);
}

void text_add(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_formatted(text, format, arguments);
    va_end(arguments);
}

void text_add_bytes(Text *text, const void *bytes, size_t size) {
    char *end = extend(text, size);
    if (size > 0) {
        memcpy(end, bytes, size);
    }
}

char *text_string(Text *text) {
    extend(text, 0);
    return text->bytes;
}

/* A line may break at a space, but not inside the character ' '. Nor may it break before a colon:
 * a line that starts with "::" is a command in a GitHub Actions log. */
static bool may_break_at(const char *at) {
    bool is_quoted = at[-1] == '\'' && at[1] == '\'';
    return *at == ' ' && at[1] != ' ' && at[1] != ':' && !is_quoted;
}

void text_add_paragraph(Text *text, const char *format, ...) {
    Text words = {0};
    va_list arguments;
    va_start(arguments, format);
    add_formatted(&words, format, arguments);
    va_end(arguments);

    char *line = words.bytes;
    char *last_break = NULL;
    for (char *at = line; *at; at++) {
        if (at > line && may_break_at(at)) {
            last_break = at;
        }
        if (at - line >= PARAGRAPH_WIDTH && last_break) {
            *last_break = '\n';
            line = last_break + 1;
            last_break = NULL;
        }
    }
    text_add(text, "%s\n", words.bytes);
}

void text_add_indented(Text *text, const char *prefix, const char *lines) {
    while (*lines != '\0') {
        size_t size = strcspn(lines, "\n");
        if (size > 0) {
            text_add(text, "%s%.*s", prefix, (int)size, lines);
        }
        text_add(text, "\n");
        lines += size;
        if (*lines == '\n') {
            lines++;
        }
    }
}

void strings_add(Strings *strings, const char *item) {
    LIST_ADD(*strings, item);
}

void strings_add_all(Strings *strings, Strings more) {
    for (size_t i = 0; i < more.count; i++) {
        strings_add(strings, more.items[i]);
    }
}

bool strings_contain(const Strings *strings, const char *item) {
    for (size_t i = 0; i < strings->count; i++) {
        if (equal(strings->items[i], item)) {
            return true;
        }
    }
    return false;
}

Strings strings_of(const char *item) {
    Strings strings = {0};
    strings_add(&strings, item);
    return strings;
}

void strings_add_once(Strings *strings, const char *item) {
    if (!strings_contain(strings, item)) {
        strings_add(strings, item);
    }
}

static int by_bytes(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void strings_sort(Strings *strings) {
    if (strings->count > 0) {
        qsort(strings->items, strings->count, sizeof *strings->items, by_bytes);
    }
}

Strings strings_split(const char *text, const char *separators) {
    Strings pieces = {0};
    text += strspn(text, separators);
    while (*text != '\0') {
        size_t size = strcspn(text, separators);
        strings_add(&pieces, copy_of(text, size));
        text += size;
        text += strspn(text, separators);
    }
    return pieces;
}

char *strings_in_words(const Strings *strings) {
    Text words = {0};
    for (size_t i = 0; i < strings->count; i++) {
        if (i > 0) {
            text_add(&words, i + 1 == strings->count ? " and " : ", ");
        }
        text_add(&words, "%s", strings->items[i]);
    }
    return text_string(&words);
}

char *strings_joined(const Strings *strings, const char *separator) {
    Text joined = {0};
    for (size_t i = 0; i < strings->count; i++) {
        text_add(&joined, "%s%s", i > 0 ? separator : "", strings->items[i]);
    }
    return text_string(&joined);
}

char *format(const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    add_formatted(&text, format, arguments);
    va_end(arguments);
    return text.bytes;
}

char *copy_of(const char *bytes, size_t size) {
    return memcpy(allocate(size + 1), bytes, size);
}

char *lower_case(const char *text) {
    char *lower = format("%s", text);
    for (char *at = lower; *at; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    return lower;
}

char *with_plain_spaces(char *text) {
    for (char *at = strstr(text, NO_BREAK_SPACE); at != NULL; at = strstr(at, NO_BREAK_SPACE)) {
        memset(at, ' ', strlen(NO_BREAK_SPACE));
    }
    return text;
}

static bool is_blank(char character) {
    return character == ' ' || character == '\t' || character == '\r' || character == '\n';
}

char *trim_blanks(char *text) {
    while (is_blank(*text)) {
        text++;
    }
    size_t size = strlen(text);
    while (size > 0 && is_blank(text[size - 1])) {
        size--;
    }
    text[size] = '\0';
    return text;
}

char *with_commas(size_t number) {
    if (number < 1000) {
        return format("%zu", number);
    }
    return format("%s,%03zu", with_commas(number / 1000), number % 1000);
}

char *points_text(double points) {
    return format("%.12g", round(points * 100) / 100);
}

bool equal(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && equal(text + strlen(text) - strlen(end), end);
}
