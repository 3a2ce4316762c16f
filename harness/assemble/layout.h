/* Where the files of one lab lie while it is being built, and how to run tools on them.
 *
 * Paths are relative to the folder that holds harness/ and cases/, which is the current one. The
 * files are the instructor's own, so no sandbox is used. */
#pragma once

#include "base/base.h"

typedef struct {
    const char *name;
    const char *reference; /* reference/NAME, which a handout lacks */
    const char *cases;     /* cases/NAME */
    const char *folder;    /* the built lab: see lab/labs.h */
    const char *stubs;     /* in that folder */
} Lab;

Lab lab_built_in(const char *folder, const char *name);

/* A file of the built lab, and one beside it that only building and recording use. */
const char *built_file(const Lab *lab, const char *name);
const char *work_file(const Lab *lab, const char *name);

/* Whether it is a hidden file, or one that an editor, a merge or a file manager leaves behind. */
bool is_stray_file(const char *name);

/* main.c and test.c use the assignment's functions, and are not graded. */
bool is_program_file(const char *name);

/* The .c files in a folder of stubs or in a reference, without main.c and test.c. */
Strings solution_sources(const char *folder);

/* Prints what is wrong with the lab, as "file:line: what to do", and ends the program. */
_Noreturn void give_up(const char *format, ...) PRINTF_LIKE(1);

char *with_replaced(const char *text, const char *from, const char *to); /* everywhere */

/* " (did you mean X?)", or "" if no candidate is close to the name. */
const char *suggestion(const char *name, const Strings *candidates);

/* These make the folders above the file too. copy_tree follows links, and passes over stray files.
 */
void write_or_fault(const char *path, const char *text);
void write_bytes_or_fault(const char *path, Text content);
void copy_file(const char *from, const char *to);
void copy_tree(const char *from, const char *to);

/* The files under a folder, as paths within it, in order and without the stray ones. */
Strings files_under(const char *folder);

void rename_or_fault(const char *from, const char *to);

/* Puts a finished folder in the place of another in one step, and removes the old one. */
void replace_folder(const char *finished, const char *path);

/* A list that holds just that string. */
Strings strings_of(const char *item);

/* Starts a command with those words, which are separated by spaces. */
Strings command_of(const char *words);

/* Starts a command with the compiler that built the grader, and then those words. */
Strings compiler_with(const char *words);

/* Adds an option such as @FILE for student.flags, or another of the kit's files of flags. */
void add_flags_file(Strings *command, const char *name);

/* Adds each argument up to a NULL, as one word each. */
void add_arguments(Strings *command, ...) __attribute__((sentinel));

typedef struct {
    int status; /* as wait gives it */
    const char *output;
} ToolRun;

ToolRun try_tool(Strings command);

/* Returns all that the command printed. If it fails, this gives up with its first error, followed
 * by `advice`. */
const char *run_tool(Strings command, const char *advice);

/* Gives up on a source file that an editor saved as UTF-16. */
void require_compilable_encoding(const char *path);

/* Compiles the sources into one object. `compiler` is the command so far. */
void compile_into(const char *object, Strings compiler, Strings sources, const char *advice);

/* Makes every symbol of the object local, except for those that match the shell pattern. */
void keep_global_only(const char *object, const char *pattern);
