/* Writes a result's reports, and chooses the exit status. */
#include "grading/grader.h"

#include "base/base.h"
#include "report/report.h"
#include "run/run.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool has_deduction(const Result *result) {
    FOR_EACH (const AssignmentResult *assignment, result->assignments) {
        for (size_t i = 0; i < assignment->deductions.count; i++) {
            if (costs_points(&assignment->deductions.items[i])) {
                return true;
            }
        }
    }
    return false;
}

static bool reaches(const Result *result, double percentage) {
    const double ROUNDING = 1e-6;
    return result->score * 100 + ROUNDING >= result->max_score * percentage;
}

static ExitStatus status_of(const Options *options, const Result *result) {
    if (!is_full_check(result)) {
        return EXIT_GRADER_FAULT;
    }
    /* If only a given function was selected, the score is 0 of 0 even when it is broken. */
    bool is_enough = reaches(result, 100) && !has_deduction(result);
    if (options->minimum >= 0) {
        is_enough = reaches(result, options->minimum);
    }
    return is_enough ? EXIT_FULL_MARKS : EXIT_POINTS_LOST;
}

static void write_report(const Options *options, const Output *output, const Result *result) {
    Style style = options_style(options);
    if (output->file) {
        style.has_colour = false;
    }
    const char *report = output->write(result, &style);
    if (output->file == NULL) {
        if (!write_all(STDOUT_FILENO, report, strlen(report)) && errno != EPIPE) {
            fault("cannot write the report: %s", strerror(errno));
        }
        return;
    }
    if (!write_file_atomically(output->file, report, strlen(report))) {
        fault("cannot write %s: %s", output->file, strerror(errno));
    }
    /* A report holds expected answers, which the next grading must not be able to read. */
    if (!starts_with(output->file, "/dev/")) {
        hide_for_good(output->file);
    }
}

/* Says on stderr what a person at the terminal would otherwise miss. */
static void tell_the_terminal(const Options *options, const Result *result) {
    const Output *first = &options->outputs.items[0];
    bool shows_text = first->file == NULL && first->write == write_text;
    bool shows_gcc = first->file == NULL && first->write == write_gcc;
    if (!is_full_check(result) && !shows_text && !shows_gcc) {
        fprintf(stderr, "tttgrade: %s\n", incomplete_warning(&options->advice, result));
    }
    if (is_full_check(result) && shows_gcc) {
        fprintf(stderr, "Total: %s/%s\n", points_text(result->score),
                points_text(result->max_score));
    }
}

ExitStatus grader_report(const Options *options, const Result *result) {
    Result reported = *result;
    reported.is_selection |= options->has_selector;
    for (size_t i = 0; i < options->outputs.count; i++) {
        write_report(options, &options->outputs.items[i], &reported);
    }
    tell_the_terminal(options, &reported);
    return status_of(options, &reported);
}
