/* Builds a student's functions with a main.c or a test.c, for `make run` and `make check`. The
 * files are found and compiled exactly as for grading, so whatever earns its points also builds
 * here. The result is a library, which a program from host/ loads and runs. */
#pragma once

#include "grading/grading.h"
#include "lab/lab.h"
#include "submission/submission.h"

/* An assignment's files, and those that the program needs besides. */
typedef struct {
    const AssignmentSpec *assignment;
    Submission submission;
    Sources sources; /* the file with the functions comes first */
} ProgramFiles;

/* Adds one of the submission's files to the sources, unless it is for another assignment that
 * shares the folder. Returns whether it is among them. */
bool program_files_add(ProgramFiles *files, const SourceFile *file);

/* Adds the file at that path, which is outside the submission, under that name. Returns false if
 * there is no such source file. */
bool program_files_add_outside(ProgramFiles *files, const char *path, const char *name);

/* The name within the submission of a file that would lie beside the one with the functions. */
const char *name_beside_functions(const ProgramFiles *files, const char *name);

/* Makes the workspace, and says so if the code will be sealed. */
void programs_begin(const Options *options);

/* Compiles the files, and explains each error and warning on stderr. Returns NULL if the program
 * cannot be made: the error is in a function of the assignment, or in code that `entries` need.
 * Those are the functions at which the program starts. */
Build *program_compile(const Options *options, const ProgramFiles *files, bool with_sanitizers,
                       Strings (*entries)(const Build *build));

/* The objects of all the build's units. */
Strings program_objects(const Build *build, bool has_sanitizers);

typedef struct {
    const char *name;  /* of the library, in the build's folder */
    Strings objects;   /* absolute paths in the workspace */
    Strings stand_ins; /* paths in the built lab */
    Strings absent;    /* names that nothing defines. Calling one is reported as an error */
    bool is_for_tests;
    bool is_sealed; /* it will run in the sandbox */
} ProgramLink;

/* Makes the library that a host loads, and returns its absolute path. */
const char *program_link(const Build *build, const ProgramLink *link);

/* Explains on stderr. `details` are lines that each end in a newline. */
void print_problem(const Options *options, const Build *build, FunctionResult problem);
