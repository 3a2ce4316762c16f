/* What a library's debug information says: functions, variables and lines. */
#pragma once

#include "binary/binary.h"
#include "submission/files.h"

#include <elfutils/libdw.h>

typedef struct {
    const char *name;
    Place place;
    bool is_const; /* it, or each of its elements, cannot be changed */
} Variable;

/* A GNU nested function. */
typedef struct {
    const char *name;
    Place place;
    const char *outer; /* the function that it stands in */
} NestedFunction;

typedef struct {
    const char *name;
    Place place;
    uint64_t address;
    Dwarf_Die die;
    LIST(Variable) variables; /* declared anywhere in its body */
} DebugFunction;

typedef struct {
    Dwarf *dwarf; /* NULL if there is none */
    int descriptor;
    const Submission *files;
    LIST(DebugFunction) functions;
    LIST(Variable) globals;
    LIST(NestedFunction) nested;
} DebugInfo;

/* Places are looked up among `files`. */
DebugInfo debug_open(const char *library, const Submission *files);
void debug_close(DebugInfo *info);

/* Each of these returns NULL if there is none. */
const DebugFunction *debug_function(const DebugInfo *info, const char *name);
const DebugFunction *debug_function_at(const DebugInfo *info, uint64_t address);
const Variable *debug_global(const DebugInfo *info, const char *name);
const NestedFunction *debug_nested_function(const DebugInfo *info, const char *name);

/* Where an entry of the debug information is declared. */
Place debug_declared_at(const Submission *files, Dwarf_Die die);

/* The line of an address in the library, and the line at which a node makes a reference. */
Place debug_place(const DebugInfo *info, uint64_t address);
Place debug_reference_place(const DebugInfo *info, const Node *node, const Reference *reference);
