/* Builds the model of an assignment from its functions and its assignment.ini. */
#pragma once

#include "author/describe/facts.h"
#include "author/describe/signature.h"

/* All that the C code says about an assignment. */
typedef struct {
    const char *name;
    LIST(Callable) callables; /* the header's functions in order, and then the drivers */
    size_t function_count;
    Strings student_functions;
    DebugInfo stubs;
    DebugInfo drivers; /* empty if there are none */
    const char *driver_includes;
    ReferenceFacts facts;
} Interface;

/* Reads no file. The model has no adapters yet. A mistake is noted in `settings`. */
AssignmentSpec *describe_assignment(const Interface *interface, Settings *settings);
