#include "course/progress.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

enum { LOG_LINES = 20, LINE_WIDTH = 50 };

static const char *duration(double seconds) {
    long whole = lround(ceil(seconds));
    return whole < 60 ? format("%ld s", whole) : format("%ld min %02ld s", whole / 60, whole % 60);
}

void progress_advance(Progress *progress) {
    size_t done = ++progress->done, total = progress->total;
    double spent = seconds_now() - progress->start;
    const char *line = done == total
                           ? format("%zu of %zu, in %s", done, total, duration(spent))
                           : format("%zu of %zu, about %s left", done, total,
                                    duration(spent / (double)done * (double)(total - done)));
    if (isatty(STDERR_FILENO)) {
        fprintf(stderr, "\r%-*s%s", LINE_WIDTH, line, done == total ? "\n" : "");
    } else if (done * LOG_LINES / total > (done - 1) * LOG_LINES / total) {
        fprintf(stderr, "%s\n", line);
    }
}
