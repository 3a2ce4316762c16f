/* Finds the library calls, variables and data that an assignment forbids. */
#pragma once

#include "submission/analyse/findings.h"

/* Fills in each function's violations, and the loose ones. */
void find_violations(Analysis *analysis, const Stubs *stubs);
