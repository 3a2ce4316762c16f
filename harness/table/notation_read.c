/* Reads a value by walking its type, so a cell can nest no deeper than the type does. It takes
 * all that notation_write.c writes, and the other spellings that a person is likely to type. */
#include "table/internal.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { WORD_ROOM = 256 }; /* for a number or a name, and its NUL */

static bool fail(CellScanner *scanner, const char *wanted) {
    scanner->wanted = wanted;
    return false;
}

void scanner_start(CellScanner *scanner, const char *cell, bool is_alone) {
    if (scanner->bytes == NULL) {
        scanner->bytes = allocate(MOST_VALUE_BYTES);
    }
    scanner->at = cell;
    scanner->is_alone = is_alone;
    scanner->list_sizes.size = 0;
}

/* ---- Words and quoted text ---- */

static bool is_separator(char character) {
    return character == ' ' || character == ',' || character == '\t' || character == '\n';
}

static bool is_quote(char character) {
    return character == '`' || character == '"' || character == '\'';
}

static bool ends_a_word(char character) {
    return character == '\0' || is_separator(character) || character == '{' || character == '}';
}

/* Moves to the next character that is no separator, and returns it. */
static char peek(CellScanner *scanner) {
    while (is_separator(*scanner->at)) {
        scanner->at++;
    }
    return *scanner->at;
}

bool scanner_is_at_end(CellScanner *scanner) {
    return peek(scanner) == '\0';
}

static bool scan_mark(CellScanner *scanner, char mark) {
    bool is_next = peek(scanner) == mark;
    scanner->at += is_next;
    return is_next;
}

static size_t word_size(CellScanner *scanner) {
    peek(scanner);
    size_t size = 0;
    while (!ends_a_word(scanner->at[size])) {
        size++;
    }
    return size;
}

/* Copies the next word. One that is too long to mean anything is left, and copied as "". */
static void scan_word(CellScanner *scanner, char word[WORD_ROOM]) {
    size_t size = word_size(scanner);
    if (size >= WORD_ROOM) {
        size = 0;
    }
    memcpy(word, scanner->at, size);
    word[size] = '\0';
    scanner->at += size;
}

/* The end of `word` if it comes next, in any letter case. Otherwise NULL. */
static const char *after_word(CellScanner *scanner, const char *word) {
    char first = peek(scanner);
    if (is_quote(first) || (first >= '0' && first <= '9')) { /* most cells, and no word */
        return NULL;
    }
    size_t size = strlen(word);
    return strncasecmp(scanner->at, word, size) == 0 ? scanner->at + size : NULL;
}

bool scan_keyword(CellScanner *scanner, const char *keyword) {
    const char *end = after_word(scanner, keyword);
    if (end == NULL || !ends_a_word(*end)) {
        return false;
    }
    scanner->at = end;
    return true;
}

bool scan_name(CellScanner *scanner, const char *name) {
    const char *end = after_word(scanner, name);
    if (end == NULL) {
        return false;
    }
    end += strspn(end, " ");
    if (*end != '=') {
        return false;
    }
    scanner->at = end + 1;
    return true;
}

const char *scan_reference(CellScanner *scanner) {
    if (peek(scanner) != '$') {
        return NULL;
    }
    size_t size = word_size(scanner);
    scanner->at += size;
    return copy_of(scanner->at - size, size);
}

/* Reads up to `most` digits in that base. Returns -1 if there is none. */
static int scan_digits(CellScanner *scanner, int base, size_t most) {
    const char *digits = base == 8 ? "01234567" : "0123456789abcdefABCDEF";
    char copy[4] = {0};
    size_t count = 0;
    while (count < most && *scanner->at != '\0' && strchr(digits, *scanner->at) != NULL) {
        copy[count] = *scanner->at;
        count++;
        scanner->at++;
    }
    return count == 0 ? -1 : (int)strtol(copy, NULL, base);
}

