/* tttlab: all that an instructor does to a lab. It is no part of a handout.
 *
 *   main.c      the commands, and `make new`
 *   stubs/      cuts the marked solutions out of a reference, and looks for unmarked ones
 *   describe/   builds a lab, and derives its model from the C types and assignment.ini
 *   record/     record-cases, a program with the sanitizers that runs calls.c on the reference
 *   tables/     writes the recorded cases as tables
 *   cases.c     `make cases`, and whether a lab's tables are up to date
 *   pack/       every way out: student_stubs/, the handout, Gradescope's zip and an install
 *   runs.c      whether a lab has runs of main, and which parts
 *   items.c     what a C file defines, and which of those things use which
 *   templates/  the files that those commands copy
 *
 * A mistake in a lab ends the process through give_up, and each lab is worked on in a process of
 * its own. Only a mistake in assignment.ini is returned, in its Settings, so that it can be fuzzed.
 *
 * No other room uses this one. What follows is for the tests. */
#pragma once

#include "assemble/assemble.h"
#include "author/describe/settings.h"
#include "author/tables/tables.h"
#include "binary/binary.h"

/* ---- items.c ---- */

typedef enum { ITEM_FUNCTION, ITEM_MACRO, ITEM_DECLARATION } ItemKind;

/* Something that a C file has outside its functions' bodies. */
typedef struct {
    ItemKind kind;
    const Outline *file;
    size_t first; /* token */
    size_t after;
    const char *path;
    Strings names;  /* that it defines or declares */
    bool has_value; /* it is a variable with an initialiser */
} Item;

/* The names from outside the item that those of its tokens use. */
Strings item_uses(const Item *item, size_t first, size_t after);

/* ---- stubs/cut.c ---- */

/* What stands between the comments BEGIN SOLUTION and END SOLUTION. */
typedef struct {
    size_t start;     /* the offset of the first comment */
    size_t end;       /* the offset past the second */
    size_t first;     /* its first token */
    size_t after;     /* the first token after it */
    const char *stub; /* the code after "stub:" in the first comment, or NULL */
} Solution;

typedef LIST(Solution) Solutions; /* in order, and apart */

typedef struct {
    const char *path;
    Outline reference;
    Solutions solutions;
    Text stub;
    Strings student_functions; /* those that lost some code, in the file's order */
} CutFile;

typedef struct {
    LIST(CutFile) files; /* NAME.h, which is empty if there is none, NAME.c, and the others */
    Strings student_functions;
} CutLab;

/* Cuts out every marked part. A function that lies wholly inside one disappears with it, unless
 * `header`, the stub of the assignment's header, names it: then it keeps an empty body. */
CutFile cut_text(const char *path, const char *text, const char *header);

/* Cuts each source file of a reference, and writes each stub that is not empty. */
CutLab cut_lab(const char *folder, const char *name, bool has_runs);
void cut_lab_write(const CutLab *lab, const char *folder);

/* ---- describe/ ---- */

typedef struct {
    const char *name;
    LIST(Strings) dimensions; /* the text of each one's factors: "2" and "n" for [2 * n] */
    bool is_pointer;          /* it is written as `int *p` or `int (*m)[3]`, and not `int *a[]` */
} WrittenParameter;

typedef LIST(WrittenParameter) WrittenParameters;

/* What only the source text says about a function. */
typedef struct {
    const char *name;
    const char *file;
    int line;
    WrittenParameters parameters;
} Prototype;

typedef LIST(Prototype) Prototypes;

/* Reads the prototype whose name is that token. */
Prototype prototype_at(const Outline *outline, size_t name, const char *file);

/* A model in the making, with the C types that it is made from. It starts with the functions. */
typedef struct Description Description;
Description *description_of(const char *name, DebugInfo stubs, Prototypes header);

/* Finishes the model, but for its adapters. A mistake is noted in `settings`. */
AssignmentSpec *describe_assignment(Description *description, Settings *settings);

/* A C file that defines the model with its adapters, and exports it. With STAND_INS defined, it
 * has the stand-ins of the student's form instead. It names nothing of the lab's except in strings,
 * so no name in a lab can clash with the harness's. */
const char *emit_assignment(const AssignmentSpec *spec, bool has_checks);
