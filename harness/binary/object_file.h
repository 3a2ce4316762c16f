/* Reads the graph of a program out of ELF object files. Each function and variable has a section of
 * its own, so the sections are the graph's nodes and their relocations its edges. */
#pragma once

#include "base/base.h"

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
    size_t size;   /* in bytes */
    uint64_t hash; /* of its bytes, and of the offsets and addends of its references */
    LIST(Reference) references;
} Node;

typedef struct {
    LIST(Node) nodes;
    bool runs_its_stack;   /* for the address of a GNU nested function */
    const char *forbidden; /* a symbol that could run code before the probe is sealed, or NULL */
} Program;

/* Adds the object's nodes. Each name that it does not define gets a NODE_OUTSIDE. */
void object_file_add_nodes(Program *program, const char *path);

typedef struct {
    Strings functions; /* that it holds, exported or not */
    Strings imported;
} LibrarySymbols;

/* Those of a shared object. None if it cannot be read. */
LibrarySymbols library_symbols(const char *path);
