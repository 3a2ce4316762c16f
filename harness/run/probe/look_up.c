/* What a stand-in of the student's form does: it looks its call up among the public cases.
 *
 * It cannot know which bytes of an argument the reference would have read or written. So where a
 * memory checker would object to one of them, it has no answer, and blames nobody. */
#include "run/probe/probe.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

/* Only a program with the sanitizers has this. */
__attribute__((weak)) void *__asan_region_is_poisoned(void *start, size_t size);

static _Noreturn void end_without_answer(void) {
    runtime_error_begin(ERROR_NO_ANSWER);
    _exit(1);
}

static bool is_addressable(const void *bytes, size_t size) {
    if (bytes == NULL) {
        return true;
    }
    if (__asan_region_is_poisoned != NULL) {
        return __asan_region_is_poisoned((void *)bytes, size) == NULL;
    }
    return VALGRIND_CHECK_MEM_IS_ADDRESSABLE(bytes, size) == 0;
}

/* With its NUL. The C library's strnlen would have the sanitizers look at it. */
static size_t size_of_string(const volatile char *text, size_t room) {
    size_t length = 0;
    while (length + 1 < room && text[length] != '\0') {
        length++;
    }
    return length + 1;
}

/* One call of a stand-in. */
typedef struct {
    const CallSpec *spec;
    void *const *passed;
    Value arguments[MOST_PARAMETERS];
    int64_t integers[MOST_PARAMETERS];
    size_t rooms[MOST_PARAMETERS]; /* of the buffers, as they are declared */
} Lookup;

/* Returns false if it cannot be read. The integers have been, since they may be lengths. */
static bool read_buffer(Lookup *call, size_t index) {
    const ValueSpec *parameter = &call->spec->parameters[index];
    const void *bytes = call->passed[index];
    size_t declared = declared_buffer_size(call->spec, parameter, call->arguments);
    size_t size = declared;
    if (bytes == NULL || parameter->passing == POINTER_OUT) {
        size = 0;
    } else if (parameter->shape == SHAPE_STRING) {
        size = size_of_string(bytes, declared > 0 ? declared : MOST_VALUE_BYTES);
    }
    call->arguments[index] = (Value){bytes, size};
    call->rooms[index] = bytes != NULL && is_written(parameter) ? MAX(declared, size) : size;
    return declared <= MOST_VALUE_BYTES && is_addressable(bytes, size);
}

static bool read_arguments(Lookup *call) {
    const CallSpec *spec = call->spec;
    for (size_t i = 0; i < passed_count(spec); i++) {
        const ValueSpec *parameter = &spec->parameters[i];
        call->arguments[i] = (Value){call->passed[i], parameter->type->size};
        call->rooms[i] = 0;
        if (is_integer_value(parameter)) {
            call->integers[i] = integer_at(parameter->type, call->passed[i]);
            call->arguments[i].bytes = &call->integers[i];
        }
    }
    for (size_t i = 0; i < passed_count(spec); i++) {
        if (spec->parameters[i].passing != BY_VALUE && !read_buffer(call, i)) {
            return false;
        }
    }
    return true;
}

/* No case has a buffer that shares memory with another. */
static bool is_alone(const Lookup *call, size_t index) {
    uintptr_t start = (uintptr_t)call->passed[index];
    for (size_t i = 0; i < passed_count(call->spec); i++) {
        uintptr_t other = (uintptr_t)call->passed[i];
        if (i != index && call->rooms[i] > 0 && start < other + call->rooms[i] &&
            other < start + call->rooms[index]) {
            return false;
        }
    }
    return true;
}

/* A buffer that is too short for its answer is overrun, as the reference would overrun it. */
static bool buffers_are_usable(const Lookup *call, const Value *written) {
    for (size_t i = 0; i < passed_count(call->spec); i++) {
        if (!is_written(&call->spec->parameters[i])) {
            continue;
        }
        bool holds_answer = is_addressable(call->passed[i], written->size);
        if (holds_answer &&
            !(is_addressable(call->passed[i], call->rooms[i]) && is_alone(call, i))) {
            return false;
        }
        written++;
    }
    return true;
}

/* A table has the output as the function's own rules count it, which may not be its caller's. */
static bool output_suits_caller(const CallSpec *spec) {
    const CallSpec *caller = &probe.assignment->calls[probe.request.function];
    bool has_same_prompts = spec->output.has_free_prompts == caller->output.has_free_prompts;
    return !caller->prints || (spec->prints ? has_same_prompts : !spec->may_print);
}

/* Reads on until it has all that the reference saw in some case, and then puts back what that left.
 */
