/* Reads the command line with getopt_long. For a mistyped name it suggests the nearest one. */
#include "grading/options.h"

#include "base/files.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char HELP[] =
    "Usage: tttgrade [OPTION]... [ASSIGNMENT[/FUNCTION]]... [-- ARGUMENT...]\n"
    "Grades one submission. With no selector it grades the assignments found there.\n"
    "\n"
    "  --submission PATH   a C file or a folder (default: student_stubs)\n"
    "  --here              the submission is the current folder, and a selector may\n"
    "                      be just a function of the assignment of that name\n"
    "  --lenient           accept the common loose readings of a contract\n"
    "  --cases FOLDER      read the tables and rubrics from there\n"
    "  --min PERCENT       exit with 0 from this score up, not only for full marks\n"
    "\n"
    "Reports:\n"
    "  --format FORMAT     text, json, junit, tap, gcc, github or gradescope\n"
    "  --output FILE       write the report there, not to the terminal\n"
    "  --save FORMAT:FILE  write one more report; may be repeated\n"
    "  --all               explain every failure, not only the first three\n"
    "  --verbose           the same, with the memory tools' own reports\n"
    "  --advice KIND       how to write suggested commands: command, make or none\n"
    "\n"
    "Instead of grading once:\n"
    "  --watch             grade again whenever a file is saved\n"
    "  --batch             grade in each folder named on standard input, for tttcourse\n"
    "  --board BOARD       run the one selected function on this board alone\n"
    "  --case FILE:LINE    the same, for the case on that line of a table\n"
    "  --run               build the assignment's main.c, and run it on the ARGUMENTs\n"
    "  --gdb               with those three: stop in gdb at the first line\n"
    "  --check             run the student's own tests in test.c\n"
    "  --original          print ASSIGNMENT/FUNCTION or ASSIGNMENT/FILE as handed out\n"
    "  --suite             run the grading suite with Criterion's own output, and\n"
    "                      give it the ARGUMENTs\n"
    "  --doctor            show the tools and the protections on this machine\n"
    "  --help, --version\n"
    "\n"
    "For checking an assignment:\n"
    "  --run-stubs         run a function even if it is still the stub\n"
    "  --other-junk        fill unwritten buffers with another byte than usual\n"
    "  --example-test      print one of the assignment's cases as a Criterion test\n"
    "\n"
    "Exit status: 0 full marks, 1 points lost, 2 bad usage or input, 3 the grader's\n"
    "own fault.\n";

/* What getopt_long returns. The long options lie above every character. */
typedef enum {
    OPTION_SELECTOR = 1, /* a word that is no option */
    OPTION_LACKS_VALUE = ':',
    OPTION_HELP = 'h',
    OPTION_SUBMISSION = 256,
    OPTION_HERE,
    OPTION_LENIENT,
    OPTION_CASES,
    OPTION_MIN,
    OPTION_FORMAT,
    OPTION_OUTPUT,
    OPTION_SAVE,
    OPTION_ALL,
    OPTION_VERBOSE,
    OPTION_ADVICE,
    OPTION_WATCH,
    OPTION_BATCH,
    OPTION_BOARD,
    OPTION_CASE,
    OPTION_RUN,
    OPTION_GDB,
    OPTION_CHECK,
    OPTION_ORIGINAL,
    OPTION_SUITE,
    OPTION_DOCTOR,
    OPTION_RUN_STUBS,
    OPTION_OTHER_JUNK,
    OPTION_EXAMPLE_TEST,
    OPTION_VERSION,
} OptionCode;

