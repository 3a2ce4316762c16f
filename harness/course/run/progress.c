/* Estimates the time left from the mean time that a submission has taken so far. */
#include "course/run/progress.h"

#include "base/base.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

enum { LOG_LINES = 20, LINE_WIDTH = 50 };

static const char *duration(double seconds) {
    long whole = lround(ceil(seconds));
    if (whole < 60) {
        return format("%ld s", whole);
    }
    return format("%ld min %02ld s", whole / 60, whole % 60);
}

static const char *progress_line(const Progress *progress) {
    double spent = seconds_now() - progress->start;
    if (progress->done == progress->total) {
        return format("%zu of %zu, in %s", progress->done, progress->total, duration(spent));
    }
    double left = spent / (double)progress->done * (double)(progress->total - progress->done);
    return format("%zu of %zu, about %s left", progress->done, progress->total, duration(left));
}

void progress_advance(Progress *progress) {
    size_t lines_before = progress->done * LOG_LINES / progress->total;
    progress->done++;
    if (isatty(STDERR_FILENO)) {
        fprintf(stderr, "\r%-*s", LINE_WIDTH, progress_line(progress));
        if (progress->done == progress->total) {
            fputc('\n', stderr);
        }
    } else if (progress->done * LOG_LINES / progress->total > lines_before) {
        fprintf(stderr, "%s\n", progress_line(progress));
    }
}
