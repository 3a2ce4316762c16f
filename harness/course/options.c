/* Collects the options' values with getopt_long, and then checks them. */
#include "course/options.h"

#include "base/files.h"
#include "lab/labs.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char HELP[] =
    "Usage: tttcourse --submissions PATH --out FOLDER [OPTION]...\n"
    "                 [ASSIGNMENT[/FUNCTION]]...\n"
    "Grades a class. Run it again to resume, or to regrade what has changed.\n"
    "\n"
    "  --submissions PATH  a Canvas, Moodle, Blackboard or Brightspace download, or a\n"
    "                      folder with a folder or an archive for each student.\n"
    "                      Repeat it for late work, which replaces the same assignment\n"
    "  --out FOLDER        where grades.csv, index.html and the feedback go\n"
    "  --gradebook FILE    that system's export, to fill as FOLDER/gradebook.csv\n"
    "  --column TITLE      the column to fill (default: Grade)\n"
    "  --adjustments FILE  a CSV file of exceptions, with the columns student, score,\n"
    "                      add, late, same_as and comment\n"
    "  --late-penalty N%   take this share of the maximum from late work\n"
    "  --due TIME          as in '2026-01-29 23:59', where the download has times\n"
    "  --show-hidden       let the students' feedback show the hidden cases\n"
    "  --lenient           grade as tttgrade --lenient does\n"
    "  --cases FOLDER      read the tables and rubrics from there\n"
    "  --jobs N            students at once (default: one for each core)\n"
    "  --unsafe            run students' code even without a working sandbox\n"
    "  --advice KIND       name settings in messages as for: command (default), make\n"
    "  --help, --version\n"
    "\n"
    "Exit status: 0 every student has a grade or a reason, 2 bad usage or input,\n"
    "3 the grader's own fault.\n";

enum { MOST_JOBS = 1024 };

typedef enum {
    OPTION_SUBMISSIONS = 1,
    OPTION_OUT,
    OPTION_GRADEBOOK,
    OPTION_COLUMN,
    OPTION_ADJUSTMENTS,
    OPTION_LATE_PENALTY,
    OPTION_DUE,
    OPTION_SHOW_HIDDEN,
    OPTION_LENIENT,
    OPTION_CASES,
    OPTION_JOBS,
    OPTION_UNSAFE,
    OPTION_ADVICE,
    OPTION_VERSION,
} Option;

static const struct option OPTIONS[] = {
    {"submissions", required_argument, NULL, OPTION_SUBMISSIONS},
    {"out", required_argument, NULL, OPTION_OUT},
    {"gradebook", required_argument, NULL, OPTION_GRADEBOOK},
    {"column", required_argument, NULL, OPTION_COLUMN},
    {"adjustments", required_argument, NULL, OPTION_ADJUSTMENTS},
    {"late-penalty", required_argument, NULL, OPTION_LATE_PENALTY},
    {"due", required_argument, NULL, OPTION_DUE},
    {"show-hidden", no_argument, NULL, OPTION_SHOW_HIDDEN},
    {"lenient", no_argument, NULL, OPTION_LENIENT},
    {"cases", required_argument, NULL, OPTION_CASES},
    {"jobs", required_argument, NULL, OPTION_JOBS},
    {"unsafe", no_argument, NULL, OPTION_UNSAFE},
    {"advice", required_argument, NULL, OPTION_ADVICE},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, OPTION_VERSION},
    {0},
};

static bool is_started_by_make;

const char *advice(const char *for_command, const char *for_make) {
    return is_started_by_make ? for_make : for_command;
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
    char *end;
    double percent = strtod(text, &end);
    bool has_percent_sign = end != text && equal(end + strspn(end, " "), "%");
    bool is_in_range = percent >= 0 && percent <= 100;
    if (!equal(text, "0") && !(has_percent_sign && is_in_range)) {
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

static void set_value(Options *options, Option option, const char *value) {
    switch (option) {
    case OPTION_SUBMISSIONS: strings_add(&options->downloads, value); break;
    case OPTION_OUT: options->out = value; break;
    case OPTION_GRADEBOOK: options->gradebook = value; break;
    case OPTION_COLUMN: options->column = value; break;
    case OPTION_ADJUSTMENTS: options->adjustments = value; break;
    case OPTION_LATE_PENALTY: options->late_penalty = read_late_penalty(value); break;
    case OPTION_DUE: options->due = read_due(value); break;
    case OPTION_CASES: options->cases = value; break;
    case OPTION_JOBS: options->jobs = read_jobs(value); break;
    case OPTION_ADVICE: read_advice(value); break;
    default: break;
    }
}

static _Noreturn void refuse_unknown_option(const char *word) {
    if (optopt > OPTION_VERSION) {
        word = format("-%c", optopt);
    }
    refuse("there is no option %s. See tttcourse --help.", word);
}

static void check_and_complete(Options *options) {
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

Options options_read(int argc, char *argv[]) {
    Options options = {.jobs = core_count()};
    while (true) {
        int option = getopt_long(argc, argv, ":h", OPTIONS, NULL);
        if (option == -1) {
            break;
        }
        switch (option) {
        case OPTION_SHOW_HIDDEN: options.shows_hidden_cases = true; break;
        case OPTION_LENIENT: options.is_lenient = true; break;
        case OPTION_UNSAFE: options.is_unsafe = true; break;
        case 'h': fputs(HELP, stdout); exit(0);
        case OPTION_VERSION: puts("tttcourse " VERSION); exit(0);
        case ':': refuse("%s needs a value", argv[optind - 1]);
        case '?': refuse_unknown_option(argv[optind - 1]);
        default:
            if (*optarg != '\0') {
                set_value(&options, (Option)option, optarg);
            }
        }
    }
    for (int i = optind; i < argc; i++) {
        if (*argv[i] != '\0') {
            strings_add(&options.selectors, argv[i]);
        }
    }
    check_and_complete(&options);
    return options;
}
