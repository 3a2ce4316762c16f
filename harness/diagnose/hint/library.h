/* Reads a build's files for the search, and compiles their candidates into one library. */
#pragma once

#include "diagnose/hint/variants.h"
#include "submission/submission.h"

/* The files that have been parsed so far. It starts as {build}. */
typedef struct {
    const Build *build;
    LIST(const Code *) codes;
} ParsedBuild;

/* NULL if no unit defines it, or if the parser does not understand it. */
const Syntax *parsed_function(ParsedBuild *parsed, const char *name);

typedef struct {
    const char *folder;    /* in the workspace; NULL if nothing could be built */
    Candidates candidates; /* those that compiled */
    VariantText *texts;    /* one for each parsed file */
} Library;

/* Candidates that do not compile are left out, at the cost of another run of the compiler. */
Library library_build(const ParsedBuild *parsed, Candidates candidates, Checker checker);

bool library_has(const Library *library, const Candidate *candidate);

/* The loop that a call gave up in, from the call's note. NULL if the note names none. */
const Syntax *library_loop(const ParsedBuild *parsed, const Library *library, int note);

/* The same for a return. NULL too if there are several on its line. */
const Syntax *library_return(const ParsedBuild *parsed, const Library *library, int note);
