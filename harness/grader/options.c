#include "grader/options.h"

#include "base/files.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char HELP[] =
    "Usage: tttgrade [OPTION]... [ASSIGNMENT[/FUNCTION]]...\n"
    "Grades one submission. With no selector it grades the assignments found there.\n"
    "\n"
    "  --submission PATH   a C file or a folder (default: student_stubs)\n"
    "  --format FORMAT     text, json, junit, tap, github or gradescope\n"
    "  --output FILE       write the report there, not to the terminal\n"
    "  --save FORMAT:FILE  write one more report; may be repeated\n"
    "  --lenient           accept the common loose readings of a contract\n"
    "  --all               explain every failure, not only the first three\n"
    "  --verbose           the same, with the memory tools' own reports\n"
    "  --min PERCENT       exit with 0 from this score up, not only for full marks\n"
    "  --cases FOLDER      read the tables and rubrics from there\n"
    "  --board BOARD       run the one selected function on this board alone\n"
    "  --gdb               with --board: stop in gdb at the function's first line\n"
    "  --watch             grade again whenever a file is saved\n"
    "  --doctor            show the tools and the protections on this machine\n"
    "  --help, --version\n"
    "\n"
    "Exit status: 0 full marks, 1 points lost, 2 bad usage or input, 3 the grader's\n"
    "own fault.\n";

enum {
    SUBMISSION = 1,
    FORMAT,
    OUTPUT,
    SAVE,
    LENIENT,
    ALL,
    VERBOSE,
    MIN,
    CASES,
    BOARD,
    GDB,
    WATCH,
    DOCTOR,
    SHOW_HELP,
    SHOW_VERSION
};

static const struct option OPTIONS[] = {
    {"submission", required_argument, NULL, SUBMISSION},
    {"format", required_argument, NULL, FORMAT},
    {"output", required_argument, NULL, OUTPUT},
    {"save", required_argument, NULL, SAVE},
    {"lenient", no_argument, NULL, LENIENT},
    {"all", no_argument, NULL, ALL},
    {"verbose", no_argument, NULL, VERBOSE},
    {"min", required_argument, NULL, MIN},
    {"cases", required_argument, NULL, CASES},
    {"board", required_argument, NULL, BOARD},
    {"gdb", no_argument, NULL, GDB},
    {"watch", no_argument, NULL, WATCH},
    {"doctor", no_argument, NULL, DOCTOR},
    {"help", no_argument, NULL, SHOW_HELP},
    {"version", no_argument, NULL, SHOW_VERSION},
    {0},
};

static _Noreturn void refuse_unknown(const char *kind, const char *name, const Strings *known) {
    const char *near = nearest_name(name, known);
    refuse("there is no %s \"%s\". %s", kind, name,
           near ? format("Did you mean %s?", near)
                : format("The choices are %s.", strings_in_words(known)));
}

static Writer *read_format(const char *name) {
    Strings names = format_names();
    if (writer_named(name) == NULL) {
        refuse_unknown("format", name, &names);
    }
    return writer_named(name);
}

static Output read_save(const char *text) {
    const char *colon = strchr(text, ':');
    if (colon == NULL || colon[1] == '\0') {
        refuse("--save needs a format and a file, as in json:result.json");
    }
    return (Output){read_format(copy_of(text, (size_t)(colon - text))), colon + 1};
}

static double read_percentage(const char *text) {
    char *end;
    double percentage = strtod(text, &end);
    if (end == text || !(equal(end, "") || equal(end, "%")) ||
        !(percentage >= 0 && percentage <= 100)) {
        refuse("the minimum must be a percentage from 0 to 100, not \"%s\"", text);
    }
    return percentage;
}

static void select_one(Options *options, const char *selector) {
    Strings parts = strings_split(selector, "/"), names = {0};
    const char *name = parts.count > 0 ? parts.items[0] : "";
    const Assignment *assignment = assignment_named(name);
    for (size_t i = 0; assignment == NULL && i < assignment_count(); i++) {
        strings_add(&names, assignment_at(i)->name);
        if (function_index(assignment_at(i), name) >= 0) {
            refuse("there is no assignment \"%s\". Did you mean %s/%s?", name,
                   assignment_at(i)->name, name);
        }
    }
    if (assignment == NULL) {
        refuse_unknown("assignment", name, &names);
    }
    int index = parts.count == 2 ? function_index(assignment, parts.items[1]) : -1;
    if (parts.count > 1 && index < 0) {
        names = function_names(assignment, all_functions(assignment));
        refuse_unknown(format("function of %s called", name), strchr(selector, '/') + 1, &names);
    }
    options->selected[assignment_index(assignment)] |=
        index < 0 ? all_functions(assignment) : FUNCTION_BIT(index);
    options->has_selector = true;
}

static _Noreturn void refuse_option(int kind, const char *word) {
    if (kind == ':') {
        refuse("%s needs a value", word);
    }
    Strings names = {0};
    for (const struct option *option = OPTIONS; option->name; option++) {
        strings_add(&names, format("--%s", option->name));
    }
    refuse_unknown("option", copy_of(word, strcspn(word, "=")), &names);
}

Options options_read(int argc, char *argv[]) {
    Options options = {.submission = "student_stubs",
                       .selected = allocate(assignment_count() * sizeof(FunctionSet)),
                       .minimum = -1};
    APPEND(options.outputs, options.output_count, (Output){write_text, NULL});
    for (int option; (option = getopt_long(argc, argv, ":h", OPTIONS, NULL)) != -1;) {
        switch (option) {
        case SUBMISSION: options.submission = optarg; break;
        case FORMAT: options.outputs[0].write = read_format(optarg); break;
        case OUTPUT: options.outputs[0].file = equal(optarg, "-") ? NULL : optarg; break;
        case SAVE: APPEND(options.outputs, options.output_count, read_save(optarg)); break;
        case LENIENT: options.is_lenient = true; break;
        case ALL: options.shows_all = true; break;
        case VERBOSE: options.is_verbose = options.shows_all = true; break;
        case MIN: options.minimum = read_percentage(optarg); break;
        case CASES: options.cases = optarg; break;
        case BOARD: options.mode = MODE_REPLAY, options.board = optarg; break;
        case GDB: options.uses_gdb = true; break;
        case WATCH: options.mode = MODE_WATCH; break;
        case DOCTOR: options.mode = MODE_DOCTOR; break;
        case 'h':
        case SHOW_HELP: fputs(HELP, stdout); exit(0);
        case SHOW_VERSION: puts("tttgrade " VERSION); exit(0);
        default:
            refuse_option(option, optopt > SHOW_VERSION ? format("-%c", optopt) : argv[optind - 1]);
        }
    }
    for (int i = optind; i < argc; i++) {
        Strings selectors = strings_split(argv[i], ", ");
        for (size_t s = 0; s < selectors.count; s++) {
            select_one(&options, selectors.items[s]);
        }
    }
    if (options.uses_gdb && options.mode != MODE_REPLAY) {
        refuse("--gdb goes with --board");
    }
    for (size_t i = 0; i < options.output_count; i++) {
        const char *file = options.outputs[i].file;
        if (file && (ends_with(file, ".c") || ends_with(file, ".h")) && exists(file)) {
            refuse("a report would overwrite the source file %s", file);
        }
    }
    options.cases = options.cases ? options.cases : kit_path("cases");
    return options;
}