/* Reads what follows a backslash. Unlike in C, \x takes two digits at most. */
static bool scan_escape(CellScanner *scanner, char *byte) {
    static const char LETTERS[] = "ntrabfv\\`'\"?";
    static const char MEANINGS[] = "\n\t\r\a\b\f\v\\`'\"?";
    const char *letter = strchr(LETTERS, *scanner->at);
    int code;
    if (letter != NULL && *letter != '\0') {
        code = (unsigned char)MEANINGS[letter - LETTERS];
        scanner->at++;
    } else if (*scanner->at == 'x') {
        scanner->at++;
        code = scan_digits(scanner, 16, 2);
    } else {
        code = scan_digits(scanner, 8, 3);
    }
    if (code < 0 || code > UINT8_MAX) {
        return fail(scanner, "an escape such as \\n, \\x1b or \\\\ after the backslash");
    }
    *byte = (char)code;
    return true;
}

/* Reads characters and escapes, up to the cell's end or the first of `stops` that is not escaped.
 * `stops` has the backslash too. */
static bool scan_characters(CellScanner *scanner, const char *stops, char *bytes, size_t room,
                            size_t *size) {
    size_t count = 0;
    for (;;) {
        size_t plain = strcspn(scanner->at, stops);
        bool has_escape = scanner->at[plain] == '\\';
        if (count + plain + has_escape > room) {
            return fail(scanner, format("at most %s characters", with_commas(room)));
        }
        memcpy(bytes + count, scanner->at, plain);
        count += plain;
        scanner->at += plain;
        if (!has_escape) {
            *size = count;
            return true;
        }
        scanner->at++;
        if (!scan_escape(scanner, &bytes[count])) {
            return false;
        }
        count++;
    }
}

/* Reads text in quotes, or bare text that starts with a letter: one word, or the rest of a cell
 * that holds one value. A spreadsheet may have changed any other bare text. */
static bool scan_text(CellScanner *scanner, char *bytes, size_t room, size_t *size) {
    char first = peek(scanner);
    if (is_quote(first)) {
        scanner->at++;
        const char stops[] = {first, '\\', '\0'};
        if (!scan_characters(scanner, stops, bytes, room, size)) {
            return false;
        }
        if (*scanner->at != first) {
            return fail(scanner, format("text with a closing %c", first));
        }
        scanner->at++;
        return true;
    }
    if (!isalpha((unsigned char)first) && first != '.' && first >= 0) {
        return fail(scanner, "text in backticks, such as `007`");
    }
    return scan_characters(scanner, scanner->is_alone ? "\\" : "\\ ,\t\n{}", bytes, room, size);
}

bool scan_quoted(CellScanner *scanner, Value *value) {
    value->bytes = scanner->bytes;
    return is_quote(peek(scanner)) &&
           scan_text(scanner, scanner->bytes, MOST_VALUE_BYTES, &value->size);
}

/* ---- Integers and reals ---- */

static uint64_t highest_of(const TypeSpec *type) {
    return UINT64_MAX >> (64 - 8 * type->size + type->is_signed);
}

static void remove_underscores(char *word) {
    char *kept = word;
    for (const char *at = word; *at != '\0'; at++) {
        if (*at != '_') {
            *kept = *at;
            kept++;
        }
    }
    *kept = '\0';
}

/* Reads a decimal or hexadecimal number that the type can hold. It changes `word`. */
static bool read_number(char *word, const TypeSpec *type, int64_t *number) {
    char *digits = word + (*word == '~');
    bool is_negative = *digits == '-';
    digits += is_negative || *digits == '+';
    if (!isdigit((unsigned char)*digits)) {
        return false;
    }
    remove_underscores(digits);
    bool is_hexadecimal = digits[0] == '0' && (digits[1] == 'x' || digits[1] == 'X');
    char *end;
    errno = 0;
    uint64_t magnitude = strtoull(digits, &end, is_hexadecimal ? 16 : 10);
    bool is_whole = *end == '\0' || equal(end, ".0") || equal(end, ".00"); /* a spreadsheet's */
    uint64_t most = highest_of(type);
    if (is_negative) {
        most = type->is_signed ? most + 1 : 0;
    }
    *number = (int64_t)(is_negative ? -magnitude : magnitude);
    return is_whole && errno == 0 && magnitude <= most;
}

