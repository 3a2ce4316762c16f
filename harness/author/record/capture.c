/* Copies the arguments and the answers of a call out of the memory of calls.c. It reads no byte
 * without asking AddressSanitizer whether it belongs to an object. That is how a buffer that is
 * smaller than its declaration is noticed. */
#include "author/record/internal.h"

#include <inttypes.h>
#include <sanitizer/asan_interface.h>
#include <string.h>

static Value keep(Text *storage, const void *bytes, size_t size) {
    storage->size = 0;
    text_add_bytes(storage, bytes, size);
    return (Value){text_string(storage), size};
}

static Value keep_by_value(Text *storage, const TypeSpec *type, const void *address) {
    if (!is_integer_type(type)) {
        return keep(storage, address, type->size);
    }
    int64_t number = integer_as(type, integer_at(type, address));
    return keep(storage, &number, sizeof number);
}

/* How many of the first `size` bytes belong to the object. */
static size_t room_at(const char *start, size_t size) {
    const char *end = __asan_region_is_poisoned((void *)start, size);
    return end != NULL ? (size_t)(end - start) : size;
}

/* The size with the NUL. 0 if the object ends first, and past the limit for a longer string. */
static size_t size_of_string(const char *start) {
    size_t size = 0;
    while (size <= MOST_VALUE_BYTES) {
        if (__asan_address_is_poisoned(start + size)) {
            return 0;
        }
        size++;
        if (start[size - 1] == '\0') {
            break;
        }
    }
    return size;
}

static const char *subject(const CallSpec *call, const ValueSpec *spec) {
    if (spec == &call->result) {
        return format("the result of %s", call->name);
    }
    return format("the argument %s of %s", spec->name, call->name);
}

/* Checks that `size` bytes can be read there. Returns NULL, or what is wrong. */
static const char *check_room(const CallSpec *call, const ValueSpec *spec, const void *start,
                              size_t size) {
    if (size > MOST_VALUE_BYTES) {
        return format("%s is larger than the limit of %s bytes. Use a smaller case.",
                      subject(call, spec), with_commas(MOST_VALUE_BYTES));
    }
    size_t room = room_at(start, size);
    if (room == size) {
        return NULL;
    }
    if (room == 0) {
        return format("%s points to memory that is freed, out of scope, or past an array's end.",
                      subject(call, spec));
    }
    return format("%s has room for %zu bytes, but its declaration makes it %zu here. Give it that "
                  "much, or change its length in assignment.ini.",
                  subject(call, spec), room, size);
}

/* Finds how many bytes a pointer's content has. Returns NULL, or what is wrong. */
static const char *measure(const Capture *capture, const ValueSpec *spec, const char *start,
                           size_t *size) {
    const CallSpec *call = capture->call;
    size_t declared = declared_buffer_size(call, spec, capture->arguments);
    if (spec->shape != SHAPE_STRING || spec->passing == POINTER_OUT) {
        *size = declared;
        return check_room(call, spec, start, declared);
    }
    *size = size_of_string(start);
    if (*size == 0) {
        return format("%s is taken as a string, but it has no NUL. If it is no string, give it a "
                      "length in assignment.ini, as in `%s = [3]`.",
                      subject(call, spec), spec->name);
    }
    bool has_length = spec->length > 0 || spec->length_in != NULL;
    if (has_length && *size > declared) {
        return format("%s is a string of %zu bytes with its NUL, but assignment.ini declares room "
                      "for %zu.",
                      subject(call, spec), *size, declared);
    }
    if (has_length && is_written(spec)) {
        return check_room(call, spec, start, declared);
    }
    return check_room(call, spec, start, *size);
}

