/* tttgrade's table of options, and the checks of their values. */
#include "cli/cli.h"

#include "base/base.h"

#include <stdlib.h>
#include <string.h>

static Writer *read_format(const char *name) {
    Writer *writer = writer_named(name);
    if (writer == NULL) {
        Strings names = format_names();
        refuse_unknown("format", name, &names);
    }
    return writer;
}

static ReportOutput read_save(const char *text) {
    const char *colon = strchr(text, ':');
    if (colon == NULL || colon[1] == '\0') {
        refuse("--save needs a format and a file, as in json:result.json");
    }
    return (ReportOutput){read_format(copy_of(text, (size_t)(colon - text))), colon + 1};
}

static double read_percentage(const char *text) {
    double percentage;
    if (!parse_percentage(text, &percentage) && !parse_decimal(text, 0, 100, &percentage)) {
        refuse("the minimum must be a percentage from 0 to 100, not \"%s\"", text);
    }
    return percentage;
}

static AdviceKind read_advice(const char *name) {
    static const char *const NAMES[] = {
        [ADVICE_NONE] = "none", [ADVICE_MAKE] = "make", [ADVICE_COMMAND] = "command"};
    Strings known = {0};
    for (AdviceKind kind = 0; kind < COUNT_OF(NAMES); kind++) {
        if (equal(name, NAMES[kind])) {
            return kind;
        }
        strings_add(&known, NAMES[kind]);
    }
    refuse_unknown("kind of advice", name, &known);
}

static const AssignmentSpec *read_assignment(const char *name) {
    const AssignmentSpec *assignment = spec_named(name);
    if (assignment && assignment->problem) {
        fault("%s", assignment->problem);
    }
    if (assignment) {
        return assignment;
    }
    Strings names = {0};
    for (size_t i = 0; i < spec_count(); i++) {
        const AssignmentSpec *other = spec_at(i);
        if (spec_function_index(other, name) >= 0) {
            refuse("there is no assignment \"%s\". Did you mean %s/%s?", name, other->name, name);
        }
        strings_add(&names, other->name);
    }
    refuse_unknown("assignment", name, &names);
}

/* Adds "base3" or "base3/winner" to what is selected. */
static void select_one(GraderOptions *options, const char *selector) {
    size_t name_length = strcspn(selector, "/");
    const AssignmentSpec *assignment = read_assignment(copy_of(selector, name_length));
    const char *function = selector + name_length;
    function += strspn(function, "/");

    FunctionSet functions = spec_all_functions(assignment);
    if (*function && options->mode == MODE_ORIGINAL) {
        options->original = function;
    } else if (*function) {
        int index = spec_function_index(assignment, function);
        if (index < 0) {
            Strings names = spec_function_names(assignment, functions);
            refuse_unknown(format("function of %s called", assignment->name), function, &names);
        }
        functions = FUNCTION_BIT(index);
    }
    options->selected[spec_index(assignment)] |= functions;
    options->has_selector = true;
}

/* The assignment that the current folder is named after, or NULL. */
static const char *assignment_here(void) {
    const char *folder = real_path(".");
    if (folder == NULL || spec_named(base_name(folder)) == NULL) {
        return NULL;
    }
    return base_name(folder);
}

static void select_all(GraderOptions *options, Strings selectors) {
    const char *here = options->is_here ? assignment_here() : NULL;
    if (here && selectors.count == 0) {
        select_one(options, here);
    }
    FOR_EACH (const char *selector, selectors) {
        if (here && !strchr(selector, '/') && !spec_named(selector)) {
            selector = format("%s/%s", here, selector);
        }
        select_one(options, selector);
    }
}

static void refuse_conflicts(const GraderOptions *options) {
    if (options->uses_gdb && options->mode != MODE_REPLAY && options->mode != MODE_RUN) {
        refuse("--gdb goes with --board, --case or --run");
    }
    if (options->board && options->case_place) {
        refuse("name a board or a case, not both");
    }
    FOR_EACH (const ReportOutput *output, options->outputs) {
        const char *file = output->file;
        if (file && (ends_with(file, ".c") || ends_with(file, ".h")) && exists(file)) {
            refuse("a report would overwrite the source file %s", file);
        }
    }
}

/* Fills in what follows from the options that were given. */
static void complete(GraderOptions *options) {
    options->advice.is_lenient = options->is_lenient;
    options->advice.cases = options->cases;
    const char *usual = options->is_here ? "." : "student_stubs";
    if (options->submission == NULL) {
        options->submission = usual;
    }
    /* A stub folder's Makefile passes --here by itself. A typed command would have to repeat it. */
    bool is_implied = equal(options->submission, usual) &&
                      (!options->is_here || options->advice.kind == ADVICE_MAKE);
    if (!is_implied) {
        options->advice.submission = options->submission;
    }
    options->has_own_cases = options->cases == NULL;
    if (options->has_own_cases) {
        options->cases = labs_cases_folder();
    }
    FOR_EACH (const ReportOutput *output, options->outputs) {
        options->conceals_hidden_cases |= output->write == write_gradescope;
        options->explains_twice |= output->write == write_class;
    }
}

