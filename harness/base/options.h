/* Reads a command line from one table, which also gives the text of --help. */
#pragma once

#include "base/text.h"

/* An option, or a row with no name whose help is printed as it stands. Each pointer may be NULL. */
typedef struct {
    const char *name;
    const char *value_name; /* NULL if it takes no value */
    const char *help;
    bool *flag;         /* is set */
    const char **value; /* gets the last value */
    Strings *values;    /* gets every value */
    int mode;           /* unless 0, becomes the command line's */
} Option;

typedef struct {
    int mode;
    Strings words; /* those that are no option */
    Strings rest;  /* what follows "--" */
} CommandLine;

typedef enum { EMPTY_VALUES_COUNT, EMPTY_VALUES_ARE_SKIPPED } EmptyValues;

/* Refuses bad usage, and ends the program after --help and --version. */
CommandLine command_line_read(int argc, char *argv[], const char *program, const Option *options,
                              size_t count, EmptyValues empty_values);

/* Refuses a name that is not among the known ones, and suggests the nearest. */
_Noreturn void refuse_unknown(const char *kind, const char *name, const Strings *known);
