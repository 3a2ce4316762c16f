/* tttcourse's table of options, and the checks of their values. */
#include "course/internal.h"

#include "lab/lab.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_JOBS = 1024 };

static bool is_started_by_make;

const char *advice(const char *for_command, const char *for_make) {
    return is_started_by_make ? for_make : for_command;
}

void refuse_if(const char *problem) {
    if (problem != NULL) {
        refuse("%s", problem);
    }
}

static void read_advice(const char *kind) {
    if (!equal(kind, "make") && !equal(kind, "command")) {
        refuse("--advice takes command or make, not \"%s\"", kind);
    }
    is_started_by_make = equal(kind, "make");
}

static size_t read_jobs(const char *text) {
    long jobs;
    if (!parse_number(text, 1, MOST_JOBS, &jobs)) {
        refuse("%s needs a number from 1 to %d, not \"%s\"", advice("--jobs", "JOBS"), MOST_JOBS,
               text);
    }
    return (size_t)jobs;
}

/* The percent sign is required, since a bare 10 could as well mean ten points. */
static double read_late_penalty(const char *text) {
    double percent = 0;
    if (!equal(text, "0") && !parse_percentage(text, &percent)) {
        refuse("%s needs a share of the maximum from 0%% to 100%%, as in 10%%, not \"%s\"",
               advice("--late-penalty", "LATE_PENALTY"), text);
    }
    return percent / 100;
}

static bool is_in_calendar(struct tm time) {
    int day = time.tm_mday;
    timegm(&time); /* turns 30 February into a day in March */
    return time.tm_mday == day;
}

/* What is left out of the time is taken at its end: work is on time through all of 23:59. */
static const char *read_due(const char *text) {
    static const char *const FORMS[] = {
        "%Y-%m-%d %H:%M:%S", "%Y-%m-%d %H:%M",    "%Y-%m-%dT%H:%M:%S",
        "%Y-%m-%dT%H:%M",    "%Y-%m-%d %I:%M %p", "%Y-%m-%d",
    };
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        struct tm time = {.tm_hour = 23, .tm_min = 59, .tm_sec = 59};
        const char *end = strptime(text, FORMS[i], &time);
        bool has_whole_year = time.tm_year > 0;
        if (end != NULL && *end == '\0' && has_whole_year && is_in_calendar(time)) {
            char due[32];
            strftime(due, sizeof due, "%Y-%m-%d %H:%M:%S", &time);
            return format("%s", due);
        }
    }
    refuse("%s needs a date and time as in '2026-01-29 23:59', not \"%s\"", advice("--due", "DUE"),
           text);
}

static void check_and_complete(CourseOptions *options) {
    if (options->downloads.count == 0 || options->out == NULL) {
        refuse("say what to grade and where the results go:\n  %s",
               advice("tttcourse --submissions zip-or-folder --out folder",
                      "make class SUBMISSIONS=zip-or-folder OUT=folder"));
    }
    if (options->column != NULL && options->gradebook == NULL) {
        refuse("a column is named, but no gradebook: add %s",
               advice("--gradebook FILE", "GRADEBOOK=file"));
    }
    if (options->column == NULL) {
        options->column = "Grade";
    }
    if (labs_are_public()) {
        refuse("this install is another user's, so you have only the student's form of its labs, "
               "with no hidden cases and no reference. To grade a class, run make class in your "
               "checkout, or install from there with a PREFIX of your own.");
    }
    options->has_own_cases = options->cases == NULL;
    if (options->has_own_cases) {
        options->cases = labs_cases_folder();
    }
    if (!is_folder(options->cases)) {
        refuse("there is no folder of cases at %s", options->cases);
    }
    options->cases = real_path(options->cases);
}

CourseOptions options_read(int argc, char *argv[]) {
    CourseOptions options = {0};
    const char *late_penalty = "0";
    const char *due = NULL;
    const char *jobs = NULL;
    const char *advice_kind = "command";
    const Option table[] = {
        {.help = "Usage: tttcourse --submissions PATH --out FOLDER [OPTION]...\n"
                 "                 [ASSIGNMENT[/FUNCTION]]...\n"
                 "Grades a class. Run it again to resume, or to regrade what has changed.\n"},
        {"submissions", "PATH",
         "a Canvas, Moodle, Blackboard or Brightspace download, or a\n"
         "folder with a folder or an archive for each student.\n"
         "Repeat it for late work, which replaces the same assignment",
         .values = &options.downloads},
        {"out", "FOLDER", "where grades.csv, index.html and the feedback go",
         .value = &options.out},
        {"gradebook", "FILE", "that system's export, to fill as FOLDER/gradebook.csv",
         .value = &options.gradebook},
        {"column", "TITLE", "the column to fill (default: Grade)", .value = &options.column},
        {"adjustments", "FILE",
         "a CSV file of exceptions, with the columns student, score,\n"
         "add, late, same_as and comment",
         .value = &options.adjustments},
        {"late-penalty", "N%", "take this share of the maximum from late work",
         .value = &late_penalty},
        {"due", "TIME", "as in '2026-01-29 23:59', where the download has times", .value = &due},
        {"show-hidden", NULL, "let the students' feedback show the hidden cases",
         .flag = &options.shows_hidden_cases},
        {"lenient", NULL, "grade as tttgrade --lenient does", .flag = &options.is_lenient},
        {"cases", "FOLDER", "read the tables and rubrics from there", .value = &options.cases},
        {"jobs", "N", "students at once (default: one for each core)", .value = &jobs},
        {"unsafe", NULL, "run students' code even without a working sandbox",
         .flag = &options.is_unsafe},
        {"advice", "KIND", "name settings in messages as for: command (default), make",
         .value = &advice_kind},
        {.help = "  --help, --version\n\n"
                 "Exit status: 0 every student has a grade or a reason, 2 bad usage or input,\n"
                 "3 the grader's own fault."},
    };
    CommandLine line = command_line_read(argc, argv, "tttcourse", table, COUNT_OF(table),
                                         EMPTY_VALUES_ARE_SKIPPED);
    read_advice(advice_kind);
    options.selectors = line.words;
    strings_add_all(&options.selectors, line.rest);
    options.late_penalty = read_late_penalty(late_penalty);
    options.due = due != NULL ? read_due(due) : NULL;
    options.jobs = jobs != NULL ? read_jobs(jobs) : core_count();
    check_and_complete(&options);
    return options;
}
