/* The values that calls take and give, and when two answers are the same. */
#pragma once

#include "lab/spec.h"

/* A value as C holds it, with zeros in any padding that the tables or the recorder made.
 *
 * - An integer of any kind that is passed or returned by value is an int64_t. A truth is 0 or 1,
 *   and a sign is -1, 0 or 1.
 * - For a pointer it is what the pointer points to, and `bytes` is NULL for a NULL pointer.
 * - A string argument ends with its NUL. An `out` argument is empty. See buffer_size.
 * - An expected answer is only the part that is compared, which may be empty. */
typedef struct {
    const void *bytes;
    size_t size;
} Value;

/* The Value of a result that points into an argument: the place is then the answer, and not what
 * lies there. */
#define PLACE_MARK "\0&place"
typedef struct {
    char mark[sizeof PLACE_MARK];
    uint32_t parameter;
    uint32_t offset; /* in bytes */
    char text[];     /* as C writes it: "&group[2].name[0]" */
} ArgumentPlace;

/* NULL if the value is no place. */
const ArgumentPlace *as_place(Value value);

/* The byte that fills a buffer where no argument does, so that what a function leaves out shows. */
enum { JUNK_BYTE = 0xa5 };

/* Reads an integer of that type from memory, which need not be aligned. */
int64_t integer_at(const TypeSpec *type, const void *bytes);

/* The number as a Value holds it: cut to the type's size, or reduced to a truth or a sign. */
int64_t integer_as(const TypeSpec *type, int64_t number);

double real_at(const TypeSpec *type, const void *bytes);

/* How many bytes of that member of a struct are in use. */
size_t member_size_in_use(const Member *member, const void *whole_struct);

/* The bytes that `spec` points to in a call with these arguments, or 0 for a string with no length.
 * A negative length counts as 0. */
size_t declared_buffer_size(const CallSpec *call, const ValueSpec *spec, const Value *arguments);

/* The size of the block that the function gets for that parameter. Junk follows the argument. */
size_t buffer_size(const CallSpec *call, size_t parameter, const Value *arguments);

/* The part of a pointer's content that is an answer, in a call that returned `result`. */
Value compared_part(const ValueSpec *spec, Value content, int64_t result);

/* Whether `actual`, which may be a whole buffer, is the expected answer. */
bool answer_matches(const CallSpec *call, const ValueSpec *spec, Value expected, Value actual);

/* The offset of the first element that differs, or expected.size if none does. */
size_t first_difference(const CallSpec *call, const ValueSpec *spec, Value expected, Value actual);

/* The innermost element or member at which two values of a type differ. */
typedef struct {
    const char *path; /* as C writes it after the value's name: "[2].marks[0]" */
    const TypeSpec *type;
    const void *expected;
    const void *actual;
} Difference;

/* The values must differ. A string counts as one element. */
Difference find_difference(const CallSpec *call, const TypeSpec *type, const void *expected,
                           const void *actual);

/* Whether the bytes are the same, or both pointers NULL. */
bool values_are_identical(Value a, Value b);

/* A copy that is aligned for any type, with junk up to `size` bytes and then a NUL. NULL for NULL.
 */
void *value_copy(Value value, size_t size);
