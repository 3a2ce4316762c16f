/* Takes the result of a function that returns a pointer. It reads through the C library's own
 * functions, in which both memory checkers see a bad pointer. */
#include "probe/probe.h"

#include <string.h>

static bool is_in_a_buffer(const uint8_t *pointer) {
    for (const Buffer *buffer = probe.buffers; buffer < probe.buffers + MOST_PARAMETERS; buffer++) {
        if (buffer->bytes != NULL && pointer >= buffer->bytes &&
            pointer <= buffer->bytes + buffer->size) {
            return true;
        }
    }
    return false;
}

static size_t size_pointed_to(const FinishedCall *call, const uint8_t *pointer) {
    const ValueSpec *result = &call->spec->result;
    if (result->shape == SHAPE_STRING) {
        return strnlen((const char *)pointer, probe.request.longest_result - 1) + 1;
    }
    Value integers[MOST_PARAMETERS]; /* a length is the only argument that is read */
    for (size_t i = 0; i < call->spec->parameter_count; i++) {
        integers[i] = (Value){&call->arguments[i].integer, sizeof(long)};
    }
    return declared_buffer_size(call->spec, result, integers);
}

void take_pointer_result(FinishedCall *call, const uint8_t *pointer, uint8_t *room) {
    volatile Reply *reply = &probe.exchange->reply;
    call->result = (Value){NULL, 0};
    if (call->ending == CALL_FELL_OFF) {
        return;
    }
    reply->stage = STAGE_READING_RESULT;
    if (pointer != NULL) {
        size_t size = size_pointed_to(call, pointer);
        call->result = (Value){memmove(room, pointer, size), size};
    }

    reply->stage = STAGE_FREEING_RESULT;
    bool is_owned = call->spec->result.passing == POINTER_OWNED;
    if (is_owned && is_in_a_buffer(pointer)) {
        call->ending = CALL_RETURNED_ARGUMENT;
    } else if (is_owned) {
        __wrap_free((void *)pointer);
    }
    reply->stage = STAGE_CALLING;
}
