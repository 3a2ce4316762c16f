/* Looks for what became of a function that the submission does not define. */
#pragma once

#include "submission/analyse/findings.h"

/* Fills in that function's near_name, absence and place. */
void look_for_missing(Analysis *analysis, const Stubs *stubs, size_t index);
