/* Runs the compiler in the sandbox, under limits on its time and memory. */
#pragma once

#include "submission/compile/diagnostics.h"

#include <sys/types.h>

enum {
    COMPILER_SECONDS = 10,
    COMPILED_MEGABYTES = 16,  /* in each file that it writes */
    COMPILER_MEGABYTES = 380, /* of data. Each of two that run at once gets half */
};

/* A compiler that is running. */
typedef struct {
    pid_t process;
    int output;
} Compiling;

/* The compiler that built the grader, and so the only one whose output matches its stubs. NULL if
 * it is not installed. */
const char *compiler_path(void);

/* The words of the runtime file KIND.flags. */
Strings compiler_flags(const char *kind);

/* Runs it in that folder of the workspace, while no other compiler runs. */
Compiled compiler_run(const char *folder, const Strings *arguments, const Submission *files);

/* The same in two steps and with half the memory, so that two can run at once. */
Compiling compiler_start(const char *folder, const Strings *arguments);
Compiled compiler_finish(Compiling compiling, const Submission *files);

/* Whether a run that was begun with compiler_start might work with all the memory. */
bool may_need_more_memory(const Compiled *compiled);

/* The CPU time that the compilers have used so far. */
double compiler_seconds_used(void);

/* Faults unless an empty file compiles and links, so that a broken tool or a full disk is never
 * taken for the student's error. */
void compiler_check(void);
