/* Starts gdb, either for the student to type to, or to drive it through its
 * machine interface (GDB/MI). */
#pragma once

#include "submission/submission.h"

#include <sys/types.h>

/* A program for gdb to run. */
typedef struct {
    Strings command;
    Strings environment; /* NAME=value */
    int shared;          /* becomes its descriptor 3, unless it is 0 */

    /* It seals itself with the filters in the workspace before it loads the student's code. So it
     * starts there, and gets no other environment. */
    bool is_sealed;
} Debuggee;

/* Runs the program up to a function of the student's, and hands the terminal to gdb. `file` holds
 * the function, or is NULL. Returns when the student quits gdb. */
ExitStatus gdb_interact(const Debuggee *program, const SourceFile *file, const char *function);

typedef struct {
    pid_t process;
    int socket;   /* its stdin and stdout */
    Text unread;  /* what it has written that is not yet a whole line */
    bool is_lost; /* it has ended, or took too long: every later command fails */
} Gdb;

/* Starts gdb on the program, without its arguments. The caller has checked that gdb is installed.
 */
Gdb gdb_start(const Debuggee *program);

/* Ends gdb, and with it the program. */
void gdb_end(Gdb *gdb);

/* Sends a command. Returns its answer, as in `^done,value="3"`, or NULL if it fails. */
const char *gdb_ask(Gdb *gdb, const char *command);

/* Sends a command that lets the program run. Returns the record of where it stopped, or NULL if it
 * does not stop in that time. */
const char *gdb_resume(Gdb *gdb, const char *command, int seconds);

/* The value of a C expression, as gdb prints it, or NULL. Frame 0 is the innermost. */
const char *gdb_evaluate(Gdb *gdb, int frame, const char *expression);

/* One name="value" of a record. */
typedef struct {
    const char *name;
    const char *value;
} GdbField;

/* Reads the next field, however deeply it is nested, and moves `rest` past it. */
bool gdb_next_field(const char **rest, GdbField *field);

/* The first field of that name, or "". The record may be NULL. */
const char *gdb_field(const char *record, const char *name);
