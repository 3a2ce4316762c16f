/* The state of one build, and the copy of the student's files that it edits and compiles. No edit
 * ever moves a line, so each line number holds for the files as they were handed in. */
#pragma once

#include "binary/binary.h"
#include "submission/compile/diagnostics.h"

/* One .c file to compile. */
typedef struct {
    const SourceFile *file;
    Strings flags;           /* that fix-ups have added */
    unsigned fix_ups_tried;  /* a bit for each fix-up that is tried only once */
    FunctionSet moved_aside; /* or tried; see AS_WRITTEN */
    FunctionSet redeclared;  /* whose earlier declaration has been replaced */
    bool repeats_functions;  /* of an earlier unit, which are left out here */
} Unit;

/* An edit that the compiler has confirmed: with it, the error is gone. */
typedef struct {
    const char *kind;  /* the same for the same kind of mistake: "missing-semicolon" */
    const char *words; /* what C wants there, for the student */
    Place place;
    int column; /* 0 if the edit works in several columns */
} Repair;

/* The kind of the repair that puts the assignment's header back as it was handed out. */
#define CHANGED_HEADER "changed-header"

/* Something that does not compile, and was left out. */
typedef struct CompileError {
    const char *function; /* NULL for a line outside every function */
    Place place;          /* of that function */
    Diagnostic error;
    LIST(Repair) repairs; /* in the order in which they were made; none if no edit helped */
    /* The earlier error for which a declaration that this code needs was left out, or NULL. */
    const struct CompileError *follows;

    /* How to see the error again. `texts` is NULL if that is not known. */
    const Outline *texts; /* each file as it was then compiled */
    Unit unit;
} CompileError;

typedef struct {
    const AssignmentSpec *assignment;
    const char *folder;      /* within the workspace */
    Submission files;        /* as handed in, then those handed out, and last the given header */
    Outline *current;        /* each of them as it is compiled */
    size_t edit_count;       /* made to them so far */
    size_t edited_bytes;     /* the memory that those edits took */
    bool lacks_header;       /* another header stands in for one that the files include */
    FunctionSet were_static; /* and are global in the copy */
    Unit *units;
    size_t unit_count;

    LIST(CompileError) compile_errors;
    /* Where a definition differs from the student's own declaration. The message is its name. */
    LIST(Diagnostic) mismatches;
    LIST(Diagnostic) warnings; /* at most one for each line */
    Strings notes;
    const CompileError *failure; /* NULL unless nothing could be built */

    Program program;   /* what the units' objects hold */
    bool is_sanitized; /* that library was built too */
    Strings bridged;   /* the functions that drivers call through a bridge; see link.h */
} Build;

/* Ends the name of a definition that was moved aside, because callers that follow the contract
 * could not call it. */
#define AS_WRITTEN "__as_written"

/* Starts a build in that folder of the workspace, with no units yet. */
Build *build_begin(const Submission *submission, const AssignmentSpec *assignment,
                   const char *folder);

/* The assignment's own header, as it is handed out. */
const SourceFile *given_header(const Build *build);

/* Whether one of build->files is the assignment's own, and was not handed in. */
bool is_given_file(const SourceFile *file);

/* The text of one of build->files as it is compiled, and the offset of a place in that text. */
const Outline *build_outline(const Build *build, const SourceFile *file);
size_t build_offset(const Build *build, Place place, int column);

/* A copy of build->current, which later edits leave as it is. */
Outline *build_snapshot(const Build *build);

/* These two do nothing once the edits have taken too much memory. */
void build_edit(Build *build, const SourceFile *file, Text text);
void build_replace(Build *build, const SourceFile *file, size_t start, size_t end,
                   const char *replacement);
bool build_has_too_many_edits(const Build *build);

/* Writes a file where a compile in that folder finds it. The second writes one for each file. */
void build_write_source(const char *folder, const SourceFile *file, const char *text, size_t size);
void build_write_sources(const Build *build, const char *folder, const Outline *texts);

/* Records an error in the unit, before anything is edited because of it. `function` is NULL for an
 * error outside every function. */
void build_add_error(Build *build, const Unit *unit, const Diagnostic *error,
                     const Definition *function);

/* Why the function of that name was left out, or NULL if it was not. */
const CompileError *compile_error_of(const Build *build, const char *name);

/* Where its repair is, or else where the compiler noticed it. */
Place compile_error_place(const CompileError *error);
