/* Writes a result's reports, and chooses the exit status. */
#include "grader/grader.h"

#include "base/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* When make was given a SUBMISSION, the commands that the report suggests need it too. */
static const char *submission_setting(const Options *options) {
    const char *path = getenv("SUBMISSION");
    if (path == NULL || !equal(path, options->submission) || equal(path, "student_stubs")) {
        return NULL;
    }
    Text quoted = {0};
    for (const char *at = printable_line(path); *at; at++) {
        text_add(&quoted, *at == '\'' ? "'\\''" : "%c", *at);
    }
    return format(" SUBMISSION='%s'", text_string(&quoted));
}

static ExitStatus status_of(const Options *options, const Result *result) {
    if (result->missing_passes.count > 0) {
        return EXIT_GRADER_FAULT;
    }
    bool is_enough = result->score * 100 + 1e-6 >=
                     result->max_score * (options->minimum < 0 ? 100 : options->minimum);
    for (size_t i = 0; options->minimum < 0 && i < result->assignment_count; i++) {
        is_enough &= result->assignments[i].deduction_count == 0;
    }
    return is_enough ? EXIT_FULL_MARKS : EXIT_POINTS_LOST;
}

ExitStatus grader_report(const Options *options, const Result *result) {
    for (const Output *output = options->outputs; output < options->outputs + options->output_count;
         output++) {
        Style style = terminal_style();
        style.has_colour &= output->file == NULL;
        style.shows_all = options->shows_all;
        style.is_brief = options->mode == MODE_WATCH;
        style.shows_raw = options->is_verbose;
        style.replay_end = submission_setting(options);
        const char *report = output->write(result, &style);
        if (output->file ? !write_file_atomically(output->file, report, strlen(report))
                         : !write_all(STDOUT_FILENO, report, strlen(report)) && errno != EPIPE) {
            fault("cannot write %s: %s", output->file ? output->file : "the report",
                  strerror(errno));
        }
        if (output->file && !starts_with(output->file, "/dev/")) {
            grader_hide(output->file);
        }
    }
    if (incomplete_warning(result) &&
        (options->outputs[0].file || options->outputs[0].write != write_text)) {
        fprintf(stderr, "tttgrade: %s\n", incomplete_warning(result));
    }
    return status_of(options, result);
}
