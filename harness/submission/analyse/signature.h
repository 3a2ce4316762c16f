/* Decides whether a student's function can be called as the stub's can. */
#pragma once

#include "submission/analyse/debug.h"

/* From the best to the worst. */
typedef enum {
    SIGNATURE_SAME,
    SIGNATURE_HARMLESS, /* other types, which can be called all the same */
    SIGNATURE_DIFFERENT,
    SIGNATURE_SWAPPED, /* different, and right if two parameters change places */
    SIGNATURE_STRUCT,  /* a struct, union or enum that it uses has been changed */
} SignatureMatch;

typedef struct {
    SignatureMatch match;
    size_t result_size; /* as the student declares it; 0 if no result is wanted */
    bool result_is_signed;
    const char *difference;      /* for SIGNATURE_DIFFERENT: a sentence on the first one */
    const char *expected_struct; /* these three are for SIGNATURE_STRUCT */
    const char *found_struct;
    Place found_struct_place;
    const char *swapped_names[2]; /* parameters whose names have changed places, or NULL */
    bool has_same_names;          /* each parameter is called as in the stub */
} Signature;

/* If `owns_structs`, any struct behind a pointer is the student's to define. */
Signature signature_compare(const CFunction *expected, const CFunction *found, bool owns_structs);
