/* Narrows a fork's sandbox in two steps, before any student code runs in it. */
#include "run/probe/probe.h"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { PROBE_OWN_MEMORY = 8 * MEGABYTE };

typedef struct {
    struct sock_filter steps[512];
    unsigned short count; /* 0 where there is no seccomp */
} Program;

static Program loading;
static Program sealed;
static bool limits_memory;

static void load(Program *program, const char *file) {
    int descriptor = open(file, O_RDONLY);
    if (descriptor >= 0) {
        ssize_t size = read(descriptor, program->steps, sizeof program->steps);
        if (size <= 0 || size == sizeof program->steps) {
            _exit(EXIT_GRADER_FAULT);
        }
        program->count = (unsigned short)((size_t)size / sizeof *program->steps);
        close(descriptor);
    }
}

/* Valgrind knows only the older call, which binds one thread. */
static bool install(struct sock_fprog filter) {
    if (probe.has_threads) {
        return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_TSYNC, &filter) ==
               0;
    }
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter, 0, 0) == 0;
}

static void enforce(Program *program) {
    if (program->count > 0 && !install((struct sock_fprog){program->count, program->steps})) {
        probe.exchange->reply.stage = STAGE_STARTING;
        _exit(EXIT_GRADER_FAULT);
    }
    program->count = 0;
}

void confine_prepare(const char *loading_file) {
    load(&loading, loading_file);
    load(&sealed, SEALED_FILTER_FILE);
    /* Neither memory checker starts under a limit on addresses. The runner watches their size
     * instead. */
    limits_memory = probe.checker == CHECKER_NATIVE && getenv(LIMIT_MEMORY_VARIABLE);
}

void confine_loading(size_t exchange_size) {
    if (limits_memory) {
        rlim_t most = MEMORY_LIMIT + PROBE_OWN_MEMORY + exchange_size;
        setrlimit(RLIMIT_AS, &(struct rlimit){most, most});
    }
    for (size_t i = 0; i < loading.count; i++) {
        if (loading.steps[i].k == OWN_PID_PLACEHOLDER) {
            loading.steps[i].k = (uint32_t)getpid();
        }
    }
    enforce(&loading);
}

/* student_init.c calls this when the loader is done with the student's library, ahead of its
 * constructors. */
void tttgrade_seal(void) {
    if (probe.exchange) {
        enforce(&sealed);
    }
}

/* A locale is read from files, which a sealed process cannot open. So one is loaded beforehand, and
 * stands for every other: the grade must not depend on which of them a machine has. */
static const char LOADED_LOCALE[] = "C.UTF-8";

void locale_prepare(void) {
    static volatile locale_t in_use; /* the C library keeps it for as long as it is */
    if (in_use == NULL) {
        in_use = newlocale(LC_ALL_MASK, LOADED_LOCALE, NULL);
    }
}

char *__wrap_setlocale(int category, const char *name) {
    bool is_plain = name == NULL || equal(name, "C") || equal(name, "POSIX");
    bool is_saved_mixture = !is_plain && strchr(name, '=') != NULL;
    return setlocale(category, is_plain || is_saved_mixture ? name : LOADED_LOCALE);
}
