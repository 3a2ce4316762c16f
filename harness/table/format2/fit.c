/* The sizes follow the rules of lab/value.c, by which the probe makes its buffers. */
#include "table/format2/fit.h"

#include <string.h>

static bool has_length(const ValueSpec *spec) {
    return spec->shape == SHAPE_ONE || spec->length > 0 || spec->length_in != NULL;
}

static const char *past_the_limit(const CallSpec *call, const ValueSpec *spec) {
    return format("%s of %s is larger than the limit of %s bytes", spec->name, call->name,
                  with_commas(MOST_VALUE_BYTES));
}

static const char *length_misfit(const CallSpec *call, const ValueSpec *spec, size_t size,
                                 size_t wanted) {
    if (size == wanted) {
        return NULL;
    }
    size_t count = size / spec->type->size;
    return format("%s of %s has %s element%s, but its declaration calls for %s", spec->name,
                  call->name, with_commas(count), count == 1 ? "" : "s",
                  with_commas(wanted / spec->type->size));
}

static const char *string_misfit(const CallSpec *call, const ValueSpec *spec, size_t size,
                                 size_t room) {
    if (size <= room) {
        return NULL;
    }
    return format("%s of %s takes %s bytes with its NUL, but its declaration gives it %s",
                  spec->name, call->name, with_commas(size), with_commas(room));
}

const char *argument_misfit(const CallSpec *call, size_t parameter, Value value,
                            const Value *arguments) {
    const ValueSpec *spec = &call->parameters[parameter];
    if (spec->passing == BY_VALUE || value.bytes == NULL) {
        return NULL;
    }
    size_t declared = declared_buffer_size(call, spec, arguments);
    if (declared > MOST_VALUE_BYTES || value.size > MOST_VALUE_BYTES) {
        return past_the_limit(call, spec);
    }
    if (spec->passing == POINTER_OUT) {
        return NULL;
    }
    if (spec->shape != SHAPE_STRING) {
        return length_misfit(call, spec, value.size, declared);
    }
    size_t size = strnlen(value.bytes, value.size) + 1;
    if (size > value.size) {
        return format("%s of %s is declared as a string, but has no NUL", spec->name, call->name);
    }
    if (has_length(spec)) {
        return string_misfit(call, spec, size, declared);
    }
    return NULL;
}

const char *arguments_misfit(const CallSpec *call, const Value *arguments) {
    const char *misfit = NULL;
    for (size_t i = 0; misfit == NULL && i < call->parameter_count; i++) {
        misfit = argument_misfit(call, i, arguments[i], arguments);
    }
    return misfit;
}

size_t answer_room(const CallSpec *call, const ValueSpec *answer, const Value *arguments) {
    if (is_parameter(call, answer)) {
        return buffer_size(call, (size_t)(answer - call->parameters), arguments);
    }
    return has_length(answer) ? declared_buffer_size(call, answer, arguments) : SIZE_MAX;
}

bool answer_is_ignored(const CallSpec *call, const ValueSpec *answer, int64_t result) {
    if (answer->condition == WHEN_ALWAYS || !returns_integer(call)) {
        return false;
    }
    return (answer->condition == WHEN_RETURN_IS_0) != (result == 0);
}

const char *answer_misfit(const CallSpec *call, const ValueSpec *answer, Value value,
                          const Value *arguments, int64_t result) {
    if (answer->passing == BY_VALUE) {
        return NULL;
    }
    const ArgumentPlace *place = as_place(value);
    if (place != NULL) {
        bool is_inside = arguments[place->parameter].bytes != NULL &&
                         place->offset <= buffer_size(call, place->parameter, arguments);
        return is_inside ? NULL : format("%s is outside that argument", place->text);
    }
    if (answer != &call->result) {
        bool is_null =
            is_parameter(call, answer) && arguments[answer - call->parameters].bytes == NULL;
        if (is_null != (value.bytes == NULL)) {
            return format("%s of %s can be NULL after the call just if it was before", answer->name,
                          call->name);
        }
    }
    if (value.size > MOST_VALUE_BYTES) {
        return past_the_limit(call, answer);
    }
    size_t room = answer_room(call, answer, arguments);
    /* With any other result than an integer, the condition cannot be checked here. */
    bool may_be_ignored = answer->condition != WHEN_ALWAYS && !returns_integer(call);
    if (value.bytes == NULL || room == SIZE_MAX || (may_be_ignored && value.size == 0)) {
        return NULL;
    }
    bool is_ignored = answer_is_ignored(call, answer, result);
    if (answer->shape == SHAPE_STRING && !answer->is_up_to_return && !is_ignored) {
        if (value.size == 0 && room > 0) {
            return format("the answer %s of %s is missing", answer->name, call->name);
        }
        return string_misfit(call, answer, value.size, room);
    }
    size_t wanted = room;
    if (is_ignored || answer->is_up_to_return) {
        wanted = compared_part(answer, (Value){value.bytes, room}, result).size;
    }
    return length_misfit(call, answer, value.size, wanted);
}