static const char *capture_pointer(Capture *capture, size_t index, void *pointer) {
    const ValueSpec *spec = &capture->call->parameters[index];
    capture->buffers[index] = pointer;
    capture->buffer_sizes[index] = 0;
    capture->arguments[index] = (Value){NULL, 0};
    if (pointer == NULL) {
        return NULL;
    }
    size_t size;
    const char *error = measure(capture, spec, pointer, &size);
    if (error != NULL) {
        return error;
    }
    size_t input_size = spec->passing == POINTER_OUT ? 0 : size;
    capture->arguments[index] = keep(&capture->argument_storage[index], pointer, input_size);
    capture->buffer_sizes[index] = size;
    if (is_written(spec)) {
        capture->buffer_sizes[index] = buffer_size(capture->call, index, capture->arguments);
    }
    return NULL;
}

static bool overlap(const Capture *capture, size_t first, size_t second) {
    uintptr_t a = (uintptr_t)capture->buffers[first];
    uintptr_t b = (uintptr_t)capture->buffers[second];
    size_t a_size = capture->buffer_sizes[first];
    size_t b_size = capture->buffer_sizes[second];
    return a_size > 0 && b_size > 0 && a < b + b_size && b < a + a_size;
}

/* The grader gives each argument a block of its own, so it could not make this call. */
static const char *check_aliasing(const Capture *capture) {
    const CallSpec *call = capture->call;
    for (size_t written = 0; written < passed_count(call); written++) {
        if (!is_written(&call->parameters[written])) {
            continue;
        }
        for (size_t other = 0; other < passed_count(call); other++) {
            if (other != written && overlap(capture, written, other)) {
                return format("the arguments %s and %s of %s share memory, which a table cannot "
                              "say. Give each its own, or make this call in a driver in drivers.c.",
                              call->parameters[written].name, call->parameters[other].name,
                              call->name);
            }
        }
    }
    return NULL;
}

const char *capture_arguments(Capture *capture, const CallSpec *call, void *const *arguments) {
    capture->call = call;
    capture->answer_count = 0;
    /* The integers go first, since they may be the lengths of the buffers. */
    for (size_t i = 0; i < passed_count(call); i++) {
        if (call->parameters[i].passing == BY_VALUE) {
            capture->buffer_sizes[i] = 0;
            capture->arguments[i] = keep_by_value(&capture->argument_storage[i],
                                                  call->parameters[i].type, arguments[i]);
        }
    }
    const char *error = NULL;
    for (size_t i = 0; error == NULL && i < passed_count(call); i++) {
        if (call->parameters[i].passing != BY_VALUE) {
            error = capture_pointer(capture, i, arguments[i]);
        }
    }
    if (error == NULL) {
        error = check_aliasing(capture);
    }
    for (size_t i = 0; error == NULL && i < passed_count(call); i++) {
        if (call->parameters[i].passing == POINTER_OUT && arguments[i] != NULL) {
            memset(arguments[i], JUNK_BYTE, capture->buffer_sizes[i]);
        }
    }
    return error;
}

static void add_answer(Capture *capture, Value value) {
    size_t index = capture->answer_count++;
    capture->answers[index] = value;
    if (value.bytes != NULL) {
        capture->answers[index] = keep(&capture->answer_storage[index], value.bytes, value.size);
    }
}

/* Its bytes are NULL unless the pointer lies in just one of the arguments. */
static Value place_in_arguments(const Capture *capture, const char *pointer) {
    Value place = {NULL, 0};
    size_t count = 0;
    for (size_t i = 0; i < passed_count(capture->call); i++) {
        size_t offset = (uintptr_t)pointer - (uintptr_t)capture->buffers[i];
        if (capture->call->parameters[i].passing != BY_VALUE && capture->buffers[i] != NULL &&
            offset <= capture->buffer_sizes[i]) {
            place = place_value(capture->call, i, offset);
            count++;
        }
    }
    return count == 1 ? place : (Value){NULL, 0};
}

