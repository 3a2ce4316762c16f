#include "run/runner/limits.h"

#include "base/base.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { LOOK_EVERY_MS = 10 };

/* If the machine is too busy to give a fork its CPU time within this many seconds, plus this many
 * times its limit, that is the grader's fault. */
static const double PATIENCE_SECONDS = 60;
static const double PATIENCE_FACTOR = 50;

typedef struct {
    double cpu_seconds;
    bool wants_to_run; /* it is not asleep */
    size_t memory;
} Usage;

bool is_readable_within(int descriptor, int milliseconds) {
    return poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, milliseconds) > 0;
}

static double cpu_seconds_of(pid_t process) {
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0) {
        return 0;
    }
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

static Usage usage_of(const WatchedFork *fork) {
    enum { STATE_FIELD = 0, PAGES_FIELD = 21 }; /* after the name, in proc(5)'s stat */
    Usage usage = {.cpu_seconds = cpu_seconds_of(fork->process)};
    MemoryMark *mark = memory_mark();
    Text line;
    if (read_file(format("/proc/%d/stat", fork->process), &line) && strrchr(line.bytes, ')')) {
        Strings fields = strings_split(strrchr(line.bytes, ')') + 1, " ");
        if (fields.count > PAGES_FIELD) {
            usage.wants_to_run = strchr("RDZ", fields.items[STATE_FIELD][0]) != NULL;
            usage.memory = strtoul(fields.items[PAGES_FIELD], NULL, 10) * (size_t)getpagesize();
        }
    }
    memory_release(mark);
    struct stat output;
    if (fstat(fork->output, &output) == 0) {
        usage.memory += (size_t)output.st_blocks * 512;
    }
    return usage;
}

Ending watch_fork(const WatchedFork *fork, const ProbeRequest *request, double *seconds) {
    const double interval = (double)LOOK_EVERY_MS / 1e3;
    double deadline = seconds_now() + PATIENCE_SECONDS + PATIENCE_FACTOR * request->seconds_in_all;
    double cpu = 0;
    double asleep = 0;
    double at_last_return = 0;
    uint32_t returned_before = 0;
    *seconds = 0;
    while (!is_readable_within(fork->status_socket, LOOK_EVERY_MS)) {
        Usage usage = usage_of(fork);
        if (!usage.wants_to_run && usage.cpu_seconds - cpu <= interval / 2) {
            asleep += interval;
        }
        if (usage.cpu_seconds > cpu) {
            cpu = usage.cpu_seconds;
        }
        *seconds = cpu + asleep;

        uint32_t returned;
        off_t returned_at = offsetof(Exchange, reply.returned);
        if (pread(fork->exchange, &returned, sizeof returned, returned_at) < 0) {
            return ENDING_UNAVAILABLE;
        }
        if (returned != returned_before) {
            returned_before = returned;
            at_last_return = *seconds;
        }

        if (*seconds - at_last_return > request->seconds_per_call) {
            return ENDING_HUNG;
        }
        if (*seconds > request->seconds_in_all) {
            return ENDING_TOO_SLOW;
        }
        if (fork->most_memory > 0 && usage.memory > fork->most_memory) {
            return ENDING_OUT_OF_MEMORY;
        }
        if (seconds_now() > deadline) {
            return ENDING_UNAVAILABLE;
        }
    }
    return ENDING_FINISHED;
}
