#include "course/options.h"

#include "base/files.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char HELP[] =
    "Usage: tttcourse --submissions PATH --out FOLDER [OPTION]...\n"
    "                 [ASSIGNMENT[/FUNCTION]]...\n"
    "Grades a class. Run it again to resume, or to regrade what has changed.\n"
    "\n"
    "  --submissions PATH  a Canvas, Moodle or Blackboard download, or a folder that\n"
    "                      holds a folder or an archive for each student\n"
    "  --out FOLDER        where grades.csv, index.html and feedback/ go\n"
    "  --gradebook FILE    a Canvas or Moodle export, to fill as FOLDER/gradebook.csv\n"
    "  --column TITLE      the column to fill (default: Grade)\n"
    "  --lenient           grade as tttgrade --lenient does\n"
    "  --cases FOLDER      read the tables and rubrics from there\n"
    "  --jobs N            students at once (default: one for each core)\n"
    "  --unsafe            run students' code even without a working sandbox\n"
    "  --help, --version\n"
    "\n"
    "Exit status: 0 every student has a grade or a reason, 2 bad usage or input,\n"
    "3 the grader's own fault.\n";

enum { MOST_JOBS = 1024 };
enum { SUBMISSIONS = 1, OUT, GRADEBOOK, COLUMN, LENIENT, CASES, JOBS, UNSAFE, SHOW_VERSION };

static const struct option OPTIONS[] = {
    {"submissions", required_argument, NULL, SUBMISSIONS},
    {"out", required_argument, NULL, OUT},
    {"gradebook", required_argument, NULL, GRADEBOOK},
    {"column", required_argument, NULL, COLUMN},
    {"lenient", no_argument, NULL, LENIENT},
    {"cases", required_argument, NULL, CASES},
    {"jobs", required_argument, NULL, JOBS},
    {"unsafe", no_argument, NULL, UNSAFE},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, SHOW_VERSION},
    {0},
};

static size_t read_jobs(const char *text) {
    long jobs;
    if (!parse_number(text, 1, MOST_JOBS, &jobs)) {
        refuse("--jobs needs a number from 1 to %d, not \"%s\"", MOST_JOBS, text);
    }
    return (size_t)jobs;
}

static const char *read_cases(const char *path) {
    if (!is_folder(path)) {
        refuse("there is no folder of cases at %s", path);
    }
    return real_path(path);
}

Options options_read(int argc, char *argv[]) {
    Options options = {.jobs = core_count()};
    for (int option; (option = getopt_long(argc, argv, ":h", OPTIONS, NULL)) != -1;) {
        const char *value = optarg && *optarg ? optarg : NULL;
        switch (option) {
        case SUBMISSIONS: options.submissions = value; break;
        case OUT: options.out = value; break;
        case GRADEBOOK: options.gradebook = value; break;
        case COLUMN: options.column = value; break;
        case LENIENT: options.is_lenient = true; break;
        case CASES: options.cases = value; break;
        case JOBS: options.jobs = read_jobs(optarg); break;
        case UNSAFE: options.is_unsafe = true; break;
        case 'h': fputs(HELP, stdout); exit(0);
        case SHOW_VERSION: puts("tttcourse " VERSION); exit(0);
        case ':': refuse("%s needs a value", argv[optind - 1]);
        default:
            refuse("there is no option %s. See tttcourse --help.",
                   optopt > SHOW_VERSION ? format("-%c", optopt) : argv[optind - 1]);
        }
    }
    for (int i = optind; i < argc; i++) {
        if (*argv[i]) {
            strings_add(&options.selectors, argv[i]);
        }
    }
    if (options.submissions == NULL || options.out == NULL) {
        refuse("say what to grade and where the results go:\n"
               "  make class SUBMISSIONS=zip-or-folder OUT=folder\n"
               "  tttcourse --submissions zip-or-folder --out folder");
    }
    if (options.column && options.gradebook == NULL) {
        refuse("a column is named, but no gradebook: add GRADEBOOK=file (--gradebook)");
    }
    options.cases = read_cases(options.cases ? options.cases : kit_path("cases"));
    return options;
}
