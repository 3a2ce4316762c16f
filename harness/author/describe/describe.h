/* Builds a lab in the instructor's form, from its reference and its folder of cases. */
#pragma once

#include "assemble/assemble.h"
#include "author/describe/prototypes.h"

extern const Recipe FROM_THE_REFERENCE;

/* The functions that are graded, in order. Their places are in the reference's header, since that
 * is the file which the instructor edits. */
Prototypes lab_prototypes(const Lab *lab);
