/* The rows of `int m[n][n]` differ from case to case, so the model holds it as one run of ints. To
 * be shown, a case gets a CallSpec of its own, in which it is an `int m[2][2]` like any other. */
#include "lab/lab.h"

#include <string.h>

static bool has_variable_rows(const ValueSpec *spec) {
    for (size_t i = 1; i < spec->factor_count; i++) {
        if (spec->factors[i].starts_index) {
            return true;
        }
    }
    return false;
}

/* An array with no elements gets rows of one, since no type can have a size of 0. */
static void fix_rows(const CaseView *view, const ValueSpec *spec, ValueSpec *fixed) {
    size_t size = declared_buffer_size(view->call, spec, view->arguments);
    bool has_elements = size > 0 && size <= MOST_VALUE_BYTES;
    size_t count = 1;
    for (const Factor *factor = spec->factors + spec->factor_count - 1; factor > spec->factors;
         factor--) {
        count *= has_elements ? (size_t)factor_value(factor, view->arguments) : 1;
        if (factor->starts_index) {
            TypeSpec *row = allocate(sizeof *row);
            *row = (TypeSpec){TYPE_ARRAY, count * fixed->type->size, .element = fixed->type,
                              .count = count};
            fixed->type = row;
            count = 1;
        }
    }
    fixed->length = size / fixed->type->size;
    fixed->length_in = NULL;
    fixed->factor_count = 0;
}

/* What stands in the copy of a call for one of its values, or for NULL. */
static const ValueSpec *counterpart(const CallSpec *call, const CallSpec *copy,
                                    const ValueSpec *value) {
    for (size_t i = 0; i < call->parameter_count; i++) {
        if (value == &call->parameters[i]) {
            return &copy->parameters[i];
        }
    }
    return value == &call->result ? &copy->result : value;
}

CaseView case_with_rows(CaseView view) {
    const CallSpec *call = view.call;
    bool has_any = false;
    for (size_t i = 0; i < call->parameter_count; i++) {
        has_any |= has_variable_rows(&call->parameters[i]);
    }
    if (!has_any) {
        return view;
    }
    CallSpec *copy = memcpy(allocate(sizeof *copy), call, sizeof *copy);
    copy->parameters = allocate(call->parameter_count * sizeof *copy->parameters);
    copy->result.length_in = counterpart(call, copy, call->result.length_in);
    for (size_t i = 0; i < call->parameter_count; i++) {
        const ValueSpec *parameter = &call->parameters[i];
        copy->parameters[i] = *parameter;
        copy->parameters[i].length_in = counterpart(call, copy, parameter->length_in);
        if (has_variable_rows(parameter)) {
            fix_rows(&view, parameter, &copy->parameters[i]);
        }
    }
    for (size_t i = 0; i < call->answer_count; i++) {
        copy->answers[i] = counterpart(call, copy, call->answers[i]);
    }
    view.call = copy;
    return view;
}

Value place_with_rows(const CallSpec *call, Value value) {
    const ArgumentPlace *place = as_place(value);
    if (place == NULL || call->result.passing != POINTER_BORROWED || call->property != NULL ||
        place->parameter >= call->parameter_count) {
        return value;
    }
    Value renamed = place_value(call, place->parameter, place->offset);
    return renamed.bytes != NULL ? renamed : value;
}
