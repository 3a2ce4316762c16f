/* The loop that calls the student's function.
 *
 * Memcheck makes every load, store and call some thirty times dearer, and this loop runs a million
 * times. So all that is the same from one call to the next is worked out once, in a Plan. */
#include "run/probe/probe.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

/* Where the adapter puts a result. It then takes a copy of what a returned pointer points to. */
static union {
    int64_t integer;
    const uint8_t *pointer;
    max_align_t for_any_type;
    uint8_t bytes[MOST_VALUE_BYTES];
} result_room;

/* How to make the calls of one CallSpec. */
typedef struct {
    const CallSpec *spec;
    AdaptedCall adapted;
    void *passed[MOST_PARAMETERS];

    /* Sets of parameters, in which bit i stands for parameter i. */
    uint32_t pointers;
    uint32_t unset;   /* those pointers whose buffer Memcheck is to take as uninitialised */
    uint32_t lasting; /* those pointers whose buffer the function is known to leave alone */

    DeclaredResult declared;

    /* Most calls have one answer, all of which must be initialised. At most one of these is set. */
    uint64_t result_bits; /* of an integer result, as the student declares it */
    const Buffer *whole_answer;

    bool has_extras;     /* see apply_extras */
    bool is_indirect;    /* see call_within */
    bool writes_to_heap; /* a parameter is a buffer for it to fill */
} Plan;

/* A driver is the instructor's code, so its result has the type that the model says. */
static DeclaredResult declared_result(const CallSpec *spec) {
    const TypeSpec *type = spec->result.type;
    if (type != NULL && (spec->driver_source != NULL || probe.request.declared.size == 0)) {
        return (DeclaredResult){(uint8_t)type->size, type->is_signed};
    }
    return probe.request.declared;
}

static void plan_only_answer(Plan *plan, const ValueSpec *answer) {
    static Buffer result = {.bytes = result_room.bytes};
    if (is_integer_value(answer)) {
        plan->result_bits = UINT64_MAX >> (64 - 8 * plan->declared.size);
    } else if (answer->passing == BY_VALUE) {
        result.size = answer->type->size;
        plan->whole_answer = &result;
    } else if (is_written(answer) && plan->unset == 0) {
        plan->whole_answer = &probe.buffers[answer - plan->spec->parameters];
    }
}

/* Junk can give a right answer: as a double it is almost 0, and as an int it is below any maximum.
 * A string that is read too early, or left unfinished, has better explanations than Memcheck's. */
static bool starts_uninitialised(const CallSpec *spec, const ValueSpec *parameter) {
    TypeKind kind = parameter->type->kind;
    return probe.checker == CHECKER_MEMCHECK && probe.request.answers_are_right &&
           parameter->passing == POINTER_OUT && spec->property == NULL && kind != TYPE_CHARACTER &&
           kind != TYPE_BYTES;
}

static void make_plan(Plan *plan, const CallSpec *spec, FunctionAddress function) {
    const Request *request = &probe.request;
    *plan = (Plan){spec, .declared = declared_result(spec),
                   .is_indirect = has_surroundings(spec) || request->has_trials};
    plan->adapted = (AdaptedCall){function,
                                  plan->passed,
                                  &result_room,
                                  plan->declared.size,
                                  __wrap_malloc,
                                  __wrap_free,
                                  block_is_live,
                                  .watch = watch_calls,
                                  .looks_closer = request->looks_closer};
    plan->has_extras = request->swapped[0] != request->swapped[1] || request->has_variants ||
                       request->steps_per_call != 0 || spec->prints ||
                       spec->is_adapter_handwritten || has_surroundings(spec);
    for (size_t i = 0; i < passed_count(spec) && !spec->is_run; i++) {
        const ValueSpec *parameter = &spec->parameters[i];
        if (parameter->passing != BY_VALUE) {
            plan->pointers |= 1U << i;
            plan->writes_to_heap |= is_written(parameter);
        } else if (!is_integer_value(parameter)) {
            plan->has_extras = true;
        }
        if (parameter->passing == POINTER_IN && request->answers_are_right) {
            plan->lasting |= 1U << i;
        }
        if (starts_uninitialised(spec, parameter)) {
            plan->unset |= 1U << i;
            plan->has_extras = true;
        }
        probe.buffers[i].holds = NULL_VALUE_ID;
    }
    if (spec->answer_count == 1 && every_byte_counts(spec->answers[0])) {
        plan_only_answer(plan, spec->answers[0]);
    }
}

static void resize_buffer(Buffer *buffer, size_t size) {
    free(buffer->bytes);
    buffer->bytes = malloc(size); /* NOLINT(clang-analyzer-optin.portability.UnixAPI): 0 is meant */
    buffer->size = size;
    if (buffer->bytes == NULL) { /* the student's code has used up the memory */
        probe.exchange->reply.ran_out_of_memory = true;
        abort();
    }
}

/* Points plan->passed[position] at a copy of the argument on the heap. That block is kept for the
 * next call if it needs the same size, since malloc is slow too. */
