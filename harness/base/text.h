/* Failing, memory and text: the part of base/ that a lab's checks.c may include. It shares its
 * names with the instructor's own code, so all else is in base/base.h. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

typedef enum {
    EXIT_FULL_MARKS = 0,
    EXIT_POINTS_LOST = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_GRADER_FAULT = 3,
} ExitStatus;

/* Ends the program because the command line or the submission cannot be used. */
_Noreturn void refuse(const char *format, ...) PRINTF_LIKE(1);

/* Ends the program because the grader itself cannot go on. This is never a student's zero. */
_Noreturn void fault(const char *format, ...) PRINTF_LIKE(1);

/* Ends the program because an allocation failed. */
_Noreturn void out_of_memory(void);

/* Zeroed memory that never fails and is never freed by its user: it lasts until the program ends,
 * or until memory_release. Every string and array that the harness returns comes from here. */
void *allocate(size_t size);
void *reallocate(void *block, size_t size); /* what is added is not zeroed */

/* memory_release frees all that was first allocated since the mark. An older block stays, even if
 * it has been reallocated since. This is for loops that run a long time. */
typedef struct Block MemoryMark;
MemoryMark *memory_mark(void);
void memory_release(MemoryMark *mark);

/* The one kind of list. It starts as {0}, and only LIST_ADD may make it longer. */
// clang-format off
#define LIST(Item) struct { __typeof__(Item) *items; size_t count; }
// clang-format on

/* Appends to an array that starts as NULL with a count of 0. */
#define APPEND(items, count, ...)                                                                  \
    ((items) = make_room((items), (count), sizeof(__typeof__(*(items)))),                          \
     (items)[(count)] = (__VA_ARGS__), (void)(count)++)
void *make_room(void *items, size_t count, size_t item_size);

/* Adds bytes to an FNV-1a hash, which begins as HASH_START. It detects accidental changes, but
 * someone who wants a collision can make one. */
#define HASH_START UINT64_C(0xcbf29ce484222325)
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);

/* How many cores this process may use. */
size_t core_count(void);

/* Seconds on a clock that never jumps. */
double seconds_now(void);

/* A growing string, which starts as {0}. It may hold NUL bytes, and always ends in one more. */
typedef struct {
    char *bytes;
    size_t size; /* without the final NUL */
    size_t capacity;
} Text;

void text_add(Text *text, const char *format, ...) PRINTF_LIKE(2);
void text_add_bytes(Text *text, const void *bytes, size_t size);
char *text_string(Text *text); /* never NULL */

/* Adds a paragraph and a newline, broken at spaces so that it fits an indented 80-column line. */
void text_add_paragraph(Text *text, const char *format, ...) PRINTF_LIKE(2);

/* Adds each line of `lines` behind `prefix`. */
void text_add_indented(Text *text, const char *prefix, const char *lines);

typedef LIST(const char *) Strings;

void strings_add(Strings *strings, const char *item);
void strings_add_all(Strings *strings, Strings more);
bool strings_contain(const Strings *strings, const char *item);
Strings strings_split(const char *text, const char *separators);     /* drops empty pieces */
char *strings_in_words(const Strings *strings);                      /* "a, b and c" */
char *strings_joined(const Strings *strings, const char *separator); /* "" for none */

char *format(const char *format, ...) PRINTF_LIKE(1);
char *copy_of(const char *bytes, size_t size);
char *lower_case(const char *text); /* of ASCII letters */
char *with_commas(size_t number);   /* 5478 is "5,478" */
char *points_text(double points);   /* to two decimals at most */
bool equal(const char *a, const char *b);
bool starts_with(const char *text, const char *start);
bool ends_with(const char *text, const char *end);

/* Reads a whole decimal number from `low` to `high`. Nothing may follow it but the ".0" or ".00"
 * that a spreadsheet adds. */
bool parse_number(const char *text, long low, long high, long *number);

/* The candidate that `name` is most likely a mistyping of, or NULL if none is close. */
const char *nearest_name(const char *name, const Strings *candidates);

/* Decodes one character of UTF-8. Returns its length, or 0 if the bytes are not valid, in which
 * case `character` is the first byte. `size` must not be 0. */
size_t utf8_decode(const char *bytes, size_t size, uint32_t *character);

/* One line of valid UTF-8 that no terminal, XML reader or CI log takes for an instruction.
 * All else is shown as \xNN. printable_lines keeps the newlines, and printable_output the tabs too.
 */
char *printable(const char *bytes, size_t size);
char *printable_line(const char *text);
char *printable_lines(const char *text);
char *printable_output(const char *bytes, size_t size);

/* The bytes as a C string literal in ASCII, quotes included. */
char *c_string(const void *bytes, size_t size);
char *c_character(char character);

/* Turns each no-break space in decoded text into ordinary ones, in place. */
char *with_plain_spaces(char *text);

/* Cuts blanks and line ends off the end, in place, and returns the first byte that is neither. */
char *trim_blanks(char *text);

#define BYTE_ORDER_MARK "\xef\xbb\xbf" /* in UTF-8 */

/* UTF-8 with \n line ends and no byte order mark, from UTF-8, UTF-16 or Latin-1 with any ends. */
Text decode_text(const char *bytes, size_t size);

/* Its steps, for a caller that writes a file back as it was. They keep the mark and the line ends.
 */
#define UTF8_OR_LATIN1 "autodetect_utf8"
const char *encoding_of(const char *bytes, size_t size); /* UTF-16 only if it has the mark */
Text from_encoding(const char *encoding, const char *bytes, size_t size);
Text to_encoding(const char *encoding, Text text);
