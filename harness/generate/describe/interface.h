/* Gathers what the C code says about an assignment: its functions, and its drivers. */
#pragma once

#include "generate/describe/assignment.h"

/* The stubs must have been compiled. This compiles the drivers, for the grader too. */
Interface interface_read(const Lab *lab);
