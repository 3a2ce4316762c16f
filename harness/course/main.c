/* tttcourse grades a class. It runs no student code itself, and knows no assignment:
 *
 *   download -> roster -> a worker for each student -> records -> tally -> reports, gradebook
 *                         (unpacks, becomes tttgrade)  (stored)
 */
#include "base/files.h"
#include "course/download.h"
#include "course/gradebook.h"
#include "course/grading.h"
#include "course/out.h"
#include "course/reports.h"
#include "sandbox/guards.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

/* Whether a path, which need not exist yet, is the folder or lies in it. */
static bool is_within(const char *path, const char *folder) {
    while (!exists(path) && !equal(path, folder_of(path))) {
        path = folder_of(path);
    }
    const char *inner = real_path(path), *outer = real_path(folder);
    return inner && outer && starts_with(format("%s/", inner), format("%s/", outer));
}

static void check_setting(const Options *options) {
    if (!guards_are_enough() && !options->is_unsafe) {
        refuse("the sandbox does not work fully here, so students' code could read or change your "
               "files.\ntttgrade --doctor says what is missing. To grade anyway, add UNSAFE=1 "
               "(--unsafe).");
    }
    if (is_within(options->out, options->submissions)) {
        refuse("%s is inside the submissions, where it would be taken for a student", options->out);
    }
    if (options->gradebook && is_within(options->gradebook, options->out)) {
        refuse("the gradebook %s is inside %s, where the filled copy goes. Move it out.",
               options->gradebook, options->out);
    }
}

static void hide(const char *path, const Options *options) {
    if (path && !hide_from_jobs(path) && !options->is_unsafe) {
        refuse("there is no Landlock here, and %s cannot be closed to students' code: %s", path,
               strerror(errno));
    }
}

static void report(const Options *options, const Tally *tally, const Gradebook *gradebook) {
    for (size_t i = 0; i < tally->roster->count; i++) {
        MemoryMark *mark = memory_mark();
        out_publish(feedback_path(&tally->roster->students[i]), feedback_text(tally, i));
        memory_release(mark);
    }
    out_publish("grades.csv", grades_table(tally));
    out_publish("index.html", class_page(tally));
    Text summary = class_summary(tally);
    if (gradebook) {
        out_publish("gradebook.csv", gradebook_fill(gradebook, tally, &summary));
    }
    out_publish("summary.txt", summary);
    out_finish();
    printf("%sThe results are in %s. Start with index.html.\n", summary.bytes,
           printable_lines(options->out));
}

int main(int argc, char *argv[]) {
    setlocale(LC_CTYPE, "C.UTF-8"); /* libarchive gives names in the locale's encoding */
    Options options = options_read(argc, argv);
    check_setting(&options);
    Gradebook gradebook;
    if (options.gradebook) {
        gradebook = gradebook_read(options.gradebook, options.column ? options.column : "Grade");
    }
    Download download = download_read(options.submissions, options.gradebook);

    out_open(options.out);
    hide(options.out, &options);
    hide(options.submissions, &options);
    hide(options.gradebook, &options);
    download_extract(&download, out_state_path("work/uploads"));
    grade_roster(&options, &download.roster);

    Tally tally = tally_of(&download.roster, options.selectors.count > 0);
    report(&options, &tally, options.gradebook ? &gradebook : NULL);
    tally_release(&tally);
    out_clear_work();
    for (size_t i = 0; i < download.roster.count; i++) {
        if (download.roster.students[i].status == STATUS_FAULT) {
            return EXIT_GRADER_FAULT;
        }
    }
    return 0;
}
