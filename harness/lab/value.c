/* Reads, sizes and compares values by walking their types. Padding, and what lies past a NUL or
 * an `up to`, is never compared. */
#include "lab/lab.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a number is kept in its low bytes");

static const double FLOAT_TOLERANCE = 1e-5;
static const double DOUBLE_TOLERANCE = 1e-9;

int64_t integer_as(const TypeSpec *type, int64_t number) {
    if (type->kind == TYPE_TRUTH) {
        return number != 0;
    }
    if (type->kind == TYPE_SIGN) {
        return (number > 0) - (number < 0);
    }
    size_t unused_bits = 64 - 8 * type->size;
    uint64_t at_top = (uint64_t)number << unused_bits;
    if (type->is_signed) {
        return (int64_t)at_top >> unused_bits;
    }
    return (int64_t)(at_top >> unused_bits);
}

int64_t integer_at(const TypeSpec *type, const void *bytes) {
    int64_t number = 0;
    memcpy(&number, bytes, type->size);
    TypeSpec plain = {TYPE_INTEGER, type->size, .is_signed = type->is_signed};
    return integer_as(&plain, number);
}

double real_at(const TypeSpec *type, const void *bytes) {
    if (type->size == sizeof(float)) {
        float single;
        memcpy(&single, bytes, sizeof single);
        return single;
    }
    double real;
    memcpy(&real, bytes, sizeof real);
    return real;
}

/* Up to and with the NUL, or all of it if there is none. */
static size_t string_size(const void *bytes, size_t room) {
    return MIN(strnlen(bytes, room) + 1, room);
}

/* The bytes of `count` elements, but no more than `most`. */
static size_t size_of_elements(const TypeSpec *element, int64_t count, size_t most) {
    if (count <= 0) {
        return 0;
    }
    return MIN((size_t)count, most / element->size) * element->size;
}

size_t member_size_in_use(const Member *member, const void *whole_struct) {
    const char *bytes = whole_struct;
    const TypeSpec *type = member->type;
    if (type->kind == TYPE_STRING) {
        return string_size(bytes + member->offset, type->size);
    }
    if (member->up_to == NULL) {
        return type->size;
    }
    int64_t count = integer_at(member->up_to->type, bytes + member->up_to->offset);
    return size_of_elements(type->element, count, type->size);
}

int64_t factor_value(const Factor *factor, const Value *arguments) {
    if (factor->is_parameter) {
        return *(const int64_t *)arguments[factor->number].bytes;
    }
    return (int64_t)factor->number;
}

/* It stops just past the limit of a value, so it cannot overflow. */
static int64_t product_of_factors(const ValueSpec *spec, const Value *arguments) {
    const int64_t most = MOST_VALUE_BYTES + 1;
    int64_t product = 1;
    for (size_t i = 0; i < spec->factor_count; i++) {
        int64_t factor = factor_value(&spec->factors[i], arguments);
        product *= MAX(0, MIN(factor, most));
        product = MIN(product, most);
    }
    return product;
}

size_t declared_buffer_size(const CallSpec *call, const ValueSpec *spec, const Value *arguments) {
    if (spec->shape == SHAPE_ONE) {
        return spec->type->size;
    }
    if (spec->length_in == NULL) {
        return spec->length * spec->type->size;
    }
    int64_t length = *(const int64_t *)arguments[spec->length_in - call->parameters].bytes;
    if (spec->factor_count > 0) {
        length = product_of_factors(spec, arguments);
    }
    /* One element past the limit, so that whoever checks the limit sees it. */
    return size_of_elements(spec->type, length, MOST_VALUE_BYTES + spec->type->size);
}

size_t buffer_size(const CallSpec *call, size_t parameter, const Value *arguments) {
    size_t declared = declared_buffer_size(call, &call->parameters[parameter], arguments);
    return MAX(declared, arguments[parameter].size);
}

bool is_ignored_after(const ValueSpec *spec, int64_t result) {
    return (spec->condition == WHEN_RETURN_IS_NOT_0 && result == 0) ||
           (spec->condition == WHEN_RETURN_IS_0 && result != 0);
}

