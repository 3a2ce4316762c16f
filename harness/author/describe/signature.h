/* Describes the parameters and the result of one function or driver. */
#pragma once

#include "author/describe/prototypes.h"
#include "author/describe/types.h"

/* A function of the header, or a driver. */
typedef struct {
    const CFunction *function;
    Prototype prototype;
    size_t counts_toward;      /* the index of a function of the header */
    const char *driver_source; /* NULL unless it is a driver */
    FunctionSet driver_calls;
} Callable;

/* What assignment.ini says of one Callable. */
typedef struct {
    Declaration parameters[MOST_PARAMETERS];
    Declaration result;
} Declarations;

/* Sets the call's parameters and result. A declaration that does not fit its C type is a mistake
 * in `settings`. A type that cannot be graded, or not without a declaration, is the call's problem.
 */
void describe_signature(CallSpec *call, const Callable *callable, const Declarations *declarations,
                        const TypeRules *rules, Settings *settings);
