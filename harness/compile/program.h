/* What compiled objects define, and what refers to what. Each function and variable has a section
 * of its own, so the sections and their relocations are a graph of the program. */
#pragma once

#include "base/text.h"

typedef enum { NODE_FUNCTION, NODE_DATA, NODE_OUTSIDE } NodeKind;

typedef struct {
    size_t node;
    size_t offset; /* in the section that refers */
} Reference;

typedef struct {
    NodeKind kind;    /* NODE_OUTSIDE is a name that its object uses and does not define */
    const char *name; /* "" for data that has none */
    bool is_global;
    uint64_t hash; /* of its bytes and relocations */
    Reference *references;
    size_t reference_count;
} Node;

typedef struct {
    Node *nodes;
    size_t count;
    bool runs_its_stack;   /* for the address of a GNU nested function */
    const char *forbidden; /* a symbol that could run code before the probe is sealed, or NULL */
} Program;

/* Adds an object file, and points each reference to a name at its definition, if there is one. */
void program_add(Program *program, const char *path);

/* The global definition of that name, or NULL. */
const Node *program_find(const Program *program, const char *name);

/* Nodes that `from` leads to, itself first. A node that `stops` names is listed and not entered. */
typedef struct {
    const Node **nodes;
    size_t count;
} Reach;

Reach program_reach(const Program *program, const Node *from, const Strings *stops);

/* The same for equal code, wherever it lies. Only the name of a node in `stops` counts. */
uint64_t program_hash(const Program *program, const Node *from, const Strings *stops);

/* Whether the C library or the maths library has that symbol. */
bool is_in_c_library(const char *name);

/* The functions in a shared object, exported or not. None if it cannot be read. */
Strings functions_in_library(const char *path);
