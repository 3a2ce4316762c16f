/* C's types as the debug information describes them, without their typedefs. */
#pragma once

#include "base/base.h"

#include <elfutils/libdw.h>

typedef enum {
    FAMILY_VOID,
    FAMILY_INTEGER, /* bool, char and enums too */
    FAMILY_REAL,
    FAMILY_POINTER,
    FAMILY_ARRAY,
    FAMILY_STRUCT,
    FAMILY_UNION,
    FAMILY_FUNCTION,
    FAMILY_OTHER, /* complex numbers, and integers wider than a long */
} TypeFamily;

typedef struct {
    TypeFamily family;
    Dwarf_Die die;
    size_t size;      /* 0 if it is not known */
    const char *name; /* of its first typedef, or else its own; of the target, for a pointer */
    bool is_const;
    bool is_signed;
    bool is_bool;
    bool is_enum;
} DebugType;

/* Some entries of the debug information. */
typedef LIST(Dwarf_Die) Dies;

/* The type of a variable, parameter or member; what a function returns; or what a pointer or an
 * array holds. */
DebugType type_of(Dwarf_Die owner);

/* The innermost element of an array. Any other type is its own element. */
DebugType element_of(DebugType type);

Dies children_of(Dwarf_Die parent, int tag);
const char *name_of(Dwarf_Die die);                   /* "" if it has none */
int64_t number_of(Dwarf_Die die, unsigned attribute); /* 0 if it has none */

/* The definition of a struct, union or enum, on one line. */
const char *definition_text(DebugType type);
