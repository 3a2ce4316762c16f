/* Records how and where a call failed to return. */
#include "probe/probe.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { FIRST_PAGE = 4096, LARGEST_STACK = 64 << 20 };

static uintptr_t stack_top;

Trace trace_of(void *const *addresses, size_t count) {
    Trace trace = {0};
    for (size_t i = 0, used = 0; i < count && used < TRACE_DEPTH; i++) {
        Dl_info place;
        if (dladdr(addresses[i], &place) &&
            equal(place.dli_fname, probe.exchange->request.library)) {
            /* A return address is just past its call, and may be on the next line. */
            trace.offsets[used++] = (uint32_t)((char *)addresses[i] - (char *)place.dli_fbase - 1);
        }
    }
    return trace;
}

Mishap *mishap_begin(MishapKind kind) {
    if (probe.exchange == NULL) {
        _exit(EXIT_GRADER_FAULT);
    }
    Mishap *mishap = &probe.exchange->reply.mishap;
    mishap->kind = (int32_t)kind;
    if (probe.pass != PASS_MEMCHECK) {
        void *addresses[32];
        mishap->at = trace_of(addresses, (size_t)backtrace(addresses, COUNT_OF(addresses)));
    }
    return mishap;
}

static void on_signal(int number, siginfo_t *details, void *context) {
    (void)context;
    uintptr_t address = (uintptr_t)details->si_addr;
    MishapKind kind = MISHAP_SIGNAL;
    if ((number == SIGSEGV || number == SIGBUS) && details->si_code > 0) {
        bool has_address = details->si_code != SI_KERNEL;
        kind = has_address && address < FIRST_PAGE                  ? MISHAP_NULL
               : has_address && stack_top - address < LARGEST_STACK ? MISHAP_STACK_FULL
                                                                    : MISHAP_WILD_POINTER;
    }
    mishap_begin(kind)->signal_number = number;
    _exit(1);
}

static void on_exit_called(void) {
    mishap_begin(MISHAP_EXIT);
}

void tttgrade_absent_called(void) {
    mishap_begin(MISHAP_ABSENT_FUNCTION);
    _exit(1);
}

void mishaps_catch(void) {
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