static bool scan_character(CellScanner *scanner, const TypeSpec *type, int64_t *number) {
    char character = peek(scanner);
    size_t size = 0;
    if (scan_keyword(scanner, "space")) {
        character = ' ';
        size = 1;
    } else if (is_quote(character)) {
        scan_text(scanner, &character, 1, &size);
    } else if (character == '\\') {
        scanner->at++;
        size = scan_escape(scanner, &character) && ends_a_word(*scanner->at);
    } else {
        size = word_size(scanner);
        scanner->at += size;
    }
    *number = integer_as(type, character);
    if (size != 1) {
        return fail(scanner, "one character, such as x, `+`, `\\n` or the word space");
    }
    return true;
}

/* Letter case matters only between two names that differ in nothing else. */
static const Enumerator *find_enumerator(const TypeSpec *type, const char *name) {
    const Enumerator *found = NULL;
    for (size_t i = 0; i < type->count; i++) {
        const Enumerator *enumerator = &type->enumerators[i];
        if (strcasecmp(enumerator->name, name) == 0 &&
            (found == NULL || equal(enumerator->name, name))) {
            found = enumerator;
        }
    }
    return found;
}

static bool scan_enumerator(CellScanner *scanner, const TypeSpec *type, int64_t *number) {
    char word[WORD_ROOM] = {0};
    size_t size;
    if (!is_quote(peek(scanner))) {
        scan_word(scanner, word);
    } else if (!scan_text(scanner, word, WORD_ROOM - 1, &size)) {
        return false;
    }
    const Enumerator *enumerator = find_enumerator(type, word);
    if (enumerator != NULL) {
        *number = integer_as(type, enumerator->value);
        return true;
    }
    if (read_number(word, type, number)) {
        return true;
    }
    Strings names = {0};
    for (size_t i = 0; i < type->count; i++) {
        strings_add(&names, type->enumerators[i].name);
    }
    return fail(scanner, format("one of %s", strings_in_words(&names)));
}

static bool scan_integer(CellScanner *scanner, const TypeSpec *type, int64_t *number) {
    if (type->kind == TYPE_CHARACTER) {
        return scan_character(scanner, type, number);
    }
    if (type->kind == TYPE_ENUM) {
        return scan_enumerator(scanner, type, number);
    }
    char word[WORD_ROOM];
    scan_word(scanner, word);
    bool truth;
    if (type->kind == TYPE_TRUTH && read_yes_or_no(word, &truth)) {
        *number = truth;
        return true;
    }
    if (read_number(word, type, number)) {
        return true;
    }
    if (type->kind == TYPE_TRUTH) {
        return fail(scanner, "y or n");
    }
    uint64_t highest = highest_of(type);
    const char *lowest = type->is_signed ? format("-%" PRIu64, highest + 1) : "0";
    return fail(scanner, format("a whole number from %s to %" PRIu64, lowest, highest));
}

/* Joins the digits after a decimal comma to `word`, unless that comma may mean thousands. */
static void scan_decimal_comma(CellScanner *scanner, char word[WORD_ROOM]) {
    const char *whole = word + strspn(word, "~+-");
    size_t size = strlen(word);
    size_t rest = strlen(scanner->at);
    bool may_be_thousands = strspn(scanner->at + 1, "0123456789") == 3 && !equal(whole, "0");
    if (!may_be_thousands && size + rest < WORD_ROOM) {
        memcpy(word + size, scanner->at, rest + 1);
        word[size] = '.';
        scanner->at += rest;
    }
}

static bool scan_real(CellScanner *scanner, const TypeSpec *type, char *bytes) {
    char word[WORD_ROOM];
    scan_word(scanner, word);
    if (scanner->is_alone && *scanner->at == ',') {
        scan_decimal_comma(scanner, word);
    }
    const char *digits = word + (*word == '~');
    char *end;
    errno = 0;
    if (type->size == sizeof(float)) {
        float single = strtof(digits, &end);
        memcpy(bytes, &single, sizeof single);
    } else {
        double real = strtod(digits, &end);
        memcpy(bytes, &real, sizeof real);
    }
    bool overflows = errno == ERANGE && isinf(real_at(type, bytes));
    if (end == digits || *end != '\0' || overflows) {
        return fail(scanner, "a number, such as ~0.5");
    }
    return true;
}

