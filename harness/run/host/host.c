/* Loads the student's library, and catches its crashes and memory errors with the probe's own code.
 * So they are recorded exactly as in grading, and can be explained in the same words. */
#include "run/host/internal.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

Probe probe;

static Exchange exchange; /* the probe's code writes an error here, and then calls _exit */
static int errors_file = -1;

/* Only a host with the sanitizers has this. */
__attribute__((weak)) void __sanitizer_set_report_fd(void *descriptor);

bool host_is_sealed(void) {
    return getenv(SEALED_VARIABLE) != NULL;
}

void host_record(const RuntimeError *error, int exit_status) {
    static ErrorRecord record;
    record.exit_status = exit_status;
    record.error = *error;
    host_name_test(record.test);
    if (errors_file >= 0 && write(errors_file, &record, sizeof record) < 0) {
        perror("cannot record an error");
    }
}

_Noreturn void __real__exit(int status);

/* The host is linked with --wrap=_exit. What was printed before a crash is not lost. */
_Noreturn void __wrap__exit(int status) {
    RuntimeErrorKind kind = (RuntimeErrorKind)exchange.reply.error.kind;
    if (kind != ERROR_NONE && kind != ERROR_EXIT) {
        fflush(stdout);
        host_record(&exchange.reply.error, 0);
        host_end_after(&exchange.reply.error);
    }
    __real__exit(status);
}

/* The next three are called as in grading, and have nothing to do here. */
void tttgrade_fell_off(const char *function) {
    (void)function;
}

void program_note_stack(void) {
}

bool is_program_argument(const void *block) {
    (void)block;
    return false;
}

/* A sealed process can open nothing, so this is done first. */
static void open_files(void) {
    const char *path = getenv(ERRORS_VARIABLE);
    if (path != NULL) {
        errors_file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    }
    if (__sanitizer_set_report_fd != NULL) { /* a report is explained, and not printed */
        intptr_t nothing = open("/dev/null", O_WRONLY | O_CLOEXEC);
        __sanitizer_set_report_fd((void *)nothing); /* NOLINT(performance-no-int-to-ptr) */
    }
    void *address;
    backtrace(&address, 1); /* loads a library */
}

void *host_load(const char *filter_file) {
    const char *path = getenv(LIBRARY_VARIABLE);
    if (path == NULL) {
        fputs("This program is run by tttgrade.\n", stderr);
        exit(EXIT_BAD_INPUT);
    }
    probe.exchange = &exchange;
    probe.has_threads = true;
    snprintf(probe.request.library, sizeof probe.request.library, "%s", path);
    runtime_errors_catch();
    open_files();
    if (host_is_sealed()) {
        setvbuf(stdout, NULL, _IONBF, 0); /* a prompt must show, though stdout is a pipe */
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
        locale_prepare();
        confine_prepare(filter_file);
        confine_loading(0);
    }
    void *library = dlopen(path, RTLD_LAZY);
    if (library == NULL) {
        fprintf(stderr, "The program cannot be loaded: %s\n", dlerror());
        exit(EXIT_POINTS_LOST);
    }
    return library;
}