static const struct option OPTIONS[] = {
    {"submission", required_argument, NULL, OPTION_SUBMISSION},
    {"here", no_argument, NULL, OPTION_HERE},
    {"lenient", no_argument, NULL, OPTION_LENIENT},
    {"cases", required_argument, NULL, OPTION_CASES},
    {"min", required_argument, NULL, OPTION_MIN},
    {"format", required_argument, NULL, OPTION_FORMAT},
    {"output", required_argument, NULL, OPTION_OUTPUT},
    {"save", required_argument, NULL, OPTION_SAVE},
    {"all", no_argument, NULL, OPTION_ALL},
    {"verbose", no_argument, NULL, OPTION_VERBOSE},
    {"advice", required_argument, NULL, OPTION_ADVICE},
    {"watch", no_argument, NULL, OPTION_WATCH},
    {"batch", no_argument, NULL, OPTION_BATCH},
    {"board", required_argument, NULL, OPTION_BOARD},
    {"case", required_argument, NULL, OPTION_CASE},
    {"gdb", no_argument, NULL, OPTION_GDB},
    {"run", no_argument, NULL, OPTION_RUN},
    {"check", no_argument, NULL, OPTION_CHECK},
    {"original", no_argument, NULL, OPTION_ORIGINAL},
    {"suite", no_argument, NULL, OPTION_SUITE},
    {"doctor", no_argument, NULL, OPTION_DOCTOR},
    {"run-stubs", no_argument, NULL, OPTION_RUN_STUBS},
    {"other-junk", no_argument, NULL, OPTION_OTHER_JUNK},
    {"example-test", no_argument, NULL, OPTION_EXAMPLE_TEST},
    {"help", no_argument, NULL, OPTION_HELP},
    {"version", no_argument, NULL, OPTION_VERSION},
    {0},
};

_Noreturn void refuse_unknown(const char *kind, const char *name, const Strings *known) {
    const char *nearest = nearest_name(name, known);
    if (nearest) {
        refuse("there is no %s \"%s\". Did you mean %s?", kind, name, nearest);
    }
    refuse("there is no %s \"%s\". The choices are %s.", kind, name, strings_in_words(known));
}

/* `word` is the last one that getopt_long read. */
static _Noreturn void refuse_option(const char *word) {
    Strings names = {0};
    for (const struct option *option = OPTIONS; option->name; option++) {
        if (option->val == optopt) {
            refuse("--%s takes no value", option->name);
        }
        strings_add(&names, format("--%s", option->name));
    }
    if (optopt != 0) {
        word = format("-%c", optopt);
    }
    refuse_unknown("option", copy_of(word, strcspn(word, "=")), &names);
}