static bool find_with_input(const CallSpec *spec, const AnswerTable *table, uint64_t key,
                            Value *answers) {
    uint64_t exact = key_before_input(key, false);
    uint64_t skipping = key_before_input(key, true);
    if (answer_table_find(table, exact, answers)) { /* it reads nothing */
        return true;
    }
    if (surroundings_now().input == NULL || !output_suits_caller(spec)) {
        return false;
    }
    bool ends_prompt = surroundings_end_prompt();
    bool is_found = false;
    bool is_past_space = false;
    for (int character = 0; !is_found && character != EOF;) {
        character = getc(stdin);
        uint8_t byte = character != EOF ? (uint8_t)character : 0;
        is_past_space |= !isspace(character);
        exact = hash_bytes(exact, &byte, 1);
        skipping = hash_bytes(skipping, &byte, is_past_space);
        is_found =
            answer_table_find(table, exact, answers) || answer_table_find(table, skipping, answers);
    }
    if (!is_found) {
        return false;
    }
    const Value *output = answers + table->answer_count - spec->has_files - spec->prints;
    Value left = output[-1];
    for (size_t i = left.size; i > 0; i--) {
        ungetc(((const uint8_t *)left.bytes)[i - 1], stdin);
    }

    /* The reference may have finished the caller's line before it read, which is then no prompt. */
    return !ends_prompt || !spec->prints || memchr(output->bytes, '\n', output->size) == NULL;
}

static bool find_answers(Lookup *call, const AnswerTable *table, Value *answers) {
    const CallSpec *spec = call->spec;
    bool lacks_files = spec->has_files && !surroundings_now().has_files;
    if (table->slot_count == 0 || lacks_files || !read_arguments(call)) {
        return false;
    }
    uint64_t key = arguments_key(spec, call->arguments);
    if (spec->has_files) {
        key = key_with_files(key, surroundings_own_files());
    }
    if (VALGRIND_CHECK_VALUE_IS_DEFINED(key) != 0) {
        return false;
    }
    bool is_found = spec->has_input ? find_with_input(spec, table, key, answers)
                                    : answer_table_find(table, key, answers);
    return is_found && buffers_are_usable(call, answers + (spec->result.type != NULL));
}

/* The reference may or may not write what is no answer. Memcheck then shows whether the caller
 * depends on it. */
static void mark_as_unknown(const char *bytes, size_t size) {
    if (size > 0 && RUNNING_ON_VALGRIND) {
        (void)VALGRIND_MAKE_MEM_UNDEFINED(bytes, size);
        probe.exchange->reply.has_unknown_bytes = true;
    }
}

/* Marks the room that is not in use, in `size` bytes of values of that type. */
static void mark_unused_room(const TypeSpec *type, const char *bytes, size_t size) {
    while (type->kind == TYPE_ARRAY) {
        type = type->element;
    }
    for (size_t at = 0; type->kind == TYPE_STRUCT && at + type->size <= size; at += type->size) {
        for (const Member *member = type->members; member < type->members + type->count; member++) {
            const char *start = bytes + at + member->offset;
            size_t in_use = member_size_in_use(member, bytes + at);
            mark_unused_room(member->type, start, in_use);
            mark_as_unknown(start + in_use, member->type->size - in_use);
        }
    }
}

static void give_result(const Lookup *call, Value answer, void *result) {
    const ArgumentPlace *place = as_place(answer);
    Passing passing = call->spec->result.passing;
    const void *given = answer.bytes;
    if (place != NULL) {
        *(char **)result = (char *)call->passed[place->parameter] + place->offset;
        return;
    }
    if (passing == BY_VALUE) {
        given = memcpy(result, answer.bytes, answer.size);
    } else if (passing == POINTER_OWNED && answer.bytes != NULL) {
        given = memcpy(__wrap_malloc(answer.size), answer.bytes, answer.size);
    }
    if (passing != BY_VALUE) {
        *(const void **)result = given;
    }
    mark_unused_room(call->spec->result.type, given, answer.size);
}

static void give_buffer(const TypeSpec *type, char *buffer, size_t room, Value answer) {
    memmove(buffer, answer.bytes, answer.size);
    mark_unused_room(type, buffer, answer.size);
    mark_as_unknown(buffer + answer.size, room - MIN(room, answer.size));
}

void tttgrade_look_up(const CallSpec *spec, const void *table, void *const *passed, void *result) {
    Lookup call;
    call.spec = spec;
    call.passed = passed;
    Value answers[MOST_ANSWERS];
    VALGRIND_DISABLE_ERROR_REPORTING;
    bool is_found = find_answers(&call, table, answers);
    VALGRIND_ENABLE_ERROR_REPORTING;
    if (!is_found) {
        end_without_answer();
    }

    const Value *answer = answers;
    if (spec->result.type != NULL) {
        give_result(&call, *answer++, result);
    }
    for (size_t i = 0; i < passed_count(spec); i++) {
        if (is_written(&spec->parameters[i]) && passed[i] != NULL) {
            give_buffer(spec->parameters[i].type, passed[i], call.rooms[i], *answer);
        }
        answer += is_written(&spec->parameters[i]);
    }
    answer += spec->has_input;
    if (spec->prints) {
        fwrite(answer->bytes, 1, answer->size, stdout);
    }
    if (spec->has_files) {
        surroundings_change_files(answer[spec->prints]);
    }
}
