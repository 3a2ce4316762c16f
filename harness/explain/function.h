/* The result of one function. */
#pragma once

#include "diagnose/diagnose.h"
#include "explain/result.h"

/* `is_warning_shown` has a flag for each of the build's warnings. Those that the result shows are
 * set, so that they are not repeated as notes. */
FunctionResult explain_function(const Judgement *judgement, size_t function,
                                bool *is_warning_shown);
