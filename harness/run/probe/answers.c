/* What the probe does with the answers of a call that has returned. It first takes what a returned
 * pointer points to. The native checker then records them for the judge, and Memcheck looks at
 * whether they are initialised. */
#include "run/probe/probe.h"

#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

/* ---- A result that is a pointer ----
 * It is read through the C library's own functions, in which both memory checkers see a bad
 * pointer.
 */

static ResultPlace place_of(const FinishedCall *call, const uint8_t *pointer) {
    for (uint32_t i = 0; i < passed_count(call->spec); i++) {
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

/* ---- Recording the answers ---- */

/* The result, or the whole of a buffer as it is now. */
static inline Value answer_of(const FinishedCall *call, const ValueSpec *answer) {
    if (answer == &call->spec->result) {
        return call->result;
    }
    size_t position = (size_t)(answer - call->spec->parameters);
    if (call->arguments[position].value == NULL_VALUE_ID) {
        return (Value){NULL, 0};
    }
    return (Value){probe.buffers[position].bytes, probe.buffers[position].size};
}

static uint8_t *add_field(uint8_t *end, Value value) {
    uint32_t size = value.bytes == NULL ? NULL_FIELD : (uint32_t)value.size;
    memcpy(end, &size, sizeof size);
    if (value.bytes != NULL) {
        copy_bytes(end + sizeof size, value.bytes, value.size);
    }
    return end + sizeof size + value.size;
}

static size_t output_size(void) {
    fflush(stdout);
    return (size_t)lseek(STDOUT_FILENO, 0, SEEK_CUR);
}

/* That stretch of the output's file. What is past the cap is dropped. */
static uint8_t *add_output_field(uint8_t *end, size_t start, size_t wanted) {
    wanted = MIN(wanted, probe.request.longest_output);
    ssize_t got = pread(STDOUT_FILENO, end + sizeof(uint32_t), wanted, (off_t)start);
    uint32_t size = got > 0 ? (uint32_t)got : 0;
    memcpy(end, &size, sizeof size);
    return end + sizeof size + size;
}

static uint8_t *add_files_field(uint8_t *end) {
    uint8_t *start = end + sizeof(uint32_t);
    uint8_t *after = surroundings_changed_files(start, probe.request.longest_result);
    uint32_t size = (uint32_t)(after - start);
    memcpy(end, &size, sizeof size);
    return after;
}

/* Returns 1 + the position of a parameter that may only be read and has changed, or 0. */
static uint8_t find_changed_input(const FinishedCall *call) {
    for (size_t i = 0; i < call->spec->parameter_count; i++) {
        const ValueSpec *parameter = &call->spec->parameters[i];
        if (parameter->passing != POINTER_IN || parameter->is_optional) {
            continue;
        }
        Value argument = pool_get(call->pool, (ValueId)call->arguments[i].value);
        if (argument.bytes != NULL &&
            memcmp(probe.buffers[i].bytes, argument.bytes, argument.size) != 0) {
            return (uint8_t)(i + 1);
        }
    }
    return 0;
}

uint8_t *record_answers(const FinishedCall *call, uint8_t *end) {
    const CallSpec *spec = call->spec;
    uint8_t changed = find_changed_input(call);
    end[0] = (uint8_t)call->ending;
    end[1] = changed;
    end += RECORD_HEAD_SIZE;
    for (size_t i = 0; i < spec->answer_count; i++) {
        if (spec->answers[i] == &PRINTED_TEXT) {
            end = add_output_field(end, 0, output_size());
        } else if (spec->answers[i] == &INPUT_USED) {
            end = add_field(end, surroundings_input_used());
        } else if (spec->answers[i] == &CHANGED_FILES) {
            end = add_files_field(end);
        } else {
            end = add_field(end, answer_of(call, spec->answers[i]));
        }
    }
    if (spec->result.passing == POINTER_BORROWED) {
        end = (uint8_t *)memcpy(end, &call->place, sizeof call->place) + sizeof call->place;
    }
    if (drops_prompts(spec)) {
        end = add_output_field(end, output_size(), surroundings_last_prompt_size());
    }
    if (changed != 0) {
        end = add_field(end, answer_of(call, &spec->parameters[changed - 1]));
    }
    return end;
}

/* ---- Showing the answers to Memcheck ---- */

/* Memcheck objects to a branch on an uninitialised byte. */
static inline void require_string(const volatile uint8_t *bytes, size_t room) {
#pragma GCC unroll 8
    for (size_t at = 0; at < room; at++) {
        if (bytes[at] == '\0') {
            return;
        }
    }
}

/* `size` bytes of values of that type, apart from padding and from room that is not in use. */
static void require_values(const TypeSpec *type, const uint8_t *bytes, size_t size) {
    while (type->kind == TYPE_ARRAY) {
        type = type->element;
    }
    if (type->kind != TYPE_STRUCT && type->kind != TYPE_STRING) {
        require_initialised_bytes(bytes, size);
        return;
    }
    for (const uint8_t *one = bytes; one + type->size <= bytes + size; one += type->size) {
        if (type->kind == TYPE_STRING) {
            require_string(one, type->size);
            continue;
        }
        for (const Member *member = type->members; member < type->members + type->count; member++) {
            size_t in_use = member->up_to ? member_size_in_use(member, one) : member->type->size;
            require_values(member->type, one + member->offset, in_use);
        }
    }
}

static bool has_no_gaps(const TypeSpec *type) {
    if (type->kind == TYPE_ARRAY) {
        return has_no_gaps(type->element);
    }
    if (type->kind != TYPE_STRUCT) {
        return type->kind != TYPE_STRING;
    }
    size_t size = 0;
    for (const Member *member = type->members; member < type->members + type->count; member++) {
        if (member->up_to != NULL || !has_no_gaps(member->type)) {
            return false;
        }
        size += member->type->size;
    }
    return size == type->size;
}

bool every_byte_counts(const ValueSpec *answer) {
    return !is_about_surroundings(answer) && answer->shape != SHAPE_STRING &&
           !answer->is_up_to_return && answer->condition == WHEN_ALWAYS &&
           has_no_gaps(answer->type);
}

void require_initialised_answers(const FinishedCall *call) {
    const CallSpec *spec = call->spec;
    for (size_t i = 0; i < spec->answer_count; i++) {
        const ValueSpec *answer = spec->answers[i];
        if (is_about_surroundings(answer)) {
            continue; /* those are checked as they are written */
        }
        Value value = answer_of(call, answer);
        if (answer->is_up_to_return || answer->condition != WHEN_ALWAYS) {
            value = compared_part(answer, value, *(const int64_t *)call->result.bytes);
        }
        if (answer->shape == SHAPE_STRING) {
            require_string(value.bytes, value.size);
        } else if (is_integer_type(answer->type)) {
            require_initialised_bytes(value.bytes, value.size);
        } else {
            require_values(answer->type, value.bytes, value.size);
        }
    }
}