static const char *capture_result(Capture *capture, const void *address) {
    const ValueSpec *spec = &capture->call->result;
    if (spec->passing == BY_VALUE) {
        capture->answers[0] = keep_by_value(&capture->answer_storage[0], spec->type, address);
        capture->answer_count = 1;
        return NULL;
    }
    Value content = {*(void *const *)address, 0};
    Value place = place_in_arguments(capture, content.bytes);
    if (spec->passing == POINTER_BORROWED && place.bytes != NULL) {
        content = place;
    } else if (content.bytes != NULL) {
        const char *error = measure(capture, spec, content.bytes, &content.size);
        if (error != NULL) {
            return error;
        }
    }
    add_answer(capture, content);
    return NULL;
}

static const char *capture_written(Capture *capture, size_t index, int64_t result) {
    const CallSpec *call = capture->call;
    const ValueSpec *spec = &call->parameters[index];
    Value whole = {capture->buffers[index], capture->buffer_sizes[index]};
    Value part = compared_part(spec, whole, result);
    size_t room = whole.size / spec->type->size;
    if (spec->is_up_to_return && part.size > 0 && result > (int64_t)room) {
        return format("%s returned %" PRId64 ", but %s is declared `up to return` with room for "
                      "%zu.",
                      call->name, result, spec->name, room);
    }
    if (spec->shape == SHAPE_STRING && part.size > 0 &&
        ((const char *)part.bytes)[part.size - 1] != '\0') {
        return format("%s left no NUL in the %zu bytes of %s. In assignment.ini, declare more room "
                      "with string[LENGTH], or add `when return` if it is not always written, or "
                      "drop `string` if it is none.",
                      call->name, whole.size, spec->name);
    }
    add_answer(capture, part);
    return NULL;
}

static const char *capture_buffer(Capture *capture, size_t index, int64_t result) {
    const CallSpec *call = capture->call;
    const ValueSpec *spec = &call->parameters[index];
    const void *buffer = capture->buffers[index];
    size_t size = capture->buffer_sizes[index];
    if (room_at(buffer, size) != size) {
        return format("%s frees %s, so a table cannot say what it holds afterwards. Test %s "
                      "through a driver in drivers.c.",
                      call->name, spec->name, call->name);
    }
    if (is_written(spec)) {
        return capture_written(capture, index, result);
    }
    if (size > 0 && memcmp(buffer, capture->arguments[index].bytes, size) != 0) {
        return format("the reference's %s changes %s, which must come back unchanged. Declare it "
                      "`inout` under [%s] in assignment.ini, or correct the reference.",
                      call->name, spec->name, call->name);
    }
    return NULL;
}

const char *capture_answers(Capture *capture, const void *result, const Effects *effects) {
    const CallSpec *call = capture->call;
    const char *error = NULL;
    int64_t number = 0;
    if (call->result.type != NULL) {
        error = capture_result(capture, result);
        if (is_integer_value(&call->result)) {
            memcpy(&number, capture->answers[0].bytes, sizeof number);
        }
    }
    for (size_t i = 0; error == NULL && !call->is_run && i < passed_count(call); i++) {
        if (call->parameters[i].passing != BY_VALUE) {
            error = capture_buffer(capture, i, number);
        }
    }
    if (error != NULL) {
        return error;
    }
    if (call->prints && effects->printed.size > MOST_VALUE_BYTES) {
        return format("%s prints more than the limit of %s bytes. Use a smaller case.",
                      call_code_name(call), with_commas(MOST_VALUE_BYTES));
    }
    if (effects->files.size > MOST_VALUE_BYTES) {
        return format(
            "the files that this case changes hold more than the limit of %s bytes. Use a "
            "smaller case.",
            with_commas(MOST_VALUE_BYTES));
    }
    if (input_used_position(call) >= 0) {
        add_answer(capture, surroundings_input_used());
    }
    if (call->prints) {
        add_answer(capture, effects->printed);
    }
    if (call->has_files) {
        add_answer(capture, effects->files);
    }
    return NULL;
}
