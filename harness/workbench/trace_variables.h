/* Reads the variables of the function that gdb has stopped in, and says how they changed. */
#pragma once

#include "submission/submission.h"
#include "workbench/gdb.h"

/* An array whose size is known, so that all of it can be read through a pointer to its start. */
typedef struct {
    uint64_t address;
    size_t size;
} KnownArray;

typedef LIST(KnownArray) KnownArrays;

typedef struct {
    const char *name;
    const char *value;  /* as gdb prints it */
    uint64_t address;   /* that it holds, if it is a pointer */
    const char *target; /* the value of what it points to, or NULL */
    bool points_to_array;
    bool is_argument;
    bool is_set; /* the path has shown a value for it. Until then a local variable holds junk */
} TracedVariable;

typedef LIST(TracedVariable) TracedVariables;

/* The function's own variables, and those of the `globals` that they do not hide. */
TracedVariables variables_read(Gdb *gdb, const Strings *globals, const KnownArrays *arrays);

/* Adds the arrays that the calling function declares, which it may have passed on. */
void arrays_add_callers(Gdb *gdb, KnownArrays *arrays);

/* "b3 = \"112020200\", pos = 6" */
const char *arguments_text(TracedVariables variables);

/* What that line changed, or "". Marks the variables in `after` that now have a value. */
const char *variables_changed(Place line, TracedVariables before, TracedVariables after);
