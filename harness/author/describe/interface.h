/* Gathers what the C code says about an assignment: its functions, and its drivers. */
#pragma once

#include "author/describe/assignment.h"

/* Adds the header's functions and the drivers to an interface that has all the rest. */
void interface_add_callables(Interface *interface, const Lab *lab, const Prototypes *header);
