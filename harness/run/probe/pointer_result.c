/* Takes the result of a function that returns a pointer. It reads through the C library's own
 * functions, in which both memory checkers see a bad pointer. */
#include "run/probe/probe.h"

#include <string.h>

static ResultPlace place_of(const FinishedCall *call, const uint8_t *pointer) {
    for (uint32_t i = 0; i < call->spec->parameter_count; i++) {
        const Buffer *buffer = &probe.buffers[i];
        bool is_passed = call->spec->parameters[i].passing != BY_VALUE &&
                         call->arguments[i].value != NULL_VALUE_ID;
        if (is_passed && pointer >= buffer->bytes && pointer <= buffer->bytes + buffer->size) {
            return (ResultPlace){i + 1, (uint32_t)(pointer - buffer->bytes)};
        }
    }
    return (ResultPlace){0};
}

/* A pointer just past an argument's last element may be the answer, and nothing lies there. */
static bool is_past_an_argument(const FinishedCall *call) {
    return call->spec->result.passing == POINTER_BORROWED && call->spec->property == NULL &&
           call->place.parameter != 0 &&
           call->place.offset == probe.buffers[call->place.parameter - 1].size;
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
        call->place = place_of(call, pointer);
        size_t size = is_past_an_argument(call) ? 0 : size_pointed_to(call, pointer);
        call->result = (Value){memmove(room, pointer, size), size};
    }

    reply->stage = STAGE_FREEING_RESULT;
    bool is_owned = call->spec->result.passing == POINTER_OWNED;
    if (is_owned && call->place.parameter != 0) {
        call->ending = CALL_RETURNED_ARGUMENT;
    } else if (is_owned) {
        __wrap_free((void *)pointer);
    }
    reply->stage = STAGE_CALLING;
}
