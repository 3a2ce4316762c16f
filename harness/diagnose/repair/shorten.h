/* Cuts a file off after its broken part, so that the errors of later functions stay out of an
 * experiment. *start is set to the offset at which that part begins. */
#pragma once

#include "c/c.h"

/* For an error in the function whose name is on that line. Empty if there is no such function. */
Text text_through_function(const Outline *outline, int line, size_t *start);

/* For an error at that offset, outside every function. */
Text text_through_declarations(const Outline *outline, size_t offset, size_t *start);

/* For a file that only includes the broken one. */
Text text_before_functions(const Outline *outline);
