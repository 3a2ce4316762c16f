/* The functions of a compiled library and their C types, read from its debug information. */
#pragma once

#include "lab/lab.h"

typedef enum {
    C_VOID,
    C_BOOL,
    C_CHAR, /* plain char. The signed and unsigned ones are integers */
    C_INTEGER,
    C_ENUM,
    C_REAL, /* float or double */
    C_STRUCT,
    C_UNION,
    C_ARRAY,
    C_POINTER,
    C_FUNCTION,
    C_OTHER, /* such as long double, a complex number or a 128-bit integer */
} CKind;

typedef struct CType CType;

typedef struct {
    const char *name; /* NULL for an anonymous struct or union */
    const CType *type;
    size_t offset;
    bool is_bit_field;
} CMember;

/* The definition of a struct or union, which all the names for it share. */
typedef struct {
    Strings names;    /* its tag if it has one, and then its typedef names */
    const char *file; /* where it is defined, or NULL if it is only declared */
    int line;
    LIST(CMember) members;
    size_t size;
} CStruct;

struct CType {
    CKind kind;
    const char *name; /* "int", "struct point" or a typedef name. NULL if it has none */
    size_t size;
    bool is_const;
    bool is_signed;
    const CType *target; /* what a pointer points to, or an array's element */
    size_t count;        /* of an array's elements, or of the enumerators */
    Enumerator *enumerators;
    CStruct *definition;
};

typedef struct {
    const char *name;
    const CType *type;
} CParameter;

typedef struct {
    const char *name;
    const CType *result;
    LIST(CParameter) parameters;
    bool is_variadic;
} CFunction;

typedef struct {
    LIST(CFunction) functions; /* those that it defines and that are not static */
    LIST(CStruct *) structs;   /* all that its code uses */
} CLibrary;

CLibrary library_read(const char *path);

const CFunction *library_function(const CLibrary *library, const char *name); /* or NULL */
const CStruct *library_struct(const CLibrary *library, const char *name);     /* or NULL */
Strings library_function_names(const CLibrary *library);

static inline bool is_c_integer(const CType *type) {
    return type->kind >= C_BOOL && type->kind <= C_ENUM;
}

/* How a wrapper can declare a value of that type: "void *" for any pointer, or else its name. */
const char *wrapper_type(const CType *type);

/* The parameter list of a wrapper for that function, and the arguments that pass them on. The
 * parameters are called tttgrade_0, tttgrade_1 and so on, so that they hide no name of the lab. */
const char *wrapper_parameters(const CFunction *function);
const char *wrapper_arguments(const CFunction *function);
