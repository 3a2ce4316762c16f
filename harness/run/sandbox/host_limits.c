/* Compares each inherited limit with what a grading needs. */
#include "run/sandbox/host_limits.h"

#include "base/base.h"

#include <errno.h>
#include <stdio.h>
#include <sys/resource.h>

typedef struct {
    unsigned resource;
    char flag; /* of the shell's ulimit */
    const char *what;
    rlim_t unit;           /* in which ulimit counts */
    rlim_t least;          /* in that unit */
    bool stops_sanitizers; /* they reserve terabytes of addresses, so any such limit does */
} Need;

static const Need NEEDS[] = {
    {RLIMIT_NOFILE, 'n', "open files", 1, 128, false},
    {RLIMIT_AS, 'v', "kB of address space", 1024, 1000000, true},
    {RLIMIT_DATA, 'd', "kB of data", 1024, 500000, true},
    {RLIMIT_STACK, 's', "kB of stack", 1024, 8192, false},
    {RLIMIT_CPU, 't', "seconds of CPU time", 1, 10, false},
};

static void check(const Need *need) {
    struct rlimit limit;
    if (getrlimit(need->resource, &limit) != 0) {
        return;
    }
    rlim_t least = need->least * need->unit;
    unsigned long long most = limit.rlim_max / need->unit;
    if (limit.rlim_max < least) {
        fault("`ulimit -%c` allows %llu %s, and grading needs at least %llu. Grade from a shell "
              "without that limit.",
              need->flag, most, need->what, (unsigned long long)need->least);
    }
    if (need->stops_sanitizers && limit.rlim_max != RLIM_INFINITY) {
        fprintf(stderr,
                "%s: `ulimit -%c` allows %llu %s, and the sanitizers cannot start under any such "
                "limit. For a full check, grade from a shell without it.\n",
                program_invocation_short_name, need->flag, most, need->what);
    }
    if (need->stops_sanitizers) {
        limit.rlim_cur = limit.rlim_max;
    } else if (limit.rlim_cur < least) {
        limit.rlim_cur = least;
    }
    setrlimit(need->resource, &limit);
}

void host_limits_check(void) {
    for (size_t i = 0; i < COUNT_OF(NEEDS); i++) {
        check(&NEEDS[i]);
    }
}
