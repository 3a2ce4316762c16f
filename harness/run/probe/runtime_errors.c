/* Records how and where a call failed to return. */
#include "run/probe/probe.h"

#include <execinfo.h>
#include <link.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

enum { FIRST_PAGE = 4096, LARGEST_STACK = 64 << 20 };

static uintptr_t stack_top;

/* Where the student's library lies in memory. Both are 0 until that is known. */
static uintptr_t library_start;
static uintptr_t library_end;

static int note_library(struct dl_phdr_info *library, size_t size, void *unused) {
    (void)size;
    (void)unused;
    if (!equal(library->dlpi_name, probe.request.library)) {
        return 0;
    }
    library_start = library->dlpi_addr;
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        library_end = MAX(library_end, library_start + segment->p_vaddr + segment->p_memsz);
    }
    return 1;
}

void runtime_errors_find_library(void) {
    dl_iterate_phdr(note_library, NULL);
}

Trace trace_of(void *const *addresses, size_t count) {
    if (library_end == 0) { /* the error is in a constructor */
        runtime_errors_find_library();
    }
    Trace trace = {0};
    size_t used = 0;
    for (size_t i = 0; i < count && used < TRACE_DEPTH; i++) {
        uintptr_t address = (uintptr_t)addresses[i];
        if (address > library_start && address <= library_end) {
            /* A return address is just past its call, and may be on the next line. */
            trace.offsets[used++] = (uint32_t)(address - library_start - 1);
        }
    }
    return trace;
}

RuntimeError *runtime_error_begin(RuntimeErrorKind kind) {
    if (probe.exchange == NULL) {
        _exit(EXIT_GRADER_FAULT);
    }
    RuntimeError *error = &probe.exchange->reply.error;
    error->kind = (int32_t)kind;
    /* Memcheck writes a trace of its own, and the search for a hint needs none. */
    if (probe.checker != CHECKER_MEMCHECK && probe.request.steps_per_call == 0) {
        void *addresses[32];
        error->at = trace_of(addresses, (size_t)backtrace(addresses, COUNT_OF(addresses)));
    }
    return error;
}

/* Tells the usual causes of a segmentation fault apart, by the address that was used. */
static RuntimeErrorKind kind_of_signal(int number, const siginfo_t *details) {
    bool is_bad_access = (number == SIGSEGV || number == SIGBUS) && details->si_code > 0;
    if (!is_bad_access) {
        return ERROR_SIGNAL;
    }
    if (details->si_code == SI_KERNEL) { /* the kernel gives no address */
        return ERROR_WILD_POINTER;
    }
    uintptr_t address = (uintptr_t)details->si_addr;
    if (address < FIRST_PAGE) {
        return ERROR_NULL;
    }
    return stack_top - address < LARGEST_STACK ? ERROR_STACK_FULL : ERROR_WILD_POINTER;
}

static void on_signal(int number, siginfo_t *details, void *context) {
    (void)context;
    if (number != SIGABRT) {
        abandon_any_trial();
    }
    RuntimeError *error = runtime_error_begin(kind_of_signal(number, details));
    error->signal_number = number;
    _exit(1);
}

static void on_exit_called(void) {
    runtime_error_begin(ERROR_EXIT);
}

void tttgrade_absent_called(void) {
    runtime_error_begin(ERROR_ABSENT_FUNCTION);
    _exit(1);
}

void runtime_errors_catch(void) {
    static const int SIGNALS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
    static char spare_stack[1 << 17]; /* for when endless recursion has used up the real one */
    stack_top = (uintptr_t)__builtin_frame_address(0);
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        sigaction(SIGNALS[i], &action, NULL);
    }
    atexit(on_exit_called);
}
