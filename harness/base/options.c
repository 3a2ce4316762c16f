/* Turns the table into the one that getopt_long wants, in which each option's code is its row. */
#include "base/base.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HELP_COLUMN = 22 };

/* What getopt_long returns. The rows lie above every character. */
enum { WORD = 1, LACKS_VALUE = ':', UNKNOWN = '?', HELP = 'h', SHOW_VERSION = 256, FIRST_ROW };

typedef LIST(struct option) LongOptions;

void refuse_unknown(const char *kind, const char *name, const Strings *known) {
    const char *nearest = nearest_name(name, known);
    if (nearest) {
        refuse("there is no %s \"%s\". Did you mean %s?", kind, name, nearest);
    }
    refuse("there is no %s \"%s\". The choices are %s.", kind, name, strings_in_words(known));
}

/* `word` is the last one that getopt_long read. */
static _Noreturn void refuse_option(const struct option *options, const char *word) {
    Strings names = {0};
    for (const struct option *option = options; option->name != NULL; option++) {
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

static void print_help(const Option *option) {
    if (option->name == NULL) {
        puts(option->help);
        return;
    }
    const char *usage =
        format("  --%s %s", option->name, option->value_name ? option->value_name : "");
    Strings lines = strings_split(option->help, "\n");
    FOR_EACH (const char *line, lines) {
        printf("%-*s%s\n", HELP_COLUMN, usage, line);
        usage = "";
    }
}

static LongOptions for_getopt(const Option *options, size_t count) {
    LongOptions all = {0};
    for (size_t row = 0; row < count; row++) {
        if (options[row].name != NULL) {
            int argument = options[row].value_name != NULL ? required_argument : no_argument;
            LIST_ADD(all, (struct option){options[row].name, argument, NULL, FIRST_ROW + (int)row});
        }
    }
    LIST_ADD(all, (struct option){"help", no_argument, NULL, HELP});
    LIST_ADD(all, (struct option){"version", no_argument, NULL, SHOW_VERSION});
    LIST_ADD(all, (struct option){0});
    return all;
}

static void apply(const Option *option, CommandLine *line) {
    if (option->flag != NULL) {
        *option->flag = true;
    }
    if (option->value != NULL) {
        *option->value = optarg;
    }
    if (option->values != NULL) {
        strings_add(option->values, optarg);
    }
    if (option->mode != 0) {
        line->mode = option->mode;
    }
}

CommandLine command_line_read(int argc, char *argv[], const char *program, const Option *options,
                              size_t count, EmptyValues empty_values) {
    LongOptions known = for_getopt(options, count);
    CommandLine line = {0};
    int code;
    /* The "-" keeps the words in their order, so that those after "--" are left at the end. */
    while ((code = getopt_long(argc, argv, "-:h", known.items, NULL)) != -1) {
        if (empty_values == EMPTY_VALUES_ARE_SKIPPED && optarg != NULL && *optarg == '\0') {
            continue;
        }
        switch (code) {
        case WORD: strings_add(&line.words, optarg); break;
        case LACKS_VALUE: refuse("%s needs a value", argv[optind - 1]);
        case UNKNOWN: refuse_option(known.items, argv[optind - 1]);
        case SHOW_VERSION: printf("%s " VERSION "\n", program); exit(EXIT_SUCCESS);
        case HELP:
            for (size_t row = 0; row < count; row++) {
                print_help(&options[row]);
            }
            exit(EXIT_SUCCESS);
        default: apply(&options[code - FIRST_ROW], &line);
        }
    }
    for (int i = optind; i < argc; i++) {
        if (empty_values == EMPTY_VALUES_COUNT || *argv[i] != '\0') {
            strings_add(&line.rest, argv[i]);
        }
    }
    return line;
}
