/* What every part of the harness needs: exit statuses, failing, and allocation. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define VERSION "1.2.0"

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

/* Returns `items` with room for one more than `count`. Only for arrays grown this way. */
void *make_room(void *items, size_t count, size_t item_size);

/* Appends to an array that starts as NULL with a count of 0. It is an expression, and the item may
 * be a compound literal with commas in it. */
#define APPEND(items, count, ...)                                                                  \
    ((items) = make_room((items), (count), sizeof(__typeof__(*(items)))),                          \
     (items)[(count)] = (__VA_ARGS__), (void)(count)++)

/* Adds bytes to an FNV-1a hash, which begins as HASH_START. It detects accidental changes, but
 * someone who wants a collision can make one. */
#define HASH_START UINT64_C(0xcbf29ce484222325)
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);

/* How many cores this process may use. */
size_t core_count(void);

/* Seconds on a clock that never jumps. */
double seconds_now(void);
