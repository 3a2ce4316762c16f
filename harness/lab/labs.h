/* Finds and loads the built labs. The grader is linked with none of them.
 *
 * A built lab is the folder kit/labs/NAME:
 *
 *   lab.so              its model and its checks.c
 *   stubs/              the files as they are handed out; stubs.o and stubs.so are these, compiled
 *   drivers.o           if it has drivers; and drivers-sanitizers.o
 *   stand-ins/F.so      for each function; and F-sanitizers.so
 *   problem             in place of lab.so: why it cannot be built
 *   stale               why its tables are out of date, if they are
 *
 * Its tables and its rubric are in kit/cases/NAME, where people edit them. An install keeps both
 * folders to its owner, and has the student's form of them in kit/public for everyone else. */
#pragma once

#include "lab/spec.h"

/* Beside the folders of the tables, this file marks the student's form. */
#define PUBLIC_MARK "public-only.txt"

/* Loads one lab.so. If that fails, the model holds only its problem. */
const AssignmentSpec *lab_load(const char *name, const char *library);

/* Loads and adds every built lab. Call it once, before any memory_mark. */
void labs_load(void);
void labs_add(const AssignmentSpec *assignment); /* for the four functions below */

size_t spec_count(void);
const AssignmentSpec *spec_at(size_t index);
const AssignmentSpec *spec_named(const char *name); /* or NULL */
size_t spec_index(const AssignmentSpec *assignment);

/* The folder of the built labs, and that of their tables, in the form that this user may read. */
const char *labs_folder(void);
const char *labs_cases_folder(void);

/* Whether that is the student's form, which has no hidden cases. */
bool labs_are_public(void);

/* The path of a file of the built lab of that name. */
char *lab_file(const char *name, const char *file);
