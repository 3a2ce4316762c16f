/* Compiles an assignment's files into two libraries, plain and sanitized, leaving out only what
 * does not compile. It works on a copy, in which no line ever moves. */
#pragma once

#include "submission/compiler.h"
#include "submission/program.h"

/* Something that was left out. */
typedef struct {
    const char *function; /* NULL for a line outside every function */
    Place place;          /* of that function */
    Diagnostic error;
    bool lacks_closing_brace;
} Breakage;

/* One .c file to compile. */
typedef struct {
    const SourceFile *file;
    Strings flags;           /* that repairs have added */
    unsigned attempts_made;  /* a bit for each repair that is tried only once */
    FunctionSet moved_aside; /* or tried */
    FunctionSet redeclared;  /* whose earlier declaration has been replaced */
} Unit;

typedef struct {
    const Assignment *assignment;
    const char *folder;      /* within the job */
    Submission files;        /* as handed in, and then our own header */
    Outline *current;        /* each of them as it is compiled */
    bool lacks_header;       /* ours stands in for one that the files include */
    FunctionSet were_static; /* and are global in the copy */
    size_t edit_count;
    Unit *units;
    size_t unit_count;

    Breakage *breakages;
    size_t breakage_count;
    Diagnostic *mismatches; /* between a definition and the student's own declaration of it */
    size_t mismatch_count;
    Diagnostic *warnings;
    size_t warning_count;
    Strings notes;
    const Breakage *failure; /* if nothing could be built */
    Program program;
    bool is_sanitized; /* that library was built too */
} Build;

Build *build_sources(const Submission *submission, const Assignment *assignment, Sources sources,
                     bool with_sanitizers);

/* The warnings of an optimising compile, which follows values further than the plain one. */
Compiled build_deep_warnings(const Build *build);

/* Why the function of that name was left out, or NULL if it was not. */
const Breakage *breakage_of(const Build *build, const char *name);

/* Whether something other than the student's files will define this name. */
bool is_supplied(const Build *build, const char *name);

/* Ends the name of a definition that was moved aside, because callers that follow the contract
 * could not call it. */
#define AS_WRITTEN "__as_written"
