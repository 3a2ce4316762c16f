/* Reads compiled code. This is the only room that uses libelf and libdw, and it copies all that it
 * reads, so nothing has to be closed.
 *
 *   elf.c     an object file as a graph of functions and variables, and what refers to what
 *   reach.c   walks that graph: what a function leads to, and hashes and sizes of that
 *   dwarf.c   a library's debug information: its functions, variables, lines and C types */
#pragma once

#include "c/c.h"
#include "lab/lab.h"

/* ---- elf.c ---- */

typedef enum {
    NODE_FUNCTION,
    NODE_DATA,
    NODE_OUTSIDE, /* a name that its object uses and does not define */
} NodeKind;

typedef struct {
    size_t node;   /* the index of what is referred to */
    size_t offset; /* in the node that refers */
} Reference;

/* A function, a variable, or one constant that has no name, such as a string literal. */
typedef struct {
    NodeKind kind;
    const char *name; /* "" if it has none */
    bool is_global;
    bool is_writable; /* a variable that the running program may change */
    size_t size;      /* in bytes */
    uint64_t hash;    /* of its bytes, and of the offsets and addends of its references */
    LIST(Reference) references;
} Node;

typedef struct {
    LIST(Node) nodes;
    bool runs_its_stack;   /* for the address of a GNU nested function */
    const char *forbidden; /* a symbol that could run code before the probe is sealed, or NULL */
} Program;

/* Adds an object file, and points each reference to a name at its definition, if there is one. */
void program_add(Program *program, const char *path);

/* The global definition of that name, or NULL. */
const Node *program_find(const Program *program, const char *name);

typedef struct {
    Strings functions; /* that it holds, exported or not */
    Strings imported;
} LibrarySymbols;

/* Those of a shared object. None if it cannot be read. */
LibrarySymbols library_symbols(const char *path);

/* In hexadecimal, or NULL if it has none. */
const char *library_build_id(const char *path);

/* ---- reach.c ---- */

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

/* ---- dwarf.c ---- */

typedef enum {
    C_VOID,
    C_BOOL,
    C_CHAR, /* plain char. The signed and unsigned ones are integers */
    C_INTEGER,
    C_ENUM,
    C_REAL,
    C_STRUCT,
    C_UNION,
    C_ARRAY,
    C_POINTER,
    C_FUNCTION,
    C_OTHER, /* such as a complex number or a 128-bit integer */
} CKind;

typedef struct CType CType;

typedef struct {
    const char *name; /* NULL for an anonymous struct or union */
    const CType *type;
    size_t offset;
    size_t bits; /* 0 unless it is a bit-field */
} CMember;

/* The definition of a struct or union, which all the names for it share. */
typedef struct {
    Strings names; /* its tag if it has one, and then its typedef names */
    bool is_only_declared;
    const char *file; /* where it is defined, or NULL */
    int line;
    LIST(CMember) members;
    size_t size;
} CStruct;

typedef struct {
    const char *name;
    const CType *type;
} CParameter;

typedef LIST(CParameter) CParameters;

typedef struct {
    const char *name;
    Place place;
    bool is_const; /* it, or each of its elements, cannot be changed */
    size_t size;   /* 0 if only the running program knows it */
} Variable;

/* A row of the table of lines, which holds from its address up to the next row's. */
typedef struct {
    uint64_t address;
    const char *path; /* NULL where the code ends */
    Place place;      /* its line is set even if its file is none of those known */
    int column;       /* in bytes from 1, or 0 */
} CodeLine;

typedef LIST(CodeLine) CodeLines;

/* A function that a library defines. For the type of a function, only the first part is set. */
typedef struct {
    const CType *result;
    CParameters parameters;
    bool is_variadic;
    bool has_prototype;

    const char *name;
    Place place;
    bool is_global;
    uint64_t address;
    uint64_t end;
    LIST(Variable) variables; /* declared anywhere in its body */
    CodeLines lines;          /* of its whole file */
} CFunction;

struct CType {
    CKind kind;
    const char *name;       /* "int", "struct point" or a typedef's name. NULL if it has none */
    const char *own_name;   /* behind every typedef: "int", "point", or "" */
    const char *first_name; /* the first that one meets, through pointers and arrays too */
    Place place;            /* of a struct, union or enum */
    size_t size;            /* 0 if it is not known */
    bool is_const;          /* an array is, if its elements are */
    bool is_signed;
    const CType *target; /* what a pointer points to, or an array's element */
    size_t count;        /* of an array's elements, or of the enumerators */
    Enumerator *enumerators;
    CStruct *definition;
    const CFunction *function;
};

static inline bool is_c_integer(const CType *type) {
    return type->kind >= C_BOOL && type->kind <= C_ENUM;
}

/* The element of an array of any number of dimensions, or else the type itself. */
const CType *innermost_element(const CType *type);

/* A GNU nested function. */
typedef struct {
    const char *name;
    Place place;
    const char *outer; /* the function that it stands in */
} NestedFunction;

typedef struct {
    bool exists; /* false if the library is missing, or has no code */
    LIST(CFunction) functions;
    LIST(Variable) globals;
    LIST(NestedFunction) nested;
    LIST(CStruct *) structs; /* those declared outside functions */
} DebugInfo;

/* Places are looked up among `files`, which may be none. */
DebugInfo debug_read(const char *library, SourceFiles files);

/* Each of these returns NULL if there is none. debug_function finds a static one too. */
const CFunction *debug_function(const DebugInfo *info, const char *name);
const CFunction *debug_global_function(const DebugInfo *info, const char *name);
const CFunction *debug_function_at(const DebugInfo *info, uint64_t address);
const Variable *debug_global(const DebugInfo *info, const char *name);
const NestedFunction *debug_nested_function(const DebugInfo *info, const char *name);
const CStruct *debug_struct(const DebugInfo *info, const char *name);
const CodeLine *debug_line(const DebugInfo *info, uint64_t address);

/* The line of an address in the library, and the line at which a node makes a reference. Where that
 * is in none of the files, they give the function's own. */
Place debug_place(const DebugInfo *info, uint64_t address);
Place debug_reference_place(const DebugInfo *info, const Node *node, const Reference *reference);
