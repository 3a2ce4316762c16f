/* What the files of workbench/ share. */
#pragma once

#include "run/run.h"
#include "table/table.h"
#include "workbench/workbench.h"

/* ---- replay_choice.c ---- */

typedef struct {
    const AssignmentCases *cases;
    size_t function;
    LIST(size_t);     /* of its cases, in the tables' order. A repeated call is listed once */
    bool is_any_case; /* none was named, so these are all of them */
} ChosenCases;

/* For --board and --case. Each refuses, with the reason, if it finds none. */
ChosenCases choose_by_board(Grader *grader);
ChosenCases choose_by_line(Grader *grader, const Sources *sources);

const char *selector_of(const ChosenCases *chosen); /* "base3/winner" */

/* The command that replays any one of that function's cases. */
const char *replay_command(const GraderOptions *options, const ChosenCases *chosen, size_t index);

/* ---- gdb.c ---- */

/* A program for gdb to run. */
typedef struct {
    Strings command;
    Strings environment; /* NAME=value */
    int shared;          /* becomes its descriptor 3, unless it is 0 */
    bool is_probe;       /* then only the last call of its request is of interest */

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

/* Starts gdb, which must be installed, on the program without its arguments. */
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

/* The same as a number, or 0. */
uint64_t gdb_number(Gdb *gdb, int frame, const char *expression);

/* One name="value" of a record. */
typedef struct {
    const char *name;
    const char *value;
} GdbField;

/* Reads the next field, however deeply it is nested, and moves `rest` past it. */
bool gdb_next_field(const char **rest, GdbField *field);

/* The first field of that name, or "". The record may be NULL. */
const char *gdb_field(const char *record, const char *name);

/* ---- trace_variables.c ---- */

/* An array whose size is known, so that all of it can be read through a pointer to its start. */
typedef struct {
    uint64_t address;
    size_t size;
} KnownArray;

typedef LIST(KnownArray) KnownArrays;

typedef struct {
    const char *name;
    const char *value;  /* as gdb prints it */
    uint64_t address;   /* that it holds, if it is a pointer */
    const char *target; /* the value of what it points to, or NULL */
    uint64_t home;      /* its own address, if the function can see another of its name; or 0 */
    bool points_to_array;
    bool is_argument;
    bool is_set; /* the path has shown a value for it. Until then a local variable holds junk */
    bool is_built_on_junk; /* as by `sum += 1`, which does not set it */
} TracedVariable;

typedef LIST(TracedVariable) TracedVariables;

/* The function's own variables, and those of the `globals` that they do not hide. */
TracedVariables variables_read(Gdb *gdb, const CFunction *function, const Strings *globals,
                               const KnownArrays *arrays);

/* Adds the arrays that the calling function declares, which it may have passed on. */
void arrays_add_callers(Gdb *gdb, KnownArrays *arrays);

/* "b3 = \"112020200\", pos = 6" */
const char *arguments_text(TracedVariables variables);

/* What that line changed, or "". Marks the variables in `after` that now have a value. */
const char *variables_changed(Place line, TracedVariables before, TracedVariables after);

/* Fills with the junk byte each variable of the function that has just come into scope, so that it
 * shows as never written. `before` were in scope on the line `last`. Returns whether it filled any.
 */
bool variables_fill_new(Gdb *gdb, const CFunction *function, Place last, TracedVariables before,
                        Place now, TracedVariables after);

/* ---- trace_conditions.c ---- */

/* The head of an if or a loop, while it is being tested. {0} for none. */
typedef struct {
    const CFunction *function;
    int first_line, last_line;
    Span body;
    const char *breakpoint; /* its number in gdb, or NULL */
} WatchedCondition;

/* gdb has stopped at that place in the function. Starts to watch the condition there, if any. */
WatchedCondition condition_watch(Gdb *gdb, const CFunction *function, Place place, uint64_t frame);

/* gdb has stopped beyond the head. Returns "true", "false", or NULL if it cannot tell. */
const char *condition_truth(Gdb *gdb, const DebugInfo *debug, const WatchedCondition *condition);

void condition_end(Gdb *gdb, WatchedCondition *condition);

/* The first line below `last_line` with the head of a loop whose body holds `now`, or 0. A step
 * does not stop at a head for which the compiler needs no code. */
int head_passed_unseen(int last_line, Place now);

/* ---- trace.c ---- */

typedef struct {
    Debuggee program; /* a probe */
    const Submission *files;
    const DebugInfo *debug;
    Strings functions;   /* each call of these from outside the student's code is followed */
    Strings globals;     /* the student's variables outside any function */
    Strings passed_over; /* of a call of these, only the arguments and the result are shown */

    /* For each parameter of those calls, the bytes that it points to, or 0 if that is not known. */
    size_t argument_sizes[MOST_PARAMETERS];
    bool never_returns; /* so there is no end to skip ahead to */
} TraceRequest;

/* Steps the program in gdb. The path is empty if gdb cannot run the program here. */
ExecutionPath trace_path(const TraceRequest *request);

/* ---- student_program.c ---- */

/* Criterion compiles the body of Test(a, b) as a function called a_b_impl. */
#define TEST_BODY_SUFFIX "_impl"

/* An assignment's files, with the main.c or the tests that make a program of them. */
typedef struct {
    const GraderOptions *options;
    const AssignmentSpec *assignment;
    Submission submission;
    Sources sources;   /* the file with the functions comes first */
    bool is_sealed;    /* it runs in the sandbox, and not as the user */
    const char *files; /* in the workspace: those that it finds there, as a Value; or NULL */
    bool is_for_tests;
    bool has_sanitizers;
    Build *build; /* once it is compiled */
} StudentProgram;

typedef LIST(StudentProgram) StudentPrograms;

/* One for each selected assignment that the submission holds. Refuses if there is none. */
StudentPrograms programs_find(const GraderOptions *options);

/* Adds one of the submission's files to the sources, unless it is for another assignment that
 * shares the folder. Returns whether it is among them. */
bool program_add_file(StudentProgram *program, const SourceFile *file);

/* Adds the file at that path, which is outside the submission, under that name. Returns false if
 * there is no such source file. */
bool program_add_outside_file(StudentProgram *program, const char *path, const char *name);

/* The name within the submission of a file that would lie beside the one with the functions. */
const char *name_beside_functions(const StudentProgram *program, const char *name);

/* Makes the workspace. */
Grader programs_begin(const GraderOptions *options);

/* Compiles the files, and explains each error and warning on stderr. Returns false if the program
 * cannot be made: the error is in a function of the assignment, or in code that an entry needs. */
bool program_compile(StudentProgram *program);

/* The functions at which the program starts: the body of each test, or else main. */
Strings program_entries(const StudentProgram *program);

typedef struct {
    Strings objects;   /* absolute paths in the workspace */
    Strings stand_ins; /* paths in the built lab */
    Strings absent;    /* names that nothing defines. Calling one is reported as an error */
} ProgramParts;

/* All that was compiled, and no stand-in. */
ProgramParts program_parts(const StudentProgram *program);

/* Makes a library of that name in the build's folder, and returns its absolute path. */
const char *program_link(const StudentProgram *program, const char *library, ProgramParts parts);

typedef struct {
    Place place;
    FunctionResult result; /* a name, a summary, details, and perhaps a tool's report */
} Problem;

/* Explains on stderr. */
void print_problem(const StudentProgram *program, Problem problem);

/* A problem whose details are one paragraph. */
Problem problem_in_words(Place place, const char *name, const char *summary, const char *words);

/* ---- host_run.c ---- */

typedef struct {
    const char *library;
    int status; /* as wait gives it */
    LIST(ErrorRecord) errors;
    LIST(TestRecord) tests; /* its items are NULL unless a run of tests came to its end */
} HostResult;

/* The host that loads the library, with all that it needs. */
Debuggee host_for(const StudentProgram *program, const char *library, Strings arguments);

/* Runs that host. If it `is_quiet`, it gets no input, and its output is dropped. */
HostResult host_run(const StudentProgram *program, const char *library, Strings arguments,
                    bool is_quiet);

/* One of the run's errors, with its line, as a grading would explain it. */
Problem runtime_problem(const StudentProgram *program, const HostResult *run,
                        const ErrorRecord *record);
