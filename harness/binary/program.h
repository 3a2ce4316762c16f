/* What compiled objects define, and what refers to what. */
#pragma once

#include "binary/object_file.h"
#include "lab/lab.h"

/* Adds an object file, and points each reference to a name at its definition, if there is one. */
void program_add(Program *program, const char *path);

/* The global definition of that name, or NULL. */
const Node *program_find(const Program *program, const char *name);

/* Some nodes, in the order in which they were reached. */
typedef LIST(const Node *) Reach;

/* What `from` leads to, itself first. A global node that `stops` names is listed and not entered.
 */
Reach program_reach(const Program *program, const Node *from, const Strings *stops);

/* What the global definitions of those names lead to, themselves first. */
Reach program_reach_all(const Program *program, const Strings *names);

/* The same for equal code, wherever it lies. Only the name of a node in `stops` counts. */
uint64_t program_hash(const Program *program, const Node *from, const Strings *stops);

/* The same for equal code of those functions, whatever their helpers and variables are called. */
uint64_t program_nameless_hash(const Program *program, const Strings *functions);

/* How much constant and static data those functions use. */
size_t program_static_bytes(const Program *program, const Strings *functions);

/* Whether the C library or the maths library has that symbol. */
bool is_in_c_library(const char *name);

/* The assignment's functions that have the name of one in the C library. */
Strings library_named_functions(const AssignmentSpec *assignment);
