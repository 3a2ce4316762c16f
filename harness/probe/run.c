/* One trial: the loop that calls the student's function. Valgrind runs it for every case, so it
 * does as little per call as it can. */
#include "probe/probe.h"

#include <dlfcn.h>
#include <link.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

enum { SEED = 19683, SCRUBBED_STACK = 65536 };

typedef struct {
    uint8_t *bytes;
    size_t size, input_at, answer_at;
    bool is_junk;
} Buffer;

static Buffer buffers[MAX_BUFFERS];
static uint8_t junk[MAX_VALUE_SIZE];
static alignas(max_align_t) uint8_t result[MAX_VALUE_SIZE];

/* memcpy, which both tools replace by something much slower for so few bytes. */
static inline void copy(uint8_t *to, const uint8_t *from, size_t size) {
    for (; size >= 8; size -= 8, to += 8, from += 8) {
        __builtin_memcpy(to, from, 8);
    }
    while (size-- > 0) {
        *(volatile uint8_t *)to++ = *from++;
    }
}

/* Makes Memcheck object if any bit is uninitialised, by using the bytes in an address. That is far
 * cheaper than asking it. */
static inline void require_initialised(const uint8_t *bytes, size_t size) {
    static volatile uint8_t table[256];
    uint8_t mixed = 0;
    while (size-- > 0) {
        mixed ^= *bytes++;
    }
    table[0] = table[mixed];
}

/* Which bits of the register are the result, in the student's own declaration. */
static Whole declared_bits(size_t declared_size) {
    return declared_size < sizeof(Whole) ? ((Whole)1 << 8 * declared_size) - 1 : -1;
}

static void make_buffers(const Layout *layout, bool is_swapped) {
    memset(junk, JUNK, sizeof junk);
    for (size_t i = 0, made = 0; i < layout->parameter_count; i++) {
        const Parameter *parameter = &probe.function->parameters[i];
        if (is_buffer(parameter->type)) {
            size_t size = parameter->type->size;
            buffers[made] =
                (Buffer){malloc(size), size, layout->parameters[i].input_at,
                         layout->parameters[i].answer_at, parameter->role == ROLE_OUTPUT};
            probe.call.buffer[is_swapped ? 1 - made : made] = buffers[made].bytes;
            made++;
        }
    }
}

/* What an uninitialised variable holds must not depend on what the probe did before. */
__attribute__((noinline)) static void scrub_stack(void) {
    uint8_t below[SCRUBBED_STACK];
    memset(below, JUNK, sizeof below);
    __asm__ volatile("" : : "r"(below) : "memory");
}

/* A lost block ends the process here, through Memcheck's --exit-on-first-error. */
static void check_for_leaks(void) {
    VALGRIND_DO_LEAK_CHECK;
    if (VALGRIND_COUNT_ERRORS > 0) {
        _exit(MEMCHECK_FOUND_ERROR);
    }
}

/* Where this call's output ends, once all past its cap is dropped. */
static uint32_t end_of_output(uint32_t start) {
    fflush(stdout);
    off_t end = lseek(STDOUT_FILENO, 0, SEEK_CUR);
    if (end < start || end > start + OUTPUT_PER_CALL) {
        end = lseek(STDOUT_FILENO, end < start ? start : start + OUTPUT_PER_CALL, SEEK_SET);
    }
    return (uint32_t)end;
}

__attribute__((noinline)) static void call_on_each(Request request, const Layout *layout,
                                                   Regions regions) {
    uint8_t *shared = (uint8_t *)probe.exchange;
    volatile Reply *reply = &probe.exchange->reply;
    const uint8_t *input = shared + regions.inputs_at;
    uint8_t *answer = shared + regions.answers_at;
    uint32_t *print_ends = (uint32_t *)(shared + regions.print_ends_at), printed = 0;

    const Type *type = probe.function->result;
    const size_t result_size = type ? type->size : 0;
    const bool is_whole = type && !is_buffer(type), is_truth = type && type->kind == KIND_TRUTH;
    const Whole bits = declared_bits(request.declared_size);
    const Buffer *const end = buffers + layout->buffer_count;
    const uint8_t *graded = result;
    for (const Buffer *buffer = buffers; buffer < end; buffer++) {
        graded =
            buffer->answer_at == layout->graded_at && layout->graded_into ? buffer->bytes : graded;
    }
    long most_blocks_checked = 0;

    for (uint32_t i = 0; i < request.count && probe.steps <= request.step_budget; i++) {
        for (const Buffer *buffer = buffers; buffer < end; buffer++) {
            copy(buffer->bytes, buffer->is_junk ? junk : input + buffer->input_at, buffer->size);
        }
        probe.call.number = (const int32_t *)input;
        probe.function->call(&probe.call);
        if (is_whole) {
            Whole whole = is_truth ? (probe.call.whole & bits) != 0 : probe.call.whole & bits;
            __builtin_memcpy(result, &whole, sizeof whole);
        }

        if (probe.pass == PASS_NATIVE) {
            answer[FLAGS_AT] = probe.fell_off ? ANSWER_FELL_OFF : ANSWER_RETURNED;
            copy(answer + RESULT_AT, result, result_size);
            for (const Buffer *buffer = buffers; buffer < end; buffer++) {
                copy(answer + buffer->answer_at, buffer->bytes, buffer->size);
            }
            if (request.capture != CAPTURE_NOTHING) {
                print_ends[i] = printed = end_of_output(printed);
            }
            probe.fell_off = false;
            answer += layout->answer_size;
        } else if (probe.pass == PASS_MEMCHECK) {
            if (!probe.fell_off) {
                require_initialised(graded, layout->graded_size);
            }
            probe.fell_off = false;
            /* A check takes milliseconds, so it runs only as the blocks held double. */
            if (probe.blocks_held > 2 * most_blocks_checked) {
                most_blocks_checked = probe.blocks_held;
                check_for_leaks();
            }
        }
        input += layout->input_size;
        reply->returned = i + 1;
    }
    if (probe.pass == PASS_MEMCHECK && probe.blocks_held != 0) {
        check_for_leaks();
    }
}

