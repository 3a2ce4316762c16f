/* Writes the heads of functions that wrap a lab's. */
#pragma once

#include "binary/binary.h"

/* How a wrapper can declare a value of that type: "void *" for any pointer, or else its name. */
const char *wrapper_type(const CType *type);

/* The parameter list of a wrapper for that function, and the arguments that pass them on. The
 * parameters are called tttgrade_0, tttgrade_1 and so on, so that they hide no name of the lab. */
const char *wrapper_parameters(const CFunction *function);
const char *wrapper_arguments(const CFunction *function);
