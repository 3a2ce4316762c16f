/* tttcourse grades a class. It runs no student code itself, and knows no assignment.
 *
 *   import/      a download      -> submissions
 *   gradebook/   submissions     -> the roster: whose each is, and the instructor's adjustments
 *   run/         each submission -> a worker, which has tttgrade grade it -> a stored record,
 *                                   joined with that of the same student's earlier work
 *   report/      roster, records -> grades, feedback, the page and the filled gradebook
 *
 * Each folder includes only those above it, and options.h. All input is read and checked before
 * anything is written. */
#include "base/base.h"
#include "course/gradebook/adjustments.h"
#include "course/import/download.h"
#include "course/report/changes.h"
#include "course/report/reports.h"
#include "course/run/combine.h"
#include "course/run/grading.h"
#include "course/run/out.h"
#include "run/run.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

/* Whether a path, which need not exist yet, is the folder or lies in it. */
static bool would_be_within(const char *path, const char *folder) {
    while (!exists(path) && !equal(path, folder_of(path))) {
        path = folder_of(path);
    }
    return is_within(path, folder);
}

static void check_places(const Options *options) {
    for (size_t i = 0; i < options->downloads.count; i++) {
        if (would_be_within(options->out, options->downloads.items[i])) {
            refuse("%s is inside the submissions, where it would be taken for a student",
                   options->out);
        }
    }
    if (options->gradebook != NULL && would_be_within(options->gradebook, options->out)) {
        refuse("the gradebook %s is inside %s, where the filled copy goes. Move it out.",
               options->gradebook, options->out);
    }
}

static void check_sandbox(const Options *options) {
    if (!guards_are_enough() && !options->is_unsafe) {
        refuse("the sandbox does not work fully here, so students' code could read or change your "
               "files.\n%s says what is missing. To grade anyway, add %s.",
               advice("tttgrade --doctor", "make doctor"), advice("--unsafe", "UNSAFE=1"));
    }
}

static void hide(const char *path, const Options *options) {
    if (path != NULL && !hide_from_sandbox(path) && !options->is_unsafe) {
        refuse("there is no Landlock here, and %s cannot be closed to students' code: %s", path,
               strerror(errno));
    }
}

static void hide_private_files(const Options *options) {
    hide(options->out, options);
    hide(options->gradebook, options);
    hide(options->adjustments, options);
    for (size_t i = 0; i < options->downloads.count; i++) {
        hide(options->downloads.items[i], options);
    }
}

/* Fills `downloads`, and returns the submissions of them all. */
static Submissions read_downloads(const Options *options, const Gradebook *gradebook,
                                  Download *downloads) {
    NameIndex canvas_ids = {0};
    if (gradebook->layout.system == SYSTEM_CANVAS) {
        canvas_ids = gradebook->index;
    }
    Submissions all = {0};
    for (size_t d = 0; d < options->downloads.count; d++) {
        downloads[d] = download_read(options, d, &canvas_ids);
        for (size_t i = 0; i < downloads[d].submissions.count; i++) {
            LIST_ADD(all, downloads[d].submissions.items[i]);
        }
    }
    return all;
}

static int exit_status(Submissions submissions) {
    for (size_t i = 0; i < submissions.count; i++) {
        if (submissions.items[i]->status == STATUS_FAULT) {
            return EXIT_GRADER_FAULT;
        }
    }
    return 0;
}

int main(int argc, char *argv[]) {
    setlocale(LC_CTYPE, "C.UTF-8"); /* libarchive gives names in the locale's encoding */
    Options options = options_read(argc, argv);
    check_sandbox(&options);
    check_places(&options);

    Gradebook gradebook = {0};
    if (options.gradebook != NULL) {
        gradebook = gradebook_read(options.gradebook, options.column);
    }
    Download *downloads = allocate(options.downloads.count * sizeof *downloads);
    Roster roster = roster_of(read_downloads(&options, &gradebook, downloads), &gradebook);
    Strings ignored_columns = {0};
    if (options.adjustments != NULL) {
        ignored_columns = adjustments_read(options.adjustments, &roster);
    }

    out_open(options.out);
    cleanup_start(out_clear_work);
    hide_private_files(&options);
    changes_migrate();
    for (size_t i = 0; i < options.downloads.count; i++) {
        download_extract(&downloads[i], out_state_path(format("work/download-%zu", i)));
    }
    grade_submissions(&options, roster.uploads);
    combine_uploads(roster.uploads);

    Text summary = publish_reports(&options, &roster, &gradebook, ignored_columns);
    printf("%sThe results are in %s. Start with index.html.\n", summary.bytes,
           printable_lines(options.out));
    return exit_status(roster.submissions);
}
