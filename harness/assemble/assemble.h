/* Builds labs: the part of authoring that a handout needs too. tttlab does the rest, in author/.
 *
 *   layout.c   where a lab's files lie while it is being built, and copying them
 *   tools.c    runs the compiler and its like, with no sandbox: the files are the instructor's
 *   parts.c    compiles the parts of a built lab that need no reference
 *   shelf.c    keeps BUILD/kit/labs up to date, with a process for each lab
 *   main.c     build-labs, which does that in a handout
 *
 * Paths are relative to the folder that holds harness/ and cases/, which is the current one. A
 * mistake in a lab ends the process, through give_up. */
#pragma once

#include "lab/lab.h"

/* ---- layout.c ---- */

typedef struct {
    const char *name;
    const char *reference; /* reference/NAME, which a handout lacks */
    const char *cases;     /* cases/NAME */
    const char *folder;    /* the built lab: see lab/lab.h */
    const char *stubs;     /* in that folder */
} Lab;

Lab lab_built_in(const char *folder, const char *name);

/* Files of cases/NAME. */
const char *case_file(const Lab *lab, const char *name);
Strings case_files(const Lab *lab, const char *names); /* which have spaces between them */

/* A file of the built lab, and one beside it that only building and recording use. */
const char *built_file(const Lab *lab, const char *name);
const char *work_file(const Lab *lab, const char *name);

/* main.c and test.c use the assignment's functions, and are not graded. */
bool is_program_file(const char *name);

/* The .c files in a folder of stubs or in a reference, without test.c. main.c is among them
 * only `with_main`, which is for a lab that has runs. */
Strings solution_sources(const char *folder, bool with_main);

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

Strings names_in(const char *folder);                /* sorted. None if it cannot be listed */
Strings paths_in(const char *folder, Strings names); /* each as FOLDER/NAME */

void rename_or_fault(const char *from, const char *to);

/* Puts a finished folder in the place of another in one step, and removes the old one. */
void replace_folder(const char *finished, const char *path);

/* ---- tools.c ---- */

/* These make a command of the words, which have spaces between them. Each %s in a word is filled
 * from an argument, which is never split. The second copies a command and adds the words, and the
 * third starts with the compiler that built the grader. */
Strings command_of(const char *words, ...) PRINTF_LIKE(1);
Strings command_with(Strings start, const char *words, ...) PRINTF_LIKE(2);
Strings compiler_with(const char *words, ...) PRINTF_LIKE(1);

/* The option @FILE for student.flags, or for another of the kit's files of flags. */
const char *flags_file(const char *name);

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

/* Compile one source, or several, into one object. `compiler` is the command so far. */
void compile_file(const char *object, Strings compiler, const char *source, const char *advice);
void compile_files(const char *object, Strings compiler, Strings sources, const char *advice);

/* ---- parts.c ---- */

/* In a handout, the folder that has model.c, stubs/ and any compiled stand-ins/ for each lab. */
#define PACKED_LABS "harness/labs"

#define DRIVER_PREFIX "tttgrade_driver_"
#define STAND_IN_PREFIX "tttgrade_stand_in_"

#define DRIVERS_ADVICE                                                                             \
    "drivers.c is compiled with the header that students get, so it can use only what that "       \
    "header declares."

/* The command that compiles the lab's code as a student's is compiled. */
Strings student_compiler(Strings functions);

/* stubs.o and stubs.so, from stubs/. */
void assemble_stubs(const Lab *lab, Strings functions);

/* lab.so, from checks.c and the work folder's model.c. Returns the model, loaded. */
const AssignmentSpec *assemble_model(const Lab *lab);

/* The model of a lab that has been built. Gives up with its problem, if it has one. */
const AssignmentSpec *built_model(const Lab *lab);

/* Compiles drivers.c with the headers in that folder. */
void compile_drivers(const Lab *lab, Strings compiler, const char *headers, const char *object);

/* drivers.o and drivers-sanitizers.o, if the lab has drivers. */
void assemble_drivers(const Lab *lab, const AssignmentSpec *spec);

/* Links stand-ins/FUNCTION`ending`.so, which exports only that function and holds only what it
 * needs. */
void link_stand_in(const Lab *lab, Strings inputs, const char *function, const char *ending);

/* The stand-ins of the student's form, from model.c and the public tables. */
void assemble_table_stand_ins(const Lab *lab, const AssignmentSpec *spec);

/* ---- shelf.c ---- */

typedef LIST(Lab) Labs;

typedef struct {
    ExitStatus status;
    const char *output;
    const char *errors; /* what it printed on stderr */
} JobResult;

typedef LIST(JobResult) JobResults;

/* Does a job for several labs at once, each in a process of its own, so that one lab's mistake
 * cannot reach another. Returns a result for each. A job fails by ending its process. */
JobResults run_for_each(Labs labs, void (*job)(const Lab *lab));

/* Prints what each job printed, in order. Returns the status of the last that failed, or 0. */
ExitStatus print_results(JobResults results);

/* How to build a lab. */
typedef struct {
    Strings (*inputs)(const Lab *lab); /* the files that it is made from */
    void (*build)(const Lab *lab);     /* fills lab->folder, or gives up */
} Recipe;

/* Waits until no other program is working on the labs of that build folder, and keeps them out
 * until this one ends. Call it before the functions below. */
void shelf_open(const char *build_folder);

const char *build_file(const char *name);

/* A path in a folder that was empty at shelf_open, whatever a killed run had left there. */
const char *scratch_file(const char *name);

/* Builds each lab whose inputs have changed, and returns them all. One that cannot be built holds
 * its problem. */
Labs shelf_update(Recipe recipe);

bool is_lab_name(const char *name);
