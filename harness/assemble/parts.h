/* Compiles the parts of a built lab that need no reference. A mistake in one ends the program. */
#pragma once

#include "assemble/layout.h"
#include "lab/lab.h"

/* In a handout, the folder that has model.c, stubs/ and any compiled stand-ins/ for each lab. */
#define PACKED_LABS "harness/labs"

#define DRIVER_PREFIX "tttgrade_driver_"
#define STAND_IN_PREFIX "tttgrade_stand_in_"

#define DRIVERS_ADVICE                                                                             \
    "drivers.c is compiled with the header that students get, so it can use only what that "       \
    "header declares."

/* The command that compiles the lab's code as a student's is compiled. */
Strings student_compiler(const Strings *functions);

/* stubs.o and stubs.so, from stubs/. */
void assemble_stubs(const Lab *lab, const Strings *functions);

/* lab.so, from checks.c and the work folder's model.c. Returns the model, loaded. */
const AssignmentSpec *assemble_model(const Lab *lab);

/* Compiles drivers.c with the headers in that folder. */
void compile_drivers(const Lab *lab, Strings compiler, const char *headers, const char *object);

/* drivers.o and drivers-sanitizers.o, if the lab has drivers. */
void assemble_drivers(const Lab *lab, const AssignmentSpec *spec);

/* Links stand-ins/FUNCTION`ending`.so, which exports only that function and holds only what it
 * needs.
 */
void link_stand_in(const Lab *lab, Strings inputs, const char *function, const char *ending);

/* The stand-ins of the student's form, from model.c and the public tables. */
void assemble_table_stand_ins(const Lab *lab, const AssignmentSpec *spec);
