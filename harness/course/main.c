/* The steps of a run of tttcourse. All input is read and checked before anything is written. */
#include "course/course.h"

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

static void check_places(const CourseOptions *options) {
    FOR_EACH (const char *download, options->downloads) {
        if (would_be_within(options->out, download)) {
            refuse("%s is inside the submissions, where it would be taken for a student",
                   options->out);
        }
    }
    if (options->gradebook != NULL && would_be_within(options->gradebook, options->out)) {
        refuse("the gradebook %s is inside %s, where the filled copy goes. Move it out.",
               options->gradebook, options->out);
    }
}

static void check_sandbox(const CourseOptions *options) {
    if (!guards_are_enough() && !options->is_unsafe) {
        refuse("the sandbox does not work fully here, so students' code could read or change your "
               "files.\n%s says what is missing. To grade anyway, add %s.",
               advice("tttgrade --doctor", "make doctor"), advice("--unsafe", "UNSAFE=1"));
    }
}

static void hide(const char *path, const CourseOptions *options) {
    if (path != NULL && !hide_from_sandbox(path) && !options->is_unsafe) {
        refuse("there is no Landlock here, and %s cannot be closed to students' code: %s", path,
               strerror(errno));
    }
}

/* Fills `downloads`, and returns the submissions of them all. */
static Handins read_downloads(const CourseOptions *options, const Gradebook *gradebook,
                              Download *downloads) {
    NameIndex canvas_ids = {0};
    if (gradebook->layout.system == SYSTEM_CANVAS) {
        canvas_ids = gradebook->index;
    }
    Handins all = {0};
    for (size_t d = 0; d < options->downloads.count; d++) {
        downloads[d] = download_read(options, d, &canvas_ids);
        FOR_EACH (Handin *submission, downloads[d].submissions) {
            LIST_ADD(all, submission);
        }
    }
    return all;
}

int main(int argc, char *argv[]) {
    setlocale(LC_CTYPE, "C.UTF-8"); /* libarchive gives names in the locale's encoding */
    CourseOptions options = options_read(argc, argv);
    check_sandbox(&options);
    check_places(&options);

    Gradebook gradebook = {0};
    if (options.gradebook != NULL) {
        Text file = spreadsheet_file("gradebook", options.gradebook);
        refuse_if(gradebook_parse(options.gradebook, file, options.column, &gradebook));
    }
    Download *downloads = allocate(options.downloads.count * sizeof *downloads);
    Roster roster = roster_of(read_downloads(&options, &gradebook, downloads), &gradebook);
    if (options.adjustments != NULL) {
        Text file = spreadsheet_file("adjustments file", options.adjustments);
        refuse_if(adjustments_parse(options.adjustments, file, &roster));
    }

    out_open(options.out);
    cleanup_start(out_clear_work);
    hide(options.out, &options);
    hide(options.gradebook, &options);
    hide(options.adjustments, &options);
    FOR_EACH (const char *download, options.downloads) {
        hide(download, &options);
    }
    changes_migrate();
    for (size_t i = 0; i < options.downloads.count; i++) {
        download_extract(&downloads[i], out_state_path(format("work/download-%zu", i)));
    }
    grade_submissions(&options, roster.uploads);
    combine_uploads(roster.uploads);

    Text summary = publish_reports(&options, &roster, &gradebook);
    printf("%sThe results are in %s. Start with index.html.\n", summary.bytes,
           printable_lines(options.out));
    FOR_EACH (const Handin *submission, roster.submissions) {
        if (submission->status == STATUS_FAULT) {
            return EXIT_GRADER_FAULT;
        }
    }
    return 0;
}
