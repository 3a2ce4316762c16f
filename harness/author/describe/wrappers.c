#include "author/describe/wrappers.h"

const char *wrapper_type(const CType *type) {
    if (type->kind == C_POINTER) {
        return "void *";
    }
    if (type->name == NULL) { /* an enum that is defined in the prototype itself */
        return "int";
    }
    return type->name;
}

const char *wrapper_parameters(const CFunction *function) {
    if (function->parameters.count == 0) {
        return "void";
    }
    Text list = {0};
    for (size_t i = 0; i < function->parameters.count; i++) {
        const char *type = wrapper_type(function->parameters.items[i].type);
        text_add(&list, "%s%s tttgrade_%zu", i > 0 ? ", " : "", type, i);
    }
    return text_string(&list);
}

const char *wrapper_arguments(const CFunction *function) {
    Text list = {0};
    for (size_t i = 0; i < function->parameters.count; i++) {
        text_add(&list, "%stttgrade_%zu", i > 0 ? ", " : "", i);
    }
    return text_string(&list);
}