/* ---- Arrays and structs ---- */

static bool scan_object(CellScanner *scanner, const TypeSpec *type, char *bytes,
                        size_t *size_in_use);

/* Reads an object that is in use whole. */
static bool scan_whole(CellScanner *scanner, const TypeSpec *type, char *bytes) {
    size_t size;
    if (!scan_object(scanner, type, bytes, &size)) {
        return false;
    }
    if (size == type->size) {
        return true;
    }
    if (type->kind == TYPE_BYTES || is_made_of_characters(type)) {
        return fail(scanner,
                    format("%s characters, not %s", with_commas(type->size), with_commas(size)));
    }
    return fail(scanner,
                format("%s elements, not %s", with_commas(type->size / type->element->size),
                       with_commas(size / type->element->size)));
}

/* Reads any number of elements that fit in `room` bytes, and sets *size to theirs. */
static bool scan_elements(CellScanner *scanner, const TypeSpec *element, char *bytes, size_t room,
                          size_t *size) {
    if (!scan_mark(scanner, '{')) {
        if (!is_made_of_characters(element)) {
            return fail(scanner, "a list in braces, such as {3 1 2}");
        }
        if (!scan_text(scanner, bytes, room, size)) {
            return false;
        }
        if (*size % element->size != 0) {
            return fail(scanner, format("whole rows of %zu characters", element->size));
        }
        return true;
    }
    scanner->is_alone = false;
    for (*size = 0; !scan_mark(scanner, '}'); *size += element->size) {
        if (scanner_is_at_end(scanner)) {
            return fail(scanner, "a closing }");
        }
        if (*size + element->size > room) {
            return fail(scanner, format("at most %s elements", with_commas(room / element->size)));
        }
        memset(bytes + *size, 0, element->size);
        if (!scan_whole(scanner, element, bytes + *size)) {
            return false;
        }
    }
    return true;
}

static const char *members_of(const TypeSpec *type) {
    Text names = {0};
    for (size_t i = 0; i < type->count; i++) {
        text_add(&names, "%s%s", i > 0 ? " " : "", type->members[i].name);
    }
    return format("a struct, as {%s}", text_string(&names));
}

/* An array's length may come after it in a struct, so it is checked once the struct is read.
 * The sizes of this struct's arrays are on the stack from `bottom` up. */
static bool check_list_sizes(CellScanner *scanner, const TypeSpec *type, const char *bytes,
                             size_t bottom) {
    size_t at = bottom;
    scanner->list_sizes.size = bottom;
    for (size_t i = 0; i < type->count; i++) {
        const Member *member = &type->members[i];
        if (member->up_to == NULL) {
            continue;
        }
        size_t size;
        memcpy(&size, scanner->list_sizes.bytes + at, sizeof size);
        at += sizeof size;
        if (size != member_size_in_use(member, bytes)) {
            return fail(scanner, format("as many elements in %s as %s says", member->name,
                                        member->up_to->name));
        }
    }
    return true;
}

static bool scan_member(CellScanner *scanner, const Member *member, char *whole_struct) {
    scan_name(scanner, member->name);
    if (member->up_to == NULL) {
        return scan_whole(scanner, member->type, whole_struct + member->offset);
    }
    size_t size = 0;
    bool is_read = scan_object(scanner, member->type, whole_struct + member->offset, &size);
    text_add_bytes(&scanner->list_sizes, &size, sizeof size);
    return is_read;
}

static bool scan_struct(CellScanner *scanner, const TypeSpec *type, char *bytes) {
    if (!scan_mark(scanner, '{')) {
        if (is_wrapped_array(type)) {
            return scan_member(scanner, &type->members[0], bytes);
        }
        return fail(scanner, members_of(type));
    }
    scanner->is_alone = false;
    size_t bottom = scanner->list_sizes.size;
    for (size_t i = 0; i < type->count; i++) {
        if (peek(scanner) == '}') {
            return fail(scanner, members_of(type));
        }
        if (!scan_member(scanner, &type->members[i], bytes)) {
            return false;
        }
    }
    if (!scan_mark(scanner, '}')) {
        return fail(scanner, members_of(type));
    }
    return check_list_sizes(scanner, type, bytes, bottom);
}

