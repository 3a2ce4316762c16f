/* How format 2 writes one value. docs/formats.md lists the forms.
 *
 * A value's type says how to read it, so 2 can be a number or a character. The forms are those that
 * a spreadsheet saves as it found them. */
#pragma once

#include "lab/lab.h"

/* Appends a parameter's value, or an answer. */
void notation_write(Text *text, const ValueSpec *spec, Value value, bool is_answer);

/* Appends an argument: its value, or `out` for a buffer that the function fills. */
void notation_write_argument(Text *text, const ValueSpec *parameter, Value value);

/* Appends the bytes in backticks, with C's escapes. */
void notation_write_quoted(Text *text, const char *bytes, size_t size);

/* Reads the values of a cell, one after another. */
typedef struct {
    const char *at;     /* the rest of the cell */
    bool is_alone;      /* the cell holds one value, so a bare string or a decimal comma is plain */
    const char *wanted; /* after a failure: what should have come, such as "y or n" */
    char *bytes;        /* holds the last value. scanner_start allocates it once */
    Text list_sizes;    /* a stack of size_t, for the structs that are being read */
} Scanner;

/* `scanner` is {0}, or was used for another cell. */
void scanner_start(Scanner *scanner, const char *cell, bool is_alone);

/* Reads a value, which is valid until the next one is read. A string gets its NUL. */
bool scan_value(Scanner *scanner, const ValueSpec *spec, bool is_answer, Value *value);

/* Reads text in quotes. */
bool scan_quoted(Scanner *scanner, Value *value);

/* Each moves past its word, in any letter case, if that comes next. scan_name takes `name=`. */
bool scan_keyword(Scanner *scanner, const char *keyword);
bool scan_name(Scanner *scanner, const char *name);

/* If `$name` comes next, moves past it and returns it, with the dollar sign. Otherwise NULL. */
const char *scan_reference(Scanner *scanner);

bool scanner_is_at_end(Scanner *scanner);

/* Whether the value is a string that the notation writes without its NUL. */
static inline bool is_terminated(const ValueSpec *spec, bool is_answer) {
    return spec->shape == SHAPE_STRING && !(is_answer && spec->is_up_to_return);
}

/* Whether the type is a character, or an array of them in any number of dimensions. */
static inline bool is_made_of_characters(const TypeSpec *type) {
    while (type->kind == TYPE_ARRAY) {
        type = type->element;
    }
    return type->kind == TYPE_CHARACTER;
}

/* Whether the type is a struct that holds only such an array, and so is written as that array. */
static inline bool is_wrapped_array(const TypeSpec *type) {
    return type->kind == TYPE_STRUCT && type->count == 1 &&
           type->members[0].type->kind == TYPE_ARRAY &&
           is_made_of_characters(type->members[0].type);
}