static inline void fill_buffer(Plan *plan, unsigned position, ValueId id, const char *pool) {
    Buffer *buffer = &probe.buffers[position];
    if (id == NULL_VALUE_ID) {
        buffer->holds = NULL_VALUE_ID;
        plan->passed[position] = NULL;
        return;
    }
    if (id == buffer->holds) {
        return;
    }
    Value argument = pool_get(pool, id);
    if (buffer->size != argument.size || argument.size == 0) {
        resize_buffer(buffer, argument.size);
    }
    copy_bytes(buffer->bytes, argument.bytes, argument.size);
    plan->passed[position] = buffer->bytes;
    if ((plan->lasting >> position & 1) != 0) {
        buffer->holds = id;
    }
}

/* Makes the adapter pass two arguments the other way round. */
static void swap_arguments(Plan *plan, const uint8_t *swapped) {
    static long integers[MOST_PARAMETERS];
    const long *in_order = plan->adapted.integers;
    for (size_t i = 0; i < plan->spec->parameter_count; i++) {
        integers[i] = in_order[i];
    }
    integers[swapped[0]] = in_order[swapped[1]];
    integers[swapped[1]] = in_order[swapped[0]];
    plan->adapted.integers = integers;

    void *first = plan->passed[swapped[0]];
    plan->passed[swapped[0]] = plan->passed[swapped[1]];
    plan->passed[swapped[1]] = first;
    plan->lasting = 0; /* `passed` must be set again for the next call */
    probe.buffers[swapped[0]].holds = NULL_VALUE_ID;
    probe.buffers[swapped[1]].holds = NULL_VALUE_ID;
}

/* What only some calls need beforehand. */
static void apply_extras(Plan *plan, CallHead head, const CallWord *arguments, const char *pool) {
    const Request *request = &probe.request;
    const CallSpec *spec = plan->spec;
    for (size_t i = 0; i < spec->parameter_count; i++) {
        if (is_integer_value(&spec->parameters[i])) {
            plan->passed[i] = (void *)&arguments[i].integer;
        } else if (spec->parameters[i].passing == BY_VALUE) {
            plan->passed[i] = (void *)(pool + arguments[i].value);
        } else if ((plan->unset >> i & 1) != 0 && plan->passed[i] != NULL) {
            (void)VALGRIND_MAKE_MEM_UNDEFINED(probe.buffers[i].bytes, probe.buffers[i].size);
        }
    }
    if (request->swapped[0] != request->swapped[1] && spec->driver_source == NULL) {
        swap_arguments(plan, request->swapped);
    }
    if (spec->prints && probe.checker == CHECKER_NATIVE) {
        fflush(stdout); /* record_answers reads each call's output from the start of the file */
        lseek(STDOUT_FILENO, 0, SEEK_SET);
    }
    tttgrade_steps_left = request->steps_per_call;
    if (request->has_variants) {
        variant_select(head.variant, pool, spec->is_run);
    }
    if (has_surroundings(spec)) {
        begin_surroundings(spec, arguments, pool);
    }
}

static int64_t cut_to(int64_t number, size_t size, bool is_signed) {
    return integer_as(&(TypeSpec){TYPE_INTEGER, size, .is_signed = is_signed}, number);
}

/* Only the bits that the student declares are the result: the rest of the register is junk. */
static int64_t integer_result(const TypeSpec *type, DeclaredResult declared, int64_t bits) {
    int64_t number = cut_to(bits, declared.size, declared.is_signed);
    int64_t converted = integer_as(type, number);
    if (declared.size <= type->size || type->kind == TYPE_TRUTH || type->kind == TYPE_SIGN) {
        return converted;
    }
    /* An `int` that holds 259 must not pass for the `char` 3. */
    bool fits = number == converted || number == cut_to(number, type->size, !type->is_signed);
    return fits ? converted : number;
}

static FinishedCall finish_call(const Plan *plan, const CallWord *arguments, const char *pool) {
    const ValueSpec *result = &plan->spec->result;
    FinishedCall call = {plan->spec, arguments, pool, .ending = CALL_RETURNED};
    if (probe.fell_off) {
        call.ending = CALL_FELL_OFF;
        probe.fell_off = false;
    }
    if (is_integer_value(result)) {
        result_room.integer = integer_result(result->type, plan->declared, result_room.integer);
        call.result = (Value){&result_room, sizeof result_room.integer};
    } else if (result->passing != BY_VALUE) {
        take_pointer_result(&call, result_room.pointer, result_room.bytes);
    } else if (result->type != NULL) {
        call.result = (Value){&result_room, result->type->size};
    }
    return call;
}

/* A lost block ends the process here, through Memcheck's --exit-on-first-error. */
static void check_for_leaks(void) {
    if (probe.request.has_trials) { /* what an earlier run still held would look lost */
        return;
    }
    /* Overwrites the scratch registers. An address that is left in one would hide its block. */
    syscall(SYS_getpid, 0L, 0L, 0L, 0L, 0L, 0L);
    VALGRIND_DO_LEAK_CHECK;
    if (VALGRIND_COUNT_ERRORS > 0) {
        _exit(MEMCHECK_FOUND_ERROR);
    }
}

