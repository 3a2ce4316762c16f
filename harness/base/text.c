#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PARAGRAPH_WIDTH = 74, LONGEST_NAME = 64 };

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

/* Not inside ' ', and not before "::", which would start a command in a GitHub Actions log. */
static bool may_break_at(const char *at) {
    return *at == ' ' && at[1] != ' ' && at[1] != ':' && !(at[-1] == '\'' && at[1] == '\'');
}

void text_add_paragraph(Text *text, const char *format, ...) {
    Text words = {0};
    va_list arguments;
    va_start(arguments, format);
    add_formatted(&words, format, arguments);
    va_end(arguments);

    char *line = words.bytes, *last_break = NULL;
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
    while (*lines) {
        int size = (int)strcspn(lines, "\n");
        text_add(text, "%s%.*s\n", size > 0 ? prefix : "", size, lines);
        lines += size + (lines[size] == '\n');
    }
}

void strings_add(Strings *strings, const char *item) {
    strings->items = reallocate(strings->items, (strings->count + 2) * sizeof item);
    strings->items[strings->count++] = item;
    strings->items[strings->count] = NULL;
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

Strings strings_split(const char *text, const char *separators) {
    Strings pieces = {0};
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        size_t size = strcspn(text, separators);
        strings_add(&pieces, copy_of(text, size));
        text += size;
    }
    return pieces;
}

char *strings_in_words(const Strings *strings) {
    Text words = {0};
    for (size_t i = 0; i < strings->count; i++) {
        const char *joint = i + 1 == strings->count ? " and " : ", ";
        text_add(&words, "%s%s", i > 0 ? joint : "", strings->items[i]);
    }
    return text_string(&words);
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

char *with_commas(size_t number) {
    return number < 1000 ? format("%zu", number)
                         : format("%s,%03zu", with_commas(number / 1000), number % 1000);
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

bool parse_number(const char *text, long low, long high, long *number) {
    char *end;
    errno = 0;
    *number = strtol(text, &end, 10);
    bool is_whole =
        *end == '\0' || equal(end, ".0") || equal(end, ".00"); /* .000 may be thousands */
    return end != text && is_whole && errno == 0 && *number >= low && *number <= high;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Levenshtein distance, blind to letter case. */
static size_t edit_distance(const char *a, const char *b) {
    size_t row[LONGEST_NAME + 1], size = strnlen(b, LONGEST_NAME);
    for (size_t j = 0; j <= size; j++) {
        row[j] = j;
    }
    for (size_t i = 0; a[i]; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= size; j++) {
            bool differs = tolower((unsigned char)a[i]) != tolower((unsigned char)b[j - 1]);
            size_t best = smaller(smaller(row[j], row[j - 1]) + 1, diagonal + differs);
            diagonal = row[j];
            row[j] = best;
        }
    }
    return row[size];
}

/* As to_text_from is of from_text_to. */
static bool is_anagram(const char *a, const char *b) {
    int surplus[256] = {0};
    for (; *a && *b; a++, b++) {
        surplus[(uint8_t)*a]++;
        surplus[(uint8_t)*b]--;
    }
    return *a == *b && memcmp(surplus, (int[256]){0}, sizeof surplus) == 0;
}

const char *nearest_name(const char *name, const Strings *candidates) {
    const char *nearest = NULL;
    size_t best = strlen(name) < 5 ? 2 : 3 + strlen(name) / 9;
    for (size_t i = 0; i < candidates->count; i++) {
        size_t distance = edit_distance(name, candidates->items[i]);
        distance = is_anagram(name, candidates->items[i]) ? smaller(distance, 1) : distance;
        if (distance < best) {
            best = distance;
            nearest = candidates->items[i];
        }
    }
    return nearest;
}