static Writer *read_format(const char *name) {
    Writer *writer = writer_named(name);
    if (writer == NULL) {
        Strings names = format_names();
        refuse_unknown("format", name, &names);
    }
    return writer;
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
    bool is_number = end != text && (equal(end, "") || equal(end, "%"));
    if (!is_number || !(percentage >= 0 && percentage <= 100)) {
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
static void select_one(Options *options, const char *selector) {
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

static void select_all(Options *options, Strings selectors) {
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

static void apply_option(Options *options, OptionCode code, const char *value, const char *word) {
    switch (code) {
    case OPTION_SUBMISSION: options->submission = value; break;
    case OPTION_HERE: options->is_here = true; break;
    case OPTION_LENIENT: options->is_lenient = true; break;
    case OPTION_CASES: options->cases = value; break;
    case OPTION_MIN: options->minimum = read_percentage(value); break;
    case OPTION_FORMAT: options->outputs.items[0].write = read_format(value); break;
    case OPTION_OUTPUT: options->outputs.items[0].file = equal(value, "-") ? NULL : value; break;
    case OPTION_SAVE: APPEND(options->outputs, read_save(value)); break;
    case OPTION_ALL: options->shows_all = true; break;
    case OPTION_VERBOSE:
        options->shows_all = true;
        options->is_verbose = true;
        break;
    case OPTION_ADVICE: options->advice.kind = read_advice(value); break;
    case OPTION_WATCH: options->mode = MODE_WATCH; break;
    case OPTION_BATCH: options->mode = MODE_BATCH; break;
    case OPTION_BOARD:
        options->mode = MODE_REPLAY;
        options->board = value;
        break;
    case OPTION_CASE:
        options->mode = MODE_REPLAY;
        options->case_place = value;
        break;
    case OPTION_GDB: options->uses_gdb = true; break;
    case OPTION_RUN: options->mode = MODE_RUN; break;
    case OPTION_CHECK: options->mode = MODE_CHECK; break;
    case OPTION_ORIGINAL: options->mode = MODE_ORIGINAL; break;
    case OPTION_EXAMPLE_TEST: options->mode = MODE_EXAMPLE_TEST; break;
    case OPTION_SUITE: options->mode = MODE_SUITE; break;
    case OPTION_DOCTOR: options->mode = MODE_DOCTOR; break;
    case OPTION_RUN_STUBS: options->runs_stubs = true; break;
    case OPTION_OTHER_JUNK: options->uses_other_junk = true; break;
    case OPTION_HELP: fputs(HELP, stdout); exit(EXIT_SUCCESS);
    case OPTION_VERSION: puts("tttgrade " VERSION); exit(EXIT_SUCCESS);
    case OPTION_LACKS_VALUE: refuse("%s needs a value", word);
    default: refuse_option(word);
    }
}

static void refuse_conflicts(const Options *options) {
    if (options->uses_gdb && options->mode != MODE_REPLAY && options->mode != MODE_RUN) {
        refuse("--gdb goes with --board, --case or --run");
    }
    if (options->board && options->case_place) {
        refuse("name a board or a case, not both");
    }
    for (size_t i = 0; i < options->outputs.count; i++) {
        const char *file = options->outputs.items[i].file;
        if (file && (ends_with(file, ".c") || ends_with(file, ".h")) && exists(file)) {
            refuse("a report would overwrite the source file %s", file);
        }
    }
}

/* Fills in what follows from the options that were given. */
static void complete(Options *options) {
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
    for (size_t i = 0; i < options->outputs.count; i++) {
        options->conceals_hidden_cases |= options->outputs.items[i].write == write_gradescope;
        options->explains_twice |= options->outputs.items[i].write == write_class;
    }
}

Options options_read(int argc, char *argv[]) {
    Options options = {
        .selected = allocate(spec_count() * sizeof(FunctionSet)),
        .advice = {.kind = ADVICE_COMMAND, .program = argv[0]},
        .minimum = -1,
    };
    APPEND(options.outputs, (Output){write_text, NULL});

    /* The "-" keeps the words in their order, so that those after "--" are left at the end. */
    Strings selectors = {0};
    while (true) {
        int code = getopt_long(argc, argv, "-:h", OPTIONS, NULL);
        if (code == -1) {
            break;
        }
        if (code == OPTION_SELECTOR) {
            strings_add_all(&selectors, strings_split(optarg, ", "));
        } else {
            apply_option(&options, (OptionCode)code, optarg, argv[optind - 1]);
        }
    }
    bool takes_arguments =
        options.mode == MODE_SUITE || options.mode == MODE_RUN || options.mode == MODE_CHECK;
    for (int i = optind; i < argc; i++) {
        if (takes_arguments) {
            strings_add(&options.suite_arguments, argv[i]);
        } else {
            strings_add_all(&selectors, strings_split(argv[i], ", "));
        }
    }
    select_all(&options, selectors);
    refuse_conflicts(&options);
    complete(&options);
    return options;
}

Style options_style(const Options *options) {
    Style style = terminal_style();
    style.advice = options->advice;
    style.shows_all = options->shows_all;
    style.is_brief = options->mode == MODE_WATCH;
    style.shows_raw = options->is_verbose;
    return style;
}

const AssignmentSpec *options_only_assignment(const Options *options) {
    const AssignmentSpec *only = NULL;
    size_t count = 0;
    for (size_t i = 0; i < spec_count(); i++) {
        if (options->selected[i] || !options->has_selector) {
            only = spec_at(i);
            count++;
        }
    }
    return count == 1 ? only : NULL;
}

bool options_has_own_code(const Options *options) {
    /* A handout keeps its cases one folder further down. */
    const char *top = labs_are_public() ? "../.." : "..";
    return is_within(options->submission, format("%s/%s/student_stubs", labs_cases_folder(), top));
}