Value compared_part(const ValueSpec *spec, Value content, int64_t result) {
    if (content.bytes == NULL || is_ignored_after(spec, result)) {
        content.size = 0;
    } else if (spec->is_up_to_return) {
        content.size = size_of_elements(spec->type, result, content.size);
    } else if (spec->shape == SHAPE_STRING) {
        content.size = string_size(content.bytes, content.size);
    }
    return content;
}

/* ---- Comparing ---- */

double real_margin(const TypeSpec *type, double tolerance, double expected) {
    if (tolerance == 0) {
        tolerance = type->size == sizeof(float) ? FLOAT_TOLERANCE : DOUBLE_TOLERANCE;
    }
    return tolerance * fmax(1, fabs(expected));
}

static bool reals_match(const TypeSpec *type, double tolerance, double expected, double actual) {
    if (!isfinite(expected)) {
        return isnan(expected) ? isnan(actual) : expected == actual;
    }
    return fabs(actual - expected) <= real_margin(type, tolerance, expected);
}

/* The size of the elements at the start that match, of `size` bytes of them. */
static size_t matching_size(const TypeSpec *element, double tolerance, const char *expected,
                            const char *actual, size_t size) {
    size_t at = 0;
    while (at < size && elements_match(element, tolerance, expected + at, actual + at)) {
        at += element->size;
    }
    return at;
}

/* The first member that differs, or NULL. */
static const Member *differing_member(const TypeSpec *type, double tolerance, const char *expected,
                                      const char *actual) {
    for (const Member *member = type->members; member < type->members + type->count; member++) {
        TypeSpec in_use = *member->type;
        in_use.size = member_size_in_use(member, expected);
        if (!elements_match(&in_use, tolerance, expected + member->offset,
                            actual + member->offset)) {
            return member;
        }
    }
    return NULL;
}

bool elements_match(const TypeSpec *type, double tolerance, const char *expected,
                    const char *actual) {
    switch (type->kind) {
    case TYPE_REAL:
        return reals_match(type, tolerance, real_at(type, expected), real_at(type, actual));
    case TYPE_STRUCT: return differing_member(type, tolerance, expected, actual) == NULL;
    case TYPE_ARRAY:
        return matching_size(type->element, tolerance, expected, actual, type->size) == type->size;
    case TYPE_STRING: return memcmp(expected, actual, string_size(expected, type->size)) == 0;
    default: return memcmp(expected, actual, type->size) == 0;
    }
}

size_t first_difference(const CallSpec *call, const ValueSpec *spec, Value expected, Value actual) {
    return matching_size(spec->type, call->tolerance, expected.bytes, actual.bytes,
                         MIN(expected.size, actual.size));
}

static bool status_matches(int64_t expected, int64_t actual) {
    return expected == actual || expected == ANY_STATUS || (expected == ANY_FAILURE && actual != 0);
}

bool answer_matches(const CallSpec *call, const ValueSpec *spec, Value expected, Value actual) {
    if (expected.bytes == NULL || actual.bytes == NULL) {
        return expected.bytes == actual.bytes;
    }
    if (spec == &PRINTED_TEXT) {
        return !output_difference(call, expected, actual).differs;
    }
    if (spec == &INPUT_USED && (expected.size == 0 || actual.size == 0)) {
        return true;
    }
    if (call->is_run && spec == &call->result) {
        return status_matches(integer_at(spec->type, expected.bytes),
                              integer_at(spec->type, actual.bytes));
    }
    if (spec == &CHANGED_FILES || as_place(expected) != NULL || as_place(actual) != NULL) {
        return values_are_identical(expected, actual);
    }
    if (actual.size < expected.size || (actual.size > expected.size && !is_written(spec))) {
        return false;
    }
    if (memcmp(expected.bytes, actual.bytes, expected.size) == 0) {
        return true;
    }
    if (is_integer_value(spec)) {
        return false;
    }
    if (first_difference(call, spec, expected, actual) == expected.size) {
        return true;
    }
    actual.size = expected.size;
    return spec->is_in_any_order &&
           find_unpaired(call, spec->type, expected, actual).missing == NULL;
}

