/* What a library's debug information says: functions, variables and lines. */
#pragma once

#include "submission/submission.h"

#include <elfutils/libdw.h>

typedef struct {
    const char *name;
    Place place;
    bool is_const;
} Variable;

typedef struct {
    const char *name;
    Place place;
    uint64_t address;
    Dwarf_Die die;
    Variable *variables; /* declared anywhere in its body */
    size_t variable_count;
} DebugFunction;

typedef struct {
    Dwarf *dwarf; /* NULL if there is none */
    int descriptor;
    const Submission *files;
    DebugFunction *functions;
    size_t function_count;
    Variable *globals;
    size_t global_count;
} DebugInfo;

DebugInfo debug_open(const char *library, const Submission *files);
void debug_close(DebugInfo *info);

const DebugFunction *debug_function(const DebugInfo *info, const char *name);    /* or NULL */
const Variable *debug_global(const DebugInfo *info, const char *name);           /* or NULL */
const DebugFunction *debug_function_at(const DebugInfo *info, uint64_t address); /* or NULL */
Place debug_place(const DebugInfo *info, uint64_t address);

typedef enum {
    SIGNATURE_SAME,
    SIGNATURE_HARMLESS, /* other types, which can be called all the same */
    SIGNATURE_DIFFERENT,
    SIGNATURE_SWAPPED, /* different, and right if two parameters change places */
    SIGNATURE_STRUCT,  /* a struct that it uses has been changed */
} SignatureMatch;

typedef struct {
    SignatureMatch match;
    size_t result_size;                         /* as declared; 0 if no result is wanted */
    const char *expected_struct, *found_struct; /* for SIGNATURE_STRUCT */
} Signature;

Signature signature_compare(const DebugFunction *expected, const DebugFunction *found);