/* The values that are checked once all of them have been read. */
typedef struct {
    const char *minimum;
    const char *format;
    const char *output;
    const char *advice;
    Strings saves;
} RawValues;

static CommandLine read_table(int argc, char *argv[], GraderOptions *options, RawValues *values) {
    const Option table[] = {
        {.help =
             "Usage: tttgrade [OPTION]... [ASSIGNMENT[/FUNCTION]]... [-- ARGUMENT...]\n"
             "Grades one submission. With no selector it grades the assignments found there.\n"},
        {"submission", "PATH", "a C file or a folder (default: student_stubs)",
         .value = &options->submission},
        {"here", NULL,
         "the submission is the current folder, and a selector may\n"
         "be just a function of the assignment of that name",
         .flag = &options->is_here},
        {"lenient", NULL, "accept the common loose readings of a contract",
         .flag = &options->is_lenient},
        {"cases", "FOLDER", "read the tables and rubrics from there", .value = &options->cases},
        {"min", "PERCENT", "exit with 0 from this score up, not only for full marks",
         .value = &values->minimum},
        {.help = "\nReports:"},
        {"format", "FORMAT", "text, json, junit, tap, gcc, github or gradescope",
         .value = &values->format},
        {"output", "FILE", "write the report there, not to the terminal", .value = &values->output},
        {"save", "FORMAT:FILE", "write one more report; may be repeated", .values = &values->saves},
        {"all", NULL, "explain every failure, not only the first three",
         .flag = &options->shows_all},
        {"verbose", NULL, "the same, with the memory tools' own reports",
         .flag = &options->is_verbose},
        {"advice", "KIND", "how to write suggested commands: command, make or none",
         .value = &values->advice},
        {.help = "\nInstead of grading once:"},
        {"watch", NULL, "grade again whenever a file is saved", .mode = MODE_WATCH},
        {"batch", NULL, "grade in each folder named on standard input, for tttcourse",
         .mode = MODE_BATCH},
        {"board", "BOARD", "run the one selected function on this board alone",
         .value = &options->board, .mode = MODE_REPLAY},
        {"case", "FILE:LINE", "the same, for the case on that line of a table",
         .value = &options->case_place, .mode = MODE_REPLAY},
        {"run", NULL, "build the assignment's main.c, and run it on the ARGUMENTs",
         .mode = MODE_RUN},
        {"gdb", NULL, "with those three: stop in gdb at the first line",
         .flag = &options->uses_gdb},
        {"check", NULL, "run the student's own tests in test.c", .mode = MODE_CHECK},
        {"original", NULL, "print ASSIGNMENT/FUNCTION or ASSIGNMENT/FILE as handed out",
         .mode = MODE_ORIGINAL},
        {"suite", NULL,
         "run the grading suite with Criterion's own output, and\n"
         "give it the ARGUMENTs",
         .mode = MODE_SUITE},
        {"doctor", NULL, "show the tools and the protections on this machine", .mode = MODE_DOCTOR},
        {.help = "  --help, --version\n\nFor checking an assignment:"},
        {"run-stubs", NULL, "run a function even if it is still the stub",
         .flag = &options->runs_stubs},
        {"other-junk", NULL, "fill unwritten buffers with another byte than usual",
         .flag = &options->uses_other_junk},
        {"example-test", NULL, "print one of the assignment's cases as a Criterion test",
         .mode = MODE_EXAMPLE_TEST},
        {.help =
             "\nExit status: 0 full marks, 1 points lost, 2 bad usage or input, 3 the grader's\n"
             "own fault."},
    };
    return command_line_read(argc, argv, "tttgrade", table, COUNT_OF(table), EMPTY_VALUES_COUNT);
}

GraderOptions options_read(int argc, char *argv[]) {
    GraderOptions options = {.selected = allocate(spec_count() * sizeof(FunctionSet))};
    RawValues values = {.format = "text", .output = "-", .advice = "command"};
    CommandLine line = read_table(argc, argv, &options, &values);
    options.mode = (GraderMode)line.mode;
    options.shows_all |= options.is_verbose;
    options.minimum = values.minimum != NULL ? read_percentage(values.minimum) : -1;
    options.advice = (Advice){.kind = read_advice(values.advice), .program = argv[0]};
    const char *file = equal(values.output, "-") ? NULL : values.output;
    LIST_ADD(options.outputs, (ReportOutput){read_format(values.format), file});
    FOR_EACH (const char *save, values.saves) {
        LIST_ADD(options.outputs, read_save(save));
    }

    if (options.mode == MODE_SUITE || options.mode == MODE_RUN || options.mode == MODE_CHECK) {
        options.passed_arguments = line.rest;
    } else {
        strings_add_all(&line.words, line.rest);
    }
    Strings selectors = strings_split(strings_joined(&line.words, " "), ", ");
    select_all(&options, selectors);
    refuse_conflicts(&options);
    complete(&options);
    return options;
}
