/* The first step for an assignment: all that is made from its reference and its stubs alone. */
#pragma once

#include "generate/describe/prototypes.h"

/* Compiles the stubs. If there is a reference, it also builds the stand-ins and writes the facts.
 * An assignment that is written as rows needs no facts. */
void prepare(const Lab *lab, bool needs_facts);

/* Where the facts are: among the runtime files, or in a handout among the shipped ones. */
const char *facts_path(const Lab *lab);

/* The command that compiles the lab's code as a student's is compiled. */
Strings student_compiler(const Lab *lab, const Strings *functions);

/* The functions that are graded, in order. Their places are in the reference's header, if there is
 * one, since that is the file which the instructor edits. */
Prototypes lab_prototypes(const Lab *lab);
