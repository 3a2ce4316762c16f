/* Loads the student's library, and catches its crashes and memory errors with the probe's own code.
 * So they are recorded exactly as in grading, and can be explained in the same words. */
#include "cli/host/host.h"

#include "probe/probe.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

Probe probe;
void *host_library;

static Exchange exchange; /* the probe's code writes an error here, and then calls _exit */

void host_record(const RuntimeError *error, int exit_status) {
    static ErrorRecord record;
    record.process = getpid();
    record.exit_status = exit_status;
    record.error = *error;
    host_name_test(record.test);
    const char *path = getenv(ERRORS_VARIABLE);
    int file = path ? open(path, O_WRONLY | O_APPEND | O_CREAT, 0600) : -1;
    if (file >= 0 && write(file, &record, sizeof record) < 0) {
        perror(path);
    }
    close(file);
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

/* The student's library calls these two in grading, and they have nothing to do here. */
void tttgrade_seal(void) {
}

void tttgrade_fell_off(const char *function) {
    (void)function;
}

/* A constructor, because Criterion starts each test without passing through main. */
__attribute__((constructor)) static void load_library(void) {
    const char *path = getenv(LIBRARY_VARIABLE);
    if (path == NULL) {
        fputs("This program is run by tttgrade.\n", stderr);
        exit(EXIT_BAD_INPUT);
    }
    probe.exchange = &exchange;
    snprintf(probe.request.library, sizeof probe.request.library, "%s", path);
    runtime_errors_catch();
    host_library = dlopen(path, RTLD_LAZY);
    if (host_library == NULL) {
        fprintf(stderr, "The program cannot be loaded: %s\n", dlerror());
        exit(EXIT_POINTS_LOST);
    }
}