static inline void check_under_memcheck(const Plan *plan, const CallWord *arguments,
                                        const char *pool) {
    uint64_t bits = plan->result_bits;
    if (bits != 0 && !probe.fell_off) {
        require_initialised_word((uint64_t)result_room.integer & bits);
    } else if (plan->whole_answer != NULL && !probe.fell_off) {
        require_initialised_bytes(plan->whole_answer->bytes, plan->whole_answer->size);
    } else {
        FinishedCall call = finish_call(plan, arguments, pool);
        if (call.ending != CALL_FELL_OFF) {
            require_initialised_answers(&call);
        }
    }

    /* A leak check takes milliseconds, so it runs only each time that the blocks held double. */
    static long most_blocks_checked;
    long blocks = probe.blocks_held;
    if (blocks > 0 && blocks > 2 * most_blocks_checked) {
        most_blocks_checked = blocks;
        check_for_leaks();
    }
}

/* The C library has more ways to allocate than hooks.c counts. */
static void check_for_leaks_at_end(void) {
    if (probe.checker == CHECKER_MEMCHECK &&
        (probe.blocks_held != 0 || probe.request.uses_library || scanf_may_have_allocated())) {
        check_for_leaks();
    }
}

static inline void record_call(const FinishedCall *call) {
    uint8_t *answers = (uint8_t *)probe.exchange + probe.request.answers_at;
    volatile Reply *reply = &probe.exchange->reply;
    reply->answer_bytes = (uint64_t)(record_answers(call, answers + reply->answer_bytes) - answers);
}

/* The call that is being made, where its end may be far from its start. */
static Plan current;
static FinishedCall the_call;

/* A run ends its process, unless it is a trial. */
static void finish_run(int status) {
    result_room.integer = status;
    require_initialised_word((uint64_t)status);
    if (probe.request.has_trials) {
        trial_end();
    }
    the_call.result = (Value){&result_room, sizeof result_room.integer};
    the_call.ending = probe.fell_off ? CALL_FELL_OFF : CALL_RETURNED;
    if (probe.checker == CHECKER_NATIVE) {
        record_call(&the_call);
    }
    check_for_leaks_at_end();
    probe.exchange->reply.returned = 1;
    finish_request();
}

static _Noreturn void make_run(void) {
    probe.main_returns_status = probe.request.declared.size > 0;
    Value words = pool_get(the_call.pool, (ValueId)the_call.arguments[0].value);
    ProgramRun run = {current.adapted.function, program_arguments(probe.assignment->name, words),
                      &probe.main_returns_status, finish_run};
    if (probe.checker == CHECKER_NATIVE) {
        fill_stack_with_junk();
    }
    program_run(run);
}

static void make_the_call(void) {
    if (current.spec->is_run) {
        make_run();
    }
    current.spec->adapter(&current.adapted);
    if (has_surroundings(current.spec)) {
        surroundings_end();
    }
}

/* For a trial, and for a call that has surroundings. */
static void call_within(const CallWord *arguments, const char *pool) {
    the_call = (FinishedCall){current.spec, arguments, .pool = pool};
    if (probe.request.has_trials) {
        trial_make(make_the_call, current.writes_to_heap);
    } else {
        make_the_call();
    }
}

__attribute__((noinline)) void tttgrade_before_last_call(void) {
    __asm__ volatile("");
}

void make_calls(const FunctionAddress *functions) {
    uint8_t *shared = (uint8_t *)probe.exchange;
    volatile Reply *reply = &probe.exchange->reply;
    const CallWord *next = (const CallWord *)(void *)(shared + probe.request.calls_at);
    const char *pool = (const char *)shared + probe.request.pool_at;
    uint32_t planned = UINT32_MAX; /* the index of current.spec */
    size_t parameter_count = 0;

    for (uint32_t i = 0; i < probe.request.count; i++) {
        if (next->head.call != planned) {
            planned = next->head.call;
            make_plan(&current, &probe.assignment->calls[planned], functions[planned]);
            parameter_count = current.spec->parameter_count;
        }
        const CallWord *arguments = next + 1;
        current.adapted.integers = &arguments->integer;
        for (uint32_t left = current.pointers; left != 0; left &= left - 1) {
            unsigned position = (unsigned)__builtin_ctz(left);
            fill_buffer(&current, position, (ValueId)arguments[position].value, pool);
        }
        if (current.has_extras) {
            apply_extras(&current, next->head, arguments, pool);
        }
        next = arguments + parameter_count;

        if (i + 1 == probe.request.count) {
            tttgrade_before_last_call();
        }
        if (current.is_indirect) {
            call_within(arguments, pool);
        } else {
            current.spec->adapter(&current.adapted);
        }

        if (probe.checker == CHECKER_MEMCHECK) {
            check_under_memcheck(&current, arguments, pool);
            reply->returned = i + 1;
            continue;
        }
        FinishedCall call = finish_call(&current, arguments, pool);
        if (probe.checker == CHECKER_NATIVE) {
            record_call(&call);
        }
        reply->returned = i + 1;
        if (probe.steps > probe.request.step_budget) {
            break;
        }
    }
    check_for_leaks_at_end();
}
