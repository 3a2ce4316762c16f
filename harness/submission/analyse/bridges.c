#include "submission/analyse/bridges.h"

/* A type that is passed in the same way, and needs no header. NULL if there is none. */
static const char *plain_spelling(const CType *type) {
    if (type->kind == C_VOID) {
        return "void";
    }
    if (type->kind == C_POINTER) {
        return "void *";
    }
    if (type->kind == C_REAL) {
        return type->own_name;
    }
    if (!is_c_integer(type)) {
        return NULL;
    }
    if (type->kind == C_BOOL) {
        return "_Bool";
    }
    return format("__%sINT%zu_TYPE__", type->is_signed ? "" : "U", 8 * type->size);
}

/* The head of a function with these types and that name, whose parameters are p0, p1 and so on.
 * NULL if a type has no plain spelling. */
static const char *plain_head(const CFunction *function, const char *name) {
    const char *result = plain_spelling(function->result);
    if (result == NULL) {
        return NULL;
    }
    Text head = {0};
    text_add(&head, "%s %s(", result, name);
    for (size_t i = 0; i < function->parameters.count; i++) {
        const char *type = plain_spelling(function->parameters.items[i].type);
        if (type == NULL) {
            return NULL;
        }
        text_add(&head, "%s%s p%zu", i > 0 ? ", " : "", type, i);
    }
    text_add(&head, ")");
    return head.bytes;
}

const char *bridge_source(const CFunction *expected, const CFunction *found) {
    const char *real_name = format("__real_%s", expected->name);
    const char *expected_head = plain_head(expected, real_name);
    const char *found_head = plain_head(found, real_name);
    if (expected_head == NULL || found_head == NULL || equal(expected_head, found_head)) {
        return NULL;
    }
    bool has_result = expected->result->kind != C_VOID;
    Text source = {0};
    text_add(&source, "%s;\n", found_head);
    text_add(&source, "%s { %s%s(", plain_head(expected, format("__wrap_%s", expected->name)),
             has_result ? "return " : "", real_name);
    for (size_t i = 0; i < expected->parameters.count; i++) {
        text_add(&source, "%sp%zu", i > 0 ? ", " : "", i);
    }
    text_add(&source, "); }\n");
    return source.bytes;
}