Difference find_difference(const CallSpec *call, const TypeSpec *type, const void *expected,
                           const void *actual) {
    Text path = {0};
    size_t at = 0;
    while (type->kind == TYPE_STRUCT || type->kind == TYPE_ARRAY) {
        const char *wanted = (const char *)expected + at;
        const char *found = (const char *)actual + at;
        if (type->kind == TYPE_STRUCT) {
            const Member *member = differing_member(type, call->tolerance, wanted, found);
            text_add(&path, ".%s", member->name);
            at += member->offset;
            type = member->type;
        } else {
            size_t size = matching_size(type->element, call->tolerance, wanted, found, type->size);
            text_add(&path, "[%zu]", size / type->element->size);
            at += size;
            type = type->element;
        }
    }
    return (Difference){text_string(&path), type, (const char *)expected + at,
                        (const char *)actual + at};
}

bool values_are_identical(Value a, Value b) {
    if (a.bytes == NULL || b.bytes == NULL) {
        return a.bytes == b.bytes;
    }
    return a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
}

void *value_copy(Value value, size_t size) {
    if (value.bytes == NULL) {
        return NULL;
    }
    size = MAX(size, value.size);
    char *copy = allocate(size + 1);
    memset(copy, JUNK_BYTE, size);
    return memcpy(copy, value.bytes, value.size);
}

/* ---- A result that points into an argument ---- */

static const Value NO_PLACE = {NULL, 0};

const ArgumentPlace *as_place(Value value) {
    bool is_place = value.size > sizeof(ArgumentPlace) &&
                    memcmp(value.bytes, PLACE_MARK, sizeof PLACE_MARK) == 0;
    return is_place ? value.bytes : NULL;
}

static const Member *member_at(const TypeSpec *type, size_t offset) {
    for (const Member *member = type->members; member < type->members + type->count; member++) {
        if (offset >= member->offset && offset < member->offset + member->type->size) {
            return member;
        }
    }
    return NULL;
}

Value place_value(const CallSpec *call, size_t parameter, size_t offset) {
    ArgumentPlace head = {PLACE_MARK, (uint32_t)parameter, (uint32_t)offset};
    const TypeSpec *type = call->parameters[parameter].type;
    Text value = {0};
    text_add_bytes(&value, &head, sizeof head);
    text_add(&value, "&%s[%zu]", call->parameters[parameter].name, offset / type->size);

    size_t rest = offset % type->size;
    while (rest > 0 || type->size > call->result.type->size) {
        const Member *member = type->kind == TYPE_STRUCT ? member_at(type, rest) : NULL;
        if (member != NULL) {
            text_add(&value, ".%s", member->name);
            rest -= member->offset;
            type = member->type;
        } else if (type->element != NULL) {
            type = type->element;
            text_add(&value, "[%zu]", rest / type->size);
            rest %= type->size;
        } else {
            return NO_PLACE;
        }
    }
    return (Value){value.bytes, value.size + 1};
}

/* Follows one word of a place's text, which is an index or a member's name. */
static const TypeSpec *step_into(const TypeSpec *type, const char *word, size_t *offset) {
    long index;
    if (type->element != NULL && parse_number(word, 0, MOST_VALUE_BYTES, &index)) {
        *offset += (size_t)index * type->element->size;
        return type->element;
    }
    for (size_t i = 0; type->kind == TYPE_STRUCT && i < type->count; i++) {
        if (equal(type->members[i].name, word)) {
            *offset += type->members[i].offset;
            return type->members[i].type;
        }
    }
    return NULL;
}

Value place_named(const CallSpec *call, const char *text, size_t size) {
    Strings words = strings_split(copy_of(text, size), "&[].");
    for (size_t i = 0; i < call->parameter_count && words.count > 0; i++) {
        const ValueSpec *parameter = &call->parameters[i];
        if (parameter->passing == BY_VALUE || !equal(parameter->name, words.items[0])) {
            continue;
        }
        const TypeSpec *type = &(TypeSpec){TYPE_ARRAY, .element = parameter->type};
        size_t offset = 0;
        for (size_t word = 1; word < words.count && type != NULL; word++) {
            type = step_into(type, words.items[word], &offset);
        }
        return type != NULL && offset <= MOST_VALUE_BYTES ? place_value(call, i, offset) : NO_PLACE;
    }
    return NO_PLACE;
}
