/* What only the source text says about functions: their order, their lines, and which parameters
 * are written as arrays. */
#pragma once

#include "assemble/assemble.h"
#include "c/c.h"

typedef struct {
    const char *name;
    const char *file;
    int line;
    uint64_t with_brackets; /* bit i: parameter i is written like `int values[]` */
    uint64_t with_star;     /* bit i: parameter i is written with a `*` */
} Prototype;

typedef LIST(Prototype) Prototypes;

/* The functions that FOLDER/NAME.h itself declares, in order, without its static ones. */
Prototypes header_prototypes(const Lab *lab, const char *folder);

/* Reads the prototype whose name is that token. */
Prototype prototype_at(const Outline *outline, size_t name, const char *file);

const Prototype *prototype_named(const Prototypes *prototypes, const char *name); /* or NULL */
Strings prototype_names(const Prototypes *prototypes);
