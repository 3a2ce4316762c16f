/* Sees what a call does besides giving its answers: printing, reading standard input, opening files
 * and changing the header's variables. A lab must not give full marks to code that leaves those
 * out.
 */
#pragma once

#include "lab/lab.h"

/* The linker's options that send the lab's calls of fopen and its kin through effects.c. */
#define WRAP_OPENING "-Wl,--wrap=fopen,--wrap=freopen,--wrap=open,--wrap=creat,--wrap=opendir"

enum { MOST_WATCHED_VARIABLES = 64 };

/* From here on, what the instructor's code prints is kept from the terminal. */
void effects_start(void);
void effects_stop(void);

/* Bit i of `changed_variables` stands for the one that was added after i others. */
void effects_watch_variable(const void *address, size_t size);

typedef struct {
    Value printed; /* it lasts until the next call, and is cut just past the limit */
    bool read_input;
    const char *opened; /* the last file, or NULL */
    uint64_t changed_variables;
} Effects;

void effects_before_call(void);
Effects effects_after_call(void);
