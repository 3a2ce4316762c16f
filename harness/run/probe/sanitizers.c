/* Linked into the sanitizers' probe only: turns ASan's and UBSan's first report into a
 * RuntimeError. */
#include "run/probe/probe.h"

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

static RuntimeErrorKind kind_of(const char *name) {
    if (equal(name, "heap-use-after-free")) {
        return ERROR_USE_AFTER_FREE;
    }
    if (starts_with(name, "stack-use-after")) {
        return ERROR_USE_AFTER_RETURN;
    }
    if (ends_with(name, "-free")) {
        return ERROR_BAD_FREE;
    }
    return ends_with(name, "-overlap") ? ERROR_OVERLAP : ERROR_OUT_OF_BOUNDS;
}

static void on_asan_report(const char *report) {
    RuntimeError *error = runtime_error_begin(kind_of(__asan_get_report_description()));
    snprintf(error->raw, sizeof error->raw, "%s", report);
    error->is_write = __asan_get_report_access_type();

    char *address = __asan_get_report_address();
    void *start = NULL;
    size_t size = 0;
    const char *region =
        __asan_locate_address(address, error->name, sizeof error->name, &start, &size);
    if (ends_with(error->name, ".addr")) { /* how clang names a parameter */
        *strrchr(error->name, '.') = '\0';
    }
    if (start) {
        error->size = (int64_t)size;
        error->offset = address - (char *)start;
    }
    for (int i = 0; i < MOST_PARAMETERS; i++) {
        if (start != NULL && start == probe.buffers[i].bytes) {
            error->buffer = i + 1;
        }
    }
    if (region && equal(region, "heap")) {
        int thread;
        void *stack[16];
        size_t depth = __asan_get_free_stack(address, stack, COUNT_OF(stack), &thread);
        if (error->kind == ERROR_OUT_OF_BOUNDS) {
            depth = __asan_get_alloc_stack(address, stack, COUNT_OF(stack), &thread);
        }
        error->origin = trace_of(stack, depth);
        error->origin_is_heap = true;
    }
    _exit(1);
}

void __ubsan_on_report(void) {
    const char *kind;
    const char *message;
    const char *file;
    unsigned line;
    unsigned column;
    char *address;
    __ubsan_get_current_report_data(&kind, &message, &file, &line, &column, &address);
    bool is_null = strstr(kind, "null") != NULL;
    RuntimeError *error = runtime_error_begin(is_null ? ERROR_NULL : ERROR_UNDEFINED);
    snprintf(error->name, sizeof error->name, "%s", kind);
    snprintf(error->detail, sizeof error->detail, "%s", message);
    snprintf(error->raw, sizeof error->raw, "%s:%u:%u: runtime error: %s", file, line, column,
             message);
    _exit(1);
}

__attribute__((constructor)) static void listen_to_asan(void) {
    __asan_set_error_report_callback(on_asan_report);
}
