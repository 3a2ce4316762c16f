/* The commands with which a student works on a failure.
 *
 *   replay.c             `make debug`: runs one case, and shows what happened
 *     replay_choice.c    finds that case
 *     trace.c            steps through the call, with gdb.c, trace_variables.c and
 *                        trace_conditions.c
 *     execution_path.c   prints the path that it took
 *     criterion_test.c   writes the case as a test
 *   check.c, run.c       `make check` and `make run`
 *     student_program.c  builds the student's code as a library
 *     host_run.c         runs that, and explains a crash
 *   watch.c              `make watch`
 *   original.c           `make original`
 */
#pragma once

#include "grading/grading.h"

ExitStatus run_replay(const GraderOptions *options);
ExitStatus run_check(const GraderOptions *options);
ExitStatus run_watch(const GraderOptions *options);
ExitStatus run_original(const GraderOptions *options);

/* Returns the exit status of the student's program. */
int run_main(const GraderOptions *options);

/* Prints one of an assignment's cases as a Criterion test. `make stubs` puts it in the test.c of an
 * assignment whose instructor has written none. */
ExitStatus run_example_test(const GraderOptions *options);

/* ---- For the tests: the parts that only write text, and need neither gdb nor a compiler ---- */

/* The whole Test(function, name) { ... }, after any #include or driver that it needs. `label` says
 * which case it is, and may hold any characters. Returns NULL for a case that only an adapter can
 * call, and for one whose values are too long to read. */
const char *criterion_test(const AssignmentSpec *assignment, const CaseView *view,
                           const char *label);

/* A value as gdb prints it, for a beginner. `50 '2'` becomes '2', `0x0` becomes NULL, and a junk
 * byte becomes ?. No address is left, and a long value is cut short. */
const char *plain_value(const char *printed);

/* What differs between two values of one variable: "sum = 3", "b3[8] = '1'" or "cell->row = 2".
 * `name` is "*cell" for what a pointer points to. Where many parts differ, it gives the whole. */
const char *value_change(const char *name, const char *before, const char *after);

typedef enum {
    STEP_CALL,    /* a function starts. The text is the call, with its arguments */
    STEP_LINE,    /* a line is run. The text is what it changed */
    STEP_RESUMED, /* the same, for the rest of a line after a call in it has returned */
    STEP_REMARK,  /* the text stands alone: "winner returns '2'" */
} StepKind;

typedef struct {
    StepKind kind;
    int depth; /* 0 in the function under test, 1 in a function that it calls, and so on */
    Place place;
    const char *text; /* "" if there is nothing to say */
} PathStep;

/* The path that one case took through the student's code. */
typedef LIST(PathStep) ExecutionPath;

/* The same path without the middle of each long loop, and then of the whole if it is still long. */
ExecutionPath path_shortened(ExecutionPath path);

/* A line for each step: its number and code, and what it changed. */
char *path_text(ExecutionPath path);

/* What `make watch` remembers of a function. It holds no pointer, so processes can share it. */
typedef struct {
    Verdict verdict;
    size_t failed; /* how many cases */
} FunctionState;

/* The state of the function of that name. A given function that is not listed is right. */
FunctionState state_in(const AssignmentResult *assignment, const char *name);

/* "winner: 133 wrong, now right", or NULL if nothing changed. */
const char *change_text(const char *name, FunctionState before, FunctionState after);
