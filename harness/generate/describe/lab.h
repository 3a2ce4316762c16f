/* Where the files of one assignment lie, and how to run the compiler on them. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *name;
    const char *reference; /* reference/NAME, which a handout lacks */
    const char *cases;     /* cases/NAME */
    const char *runtime;   /* the folder of the files that the grader reads when it runs */
    const char *stubs;     /* NAME's stubs, in that folder */
    const char *work;      /* for the files that only the build reads */
} Lab;

/* The paths are relative to the project's top folder. */
Lab lab_named(const char *build_folder, const char *name);

const char *work_file(const Lab *lab, const char *name);

/* The .c files in a folder of stubs or in a reference, without main.c and test.c. */
Strings solution_sources(const char *folder);

/* Prints what is wrong with the assignment, as "file:line: what to do", and ends the program. */
_Noreturn void give_up(const char *format, ...) PRINTF_LIKE(1);

/* " (did you mean X?)", or "" if no candidate is close to the name. */
const char *suggestion(const char *name, const Strings *candidates);

void write_or_fault(const char *path, const char *text);

/* Starts a command with those words, which are separated by spaces. */
Strings command_of(const char *words);

/* Starts a command with the compiler that $CC names, and then those words. */
Strings compiler_with(const char *words);

/* Adds an option such as @FILE for one of student.flags, link.flags and sanitizers.flags. */
void add_flags_file(Strings *command, const Lab *lab, const char *name);

/* Adds each argument up to a NULL, as one word each. */
void add_arguments(Strings *command, ...) __attribute__((sentinel));

/* Runs a command, and returns all that it printed. If it fails, this gives up with its first
 * error, followed by `advice`. */
const char *run_tool(Strings command, const char *advice);

/* Gives up on a source file that an editor saved as UTF-16. */
void require_compilable_encoding(const char *path);

/* Compiles the sources into one object. `compiler` is the command so far. */
void compile_into(const char *object, Strings compiler, Strings sources, const char *advice);

/* Makes every symbol of the object local, except for those that match the shell pattern. */
void keep_global_only(const char *object, const char *pattern);
