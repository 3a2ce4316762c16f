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

/* The one kind of list. It starts as {0}, and only LIST_ADD may make it longer. */
// clang-format off
#define LIST(Item) struct { __typeof__(Item) *items; size_t count; }
// clang-format on

/* The item may be a compound literal with commas in it. */
#define LIST_ADD(list, ...) APPEND((list).items, (list).count, __VA_ARGS__)

/* The same for an array and its count. A lab's checks.c may use it too. */
#define APPEND(items, count, ...)                                                                  \
    ((items) = make_room((items), (count), sizeof(__typeof__(*(items)))),                          \
     (items)[(count)] = (__VA_ARGS__), (void)(count)++)
void *make_room(void *items, size_t count, size_t item_size);

/* FOR_EACH (const char *name, names) { ... } gives each item, or a pointer to it if it is a struct.
 * The body may append to the list. The inner loop runs once, and only `break` leaves `in_body_`
 * set.
 */
// NOLINTBEGIN(bugprone-macro-parentheses): `variable` is a declaration
#define FOR_EACH(variable, list)                                                                   \
    for (size_t each_ = 0, in_body_ = 0; !in_body_ && each_ < (&(list))->count; each_++)           \
        for (variable = (in_body_ = 1, ITEM_OR_ADDRESS((list).items[each_])); in_body_;            \
             in_body_ = 0)
// NOLINTEND(bugprone-macro-parentheses)
#define ITEM_OR_ADDRESS(item)                                                                      \
    __builtin_choose_expr(__builtin_classify_type(item) == STRUCT_TYPE_CLASS, &(item), (item))
enum { STRUCT_TYPE_CLASS = 12 };

/* Adds bytes to an FNV-1a hash, which begins as HASH_START. It detects accidental changes, but
 * someone who wants a collision can make one. */
#define HASH_START UINT64_C(0xcbf29ce484222325)
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);

/* How many cores this process may use. */
size_t core_count(void);

/* Seconds on a clock that never jumps. */
double seconds_now(void);
