#include "submission/analyse/bridges.h"

#include "binary/binary.h"

#include <dwarf.h>

/* A type that is passed in the same way, and needs no header. NULL if there is none. */
static const char *plain_spelling(DebugType type) {
    if (type.family == FAMILY_VOID) {
        return "void";
    }
    if (type.family == FAMILY_POINTER) {
        return "void *";
    }
    if (type.family == FAMILY_REAL) {
        return name_of(type.die);
    }
    if (type.family != FAMILY_INTEGER) {
        return NULL;
    }
    if (type.is_bool) {
        return "_Bool";
    }
    return format("__%sINT%zu_TYPE__", type.is_signed ? "" : "U", 8 * type.size);
}

/* The head of a function with these types and that name, whose parameters are p0, p1 and so on.
 * NULL if a type has no plain spelling. */
static const char *plain_head(const DebugFunction *function, const char *name) {
    const char *result = plain_spelling(type_of(function->die));
    if (result == NULL) {
        return NULL;
    }
    Text head = {0};
    text_add(&head, "%s %s(", result, name);
    Dies parameters = children_of(function->die, DW_TAG_formal_parameter);
    for (size_t i = 0; i < parameters.count; i++) {
        const char *type = plain_spelling(type_of(parameters.items[i]));
        if (type == NULL) {
            return NULL;
        }
        text_add(&head, "%s%s p%zu", i > 0 ? ", " : "", type, i);
    }
    text_add(&head, ")");
    return head.bytes;
}

const char *bridge_source(const DebugFunction *expected, const DebugFunction *found) {
    const char *real_name = format("__real_%s", expected->name);
    const char *expected_head = plain_head(expected, real_name);
    const char *found_head = plain_head(found, real_name);
    if (expected_head == NULL || found_head == NULL || equal(expected_head, found_head)) {
        return NULL;
    }
    bool has_result = type_of(expected->die).family != FAMILY_VOID;
    Text source = {0};
    text_add(&source, "%s;\n", found_head);
    text_add(&source, "%s { %s%s(", plain_head(expected, format("__wrap_%s", expected->name)),
             has_result ? "return " : "", real_name);
    size_t count = children_of(expected->die, DW_TAG_formal_parameter).count;
    for (size_t i = 0; i < count; i++) {
        text_add(&source, "%sp%zu", i > 0 ? ", " : "", i);
    }
    text_add(&source, "); }\n");
    return source.bytes;
}
