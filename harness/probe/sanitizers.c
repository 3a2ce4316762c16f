/* Linked into the sanitizers' probe only: turns ASan's and UBSan's first report into a Mishap. */
#include "probe/probe.h"

#include <sanitizer/asan_interface.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

void __ubsan_get_current_report_data(const char **kind, const char **message, const char **file,
                                     unsigned *line, unsigned *column, char **address);

/* Leaks are Memcheck's job, signals are the probe's, and the grader finds the lines itself. */
const char *__asan_default_options(void) {
    return "detect_leaks=0:symbolize=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:"
           "use_sigaltstack=0:allocator_may_return_null=1:quarantine_size_mb=16:"
           "strict_string_checks=1:detect_stack_use_after_return=1:detect_odr_violation=0:"
           "print_legend=0:fast_unwind_on_fatal=1";
}

const char *__ubsan_default_options(void) {
    return "symbolize=0";
}

/* -fsanitize-coverage=trace-pc calls this in each basic block: a measure of work that, unlike
 * time, is the same on every run. */
void __sanitizer_cov_trace_pc(void) {
    probe.steps++;
}

static MishapKind kind_of(const char *name) {
    if (equal(name, "heap-use-after-free")) {
        return MISHAP_USE_AFTER_FREE;
    }
    if (starts_with(name, "stack-use-after")) {
        return MISHAP_USE_AFTER_RETURN;
    }
    if (ends_with(name, "-free")) {
        return MISHAP_BAD_FREE;
    }
    return ends_with(name, "-overlap") ? MISHAP_OVERLAP : MISHAP_OUT_OF_BOUNDS;
}

static void on_asan_report(const char *report) {
    Mishap *mishap = mishap_begin(kind_of(__asan_get_report_description()));
    snprintf(mishap->raw, sizeof mishap->raw, "%s", report);
    mishap->is_write = __asan_get_report_access_type();

    char *address = __asan_get_report_address();
    void *start = NULL, *stack[16];
    size_t size = 0;
    const char *region =
        __asan_locate_address(address, mishap->name, sizeof mishap->name, &start, &size);
    if (start) {
        mishap->size = (int64_t)size;
        mishap->offset = address - (char *)start;
    }
    for (int i = 0; i < MAX_BUFFERS; i++) {
        mishap->buffer = start && start == probe.call.buffer[i] ? i + 1 : mishap->buffer;
    }
    if (region && equal(region, "heap")) {
        int thread;
        size_t depth = __asan_get_free_stack(address, stack, COUNT_OF(stack), &thread);
        if (mishap->kind == MISHAP_OUT_OF_BOUNDS) {
            depth = __asan_get_alloc_stack(address, stack, COUNT_OF(stack), &thread);
        }
        mishap->origin = trace_of(stack, depth);
        mishap->origin_is_heap = true;
    }
    _exit(1);
}

void __ubsan_on_report(void) {
    const char *kind, *message, *file;
    unsigned line, column;
    char *address;
    __ubsan_get_current_report_data(&kind, &message, &file, &line, &column, &address);
    bool is_null = strstr(kind, "null") != NULL;
    Mishap *mishap = mishap_begin(is_null ? MISHAP_NULL : MISHAP_UNDEFINED);
    snprintf(mishap->name, sizeof mishap->name, "%s", kind);
    snprintf(mishap->detail, sizeof mishap->detail, "%s", message);
    snprintf(mishap->raw, sizeof mishap->raw, "%s:%u:%u: runtime error: %s", file, line, column,
             message);
    _exit(1);
}

__attribute__((constructor)) static void listen_to_asan(void) {
    __asan_set_error_report_callback(on_asan_report);
}