/* Reads a string of up to `room` characters, and sets *length to their number. */
static bool scan_string(CellScanner *scanner, char *bytes, size_t room, size_t *length) {
    if (!scan_text(scanner, bytes, room, length)) {
        return false;
    }
    if (memchr(bytes, '\0', *length) != NULL) {
        return fail(scanner, "a string without \\0 in it");
    }
    return true;
}

/* Reads an object into zeroed memory. Only an array, or bytes, can be in use in part. */
static bool scan_object(CellScanner *scanner, const TypeSpec *type, char *bytes,
                        size_t *size_in_use) {
    *size_in_use = type->size;
    size_t length;
    int64_t number = 0;
    switch (type->kind) {
    case TYPE_REAL: return scan_real(scanner, type, bytes);
    case TYPE_STRUCT: return scan_struct(scanner, type, bytes);
    case TYPE_ARRAY: return scan_elements(scanner, type->element, bytes, type->size, size_in_use);
    case TYPE_STRING: return scan_string(scanner, bytes, type->size, &length);
    case TYPE_BYTES: return scan_text(scanner, bytes, type->size, size_in_use);
    default:
        if (!scan_integer(scanner, type, &number)) {
            return false;
        }
        memcpy(bytes, &number, type->size);
        return true;
    }
}

static bool scan_texts(CellScanner *scanner, Value *value) {
    uint8_t *start = (uint8_t *)scanner->bytes;
    uint8_t *end = start;
    bool is_open = scan_mark(scanner, '{');
    while (is_open && !scan_mark(scanner, '}')) {
        size_t room = MOST_VALUE_BYTES - (size_t)(end - start);
        char *bytes = (char *)end + sizeof(uint32_t);
        Value text = {bytes, 0};
        if (room < TEXT_OVERHEAD) {
            return fail(scanner, format("at most %s bytes", with_commas(MOST_VALUE_BYTES)));
        }
        if (scan_keyword(scanner, "NULL")) {
            text.bytes = NULL;
        } else if (!is_quote(peek(scanner))) {
            is_open = false;
        } else if (!scan_text(scanner, bytes, room - TEXT_OVERHEAD, &text.size)) {
            return false;
        }
        end = texts_put(end, text);
    }
    value->size = (size_t)(end - start);
    return is_open || fail(scanner, "texts in braces, such as {`-r` `words.txt`}");
}

bool scan_value(CellScanner *scanner, const ValueSpec *spec, bool is_answer, Value *value) {
    const TypeSpec *type = spec->type;
    char *bytes = scanner->bytes;
    *value = (Value){bytes, type->size};
    if (spec->passing != BY_VALUE && scan_keyword(scanner, "NULL")) {
        *value = (Value){NULL, 0};
        return true;
    }
    if (spec->shape == SHAPE_TEXTS) {
        return scan_texts(scanner, value);
    }
    if (is_integer_value(spec)) {
        int64_t number = 0;
        bool is_read = scan_integer(scanner, type, &number);
        number = integer_as(type, number);
        memcpy(bytes, &number, sizeof number);
        value->size = sizeof number;
        return is_read;
    }
    if (is_terminated(spec, is_answer)) {
        size_t length = 0;
        bool is_read = scan_string(scanner, bytes, MOST_VALUE_BYTES - 1, &length);
        bytes[length] = '\0';
        value->size = length + 1;
        return is_read;
    }
    if (spec->passing != BY_VALUE && spec->shape != SHAPE_ONE) {
        return scan_elements(scanner, type, bytes, MOST_VALUE_BYTES, &value->size);
    }
    if (type->size > MOST_VALUE_BYTES) {
        return fail(scanner, format("a value of at most %s bytes", with_commas(MOST_VALUE_BYTES)));
    }
    memset(bytes, 0, type->size);
    return scan_whole(scanner, type, bytes);
}