static void *load(const char *path, int visibility) {
    void *library = dlopen(path, RTLD_NOW | visibility);
    if (library == NULL) {
        Mishap *mishap = &probe.exchange->reply.mishap;
        strncpy(mishap->detail, dlerror(), sizeof mishap->detail - 1);
    }
    return library;
}

static void load_stand_ins(const int *descriptors, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char path[32];
        snprintf(path, sizeof path, "/proc/self/fd/%d", descriptors[i]);
        if (load(path, RTLD_GLOBAL) == NULL) {
            _exit(0);
        }
    }
    for (size_t i = 0; i < count; i++) {
        close(descriptors[i]);
    }
}

void run_trial(const int *descriptors, size_t count) {
    VALGRIND_CLO_CHANGE("--leak-check=no"); /* at exit; XML output switches it on */
    size_t size = (size_t)lseek(descriptors[SENT_EXCHANGE], 0, SEEK_END);
    void *shared =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptors[SENT_EXCHANGE], 0);
    if (shared == MAP_FAILED) {
        _exit(EXIT_GRADER_FAULT);
    }
    probe.exchange = shared;
    Reply *reply = &probe.exchange->reply;
    Request request = probe.exchange->request;
    probe.function = &assignment_at(request.assignment)->functions[request.function];
    dup2(descriptors[SENT_OUTPUT], STDOUT_FILENO);
    if (request.capture == CAPTURE_EVERYTHING) {
        dup2(STDOUT_FILENO, STDERR_FILENO);
        setvbuf(stdout, NULL, _IONBF, 0); /* so that a crash loses nothing */
    }
    close(descriptors[SENT_OUTPUT]);
    close(descriptors[SENT_EXCHANGE]);

    Layout layout = layout_of(probe.function);
    probe.call =
        (Call){.declared_size = request.declared_size, .heap = &WATCHED_HEAP, .result = result};
    confine_loading(size);
    reply->stage = STAGE_LOADING_STAND_INS;
    load_stand_ins(descriptors + SENT_STAND_INS, count - SENT_STAND_INS);
    reply->stage = STAGE_LOADING;
    srand(SEED);
    void *library = load(request.library, RTLD_LOCAL);
    probe.call.function = library ? (Symbol)dlsym(library, probe.function->name) : NULL;
    if (probe.call.function == NULL) {
        reply->stage = STAGE_LOAD_FAILED;
        _exit(0);
    }
    reply->load_address = ((struct link_map *)library)->l_addr;
    reply->srand_calls = 0;

    make_buffers(&layout, request.swaps_buffers);
    if (request.capture == CAPTURE_EACH_CALL) {
        fflush(stdout);
        lseek(STDOUT_FILENO, 0, SEEK_SET);
    }
    if (probe.pass == PASS_NATIVE) {
        scrub_stack();
    }
    reply->stage = STAGE_CALLING;
    call_on_each(request, &layout, regions_of(&layout, request.count));
    reply->steps = probe.steps;
    reply->stage = STAGE_FINISHED;
    _exit(0);
}

static void call_nothing(Call *call) {
    call->heap->release(call->heap->allocate(1));
}

void rehearse_trial(void) {
    static const Type BUFFER = {KIND_BYTES, .size = CELL_COUNT}, ANSWER = {KIND_TRUTH, .size = 1};
    static const Function NOBODYS = {
        "", call_nothing, &ANSWER,
        .parameters = {{"", &BUFFER, ROLE_BOARD}, {"", &ANSWER, ROLE_ARGUMENT}}};
    static struct {
        Exchange exchange;
        uint8_t regions[256];
    } pretend;
    void *library = dlopen("./warm.so", RTLD_NOW);
    if (library && dlsym(library, "tttgrade_start")) {
        dlclose(library);
    }
    probe = (Probe){PASS_MEMCHECK, &pretend.exchange, &NOBODYS, .call.heap = &WATCHED_HEAP};
    Layout layout = layout_of(&NOBODYS);
    make_buffers(&layout, false);
    call_on_each((Request){.count = 2, .step_budget = 1}, &layout, regions_of(&layout, 2));
    free(buffers[0].bytes);
    probe = (Probe){.pass = PASS_MEMCHECK};
}
