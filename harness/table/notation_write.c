/* Writes a value by walking its type. Padding, and what lies past a NUL or an `up to`, is left
 * out. */
#include "table/internal.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A spreadsheet saves a number with many more digits than this as 1.23457E+11. */
enum { MOST_PLAIN_DIGITS = 10, NUMBER_ROOM = 40 };

static void add(Text *text, const char *piece) {
    text_add_bytes(text, piece, strlen(piece));
}

static bool is_octal_digit(char character) {
    return character >= '0' && character <= '7';
}

static bool is_plain(char byte) {
    return byte >= ' ' && byte <= '~' && byte != '`' && byte != '\\';
}

void notation_write_quoted(Text *text, const char *bytes, size_t size) {
    add(text, "`");
    size_t written = 0; /* plain bytes are added a run at a time, which is much quicker */
    for (size_t i = 0; i < size; i++) {
        char byte = bytes[i];
        if (is_plain(byte)) {
            continue;
        }
        text_add_bytes(text, bytes + written, i - written);
        written = i + 1;
        if (byte == '`' || byte == '\\') {
            add(text, "\\");
            text_add_bytes(text, &byte, 1);
        } else if (byte == '\n') {
            add(text, "\\n");
        } else if (byte == '\t') {
            add(text, "\\t");
        } else if (byte == '\0' && (i + 1 == size || !is_octal_digit(bytes[i + 1]))) {
            add(text, "\\0");
        } else {
            text_add(text, "\\x%02x", (uint8_t)byte);
        }
    }
    text_add_bytes(text, bytes + written, size - written);
    add(text, "`");
}

static void write_number(Text *text, const TypeSpec *type, int64_t number) {
    uint64_t magnitude = (uint64_t)number;
    if (number < 0 && (type->is_signed || type->kind == TYPE_SIGN)) {
        add(text, "-");
        magnitude = -magnitude;
    }
    char digits[NUMBER_ROOM];
    size_t count = (size_t)snprintf(digits, sizeof digits, "%" PRIu64, magnitude);
    if (count <= MOST_PLAIN_DIGITS) {
        add(text, digits);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && (count - i) % 3 == 0) {
            add(text, "_");
        }
        text_add_bytes(text, &digits[i], 1);
    }
}

static void write_character(Text *text, char character) {
    if (character == ' ') {
        add(text, "space");
    } else if (character > 0 && isalnum(character)) {
        text_add_bytes(text, &character, 1);
    } else {
        notation_write_quoted(text, &character, 1);
    }
}

/* A spreadsheet translates TRUE and FALSE, and takes MAR1 for a date. */
static void write_enumerator(Text *text, const char *name) {
    bool is_truth = strcasecmp(name, "true") == 0 || strcasecmp(name, "false") == 0;
    if (is_truth || strpbrk(name, "0123456789$") != NULL) {
        notation_write_quoted(text, name, strlen(name));
    } else {
        add(text, name);
    }
}

static void write_integer(Text *text, const TypeSpec *type, int64_t number) {
    if (type->kind == TYPE_CHARACTER) {
        write_character(text, (char)number);
        return;
    }
    if (type->kind == TYPE_TRUTH && (number == 0 || number == 1)) {
        add(text, number == 1 ? "y" : "n");
        return;
    }
    for (size_t i = 0; type->kind == TYPE_ENUM && i < type->count; i++) {
        if (integer_as(type, type->enumerators[i].value) == number) {
            write_enumerator(text, type->enumerators[i].name);
            return;
        }
    }
    write_number(text, type, number);
}

/* With the fewest digits that read back as the same number. The ~ makes a spreadsheet keep them. */
static void write_real(Text *text, const TypeSpec *type, double real) {
    char digits[NUMBER_ROOM];
    bool is_float = type->size == sizeof(float);
    for (int precision = is_float ? 6 : 15;; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, real);
        double read_back = is_float ? strtof(digits, NULL) : strtod(digits, NULL);
        if (read_back == real || isnan(real)) {
            break;
        }
    }
    add(text, "~");
    add(text, digits);
}

static void write_object(Text *text, const TypeSpec *type, const char *bytes, size_t size);

static void write_elements(Text *text, const TypeSpec *element, const char *bytes, size_t size) {
    if (is_made_of_characters(element)) {
        notation_write_quoted(text, bytes, size);
        return;
    }
    add(text, "{");
    for (size_t at = 0; at < size; at += element->size) {
        if (at > 0) {
            add(text, " ");
        }
        write_object(text, element, bytes + at, element->size);
    }
    add(text, "}");
}

static void write_struct(Text *text, const TypeSpec *type, const char *bytes) {
    bool has_braces = !is_wrapped_array(type);
    if (has_braces) {
        add(text, "{");
    }
    for (size_t i = 0; i < type->count; i++) {
        const Member *member = &type->members[i];
        if (i > 0) {
            add(text, " ");
        }
        write_object(text, member->type, bytes + member->offset, member_size_in_use(member, bytes));
    }
    if (has_braces) {
        add(text, "}");
    }
}

/* Writes an object in memory, of which `size` bytes are in use. */
static void write_object(Text *text, const TypeSpec *type, const char *bytes, size_t size) {
    switch (type->kind) {
    case TYPE_REAL: write_real(text, type, real_at(type, bytes)); break;
    case TYPE_STRUCT: write_struct(text, type, bytes); break;
    case TYPE_ARRAY: write_elements(text, type->element, bytes, size); break;
    case TYPE_STRING: notation_write_quoted(text, bytes, strnlen(bytes, size)); break;
    case TYPE_BYTES: notation_write_quoted(text, bytes, size); break;
    default: write_integer(text, type, integer_at(type, bytes));
    }
}

static void write_texts(Text *text, Value texts) {
    add(text, "{");
    Value one;
    for (const char *gap = ""; texts_next(&texts, &one); gap = " ") {
        add(text, gap);
        if (one.bytes != NULL) {
            notation_write_quoted(text, one.bytes, one.size);
        } else {
            add(text, "NULL");
        }
    }
    add(text, "}");
}

void notation_write(Text *text, const ValueSpec *spec, Value value, bool is_answer) {
    if (value.bytes == NULL) {
        add(text, "NULL");
    } else if (spec->shape == SHAPE_TEXTS) {
        write_texts(text, value);
    } else if (is_integer_value(spec)) {
        int64_t number;
        memcpy(&number, value.bytes, sizeof number);
        write_integer(text, spec->type, integer_as(spec->type, number));
    } else if (is_terminated(spec, is_answer)) {
        notation_write_quoted(text, value.bytes, strnlen(value.bytes, value.size));
    } else if (spec->passing == BY_VALUE || spec->shape == SHAPE_ONE) {
        write_object(text, spec->type, value.bytes, value.size);
    } else {
        write_elements(text, spec->type, value.bytes, value.size);
    }
}

void notation_write_argument(Text *text, const ValueSpec *parameter, Value value) {
    if (parameter->passing == POINTER_OUT && value.bytes != NULL) {
        add(text, "out");
    } else {
        notation_write(text, parameter, value, false);
    }
}
