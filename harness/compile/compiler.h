/* Runs the compiler in the sandbox, and reads what it says. */
#pragma once

#include "submission/submission.h"

#include <sys/types.h>

enum { COMPILER_SECONDS = 10, COMPILER_MEGABYTES = 1024 };

typedef struct {
    Place place;
    int column;
    bool is_error;
    const char *message; /* printable */
    Place earlier;       /* of the "previous declaration" that a note points to */
    int earlier_column;
} Diagnostic;

typedef struct {
    pid_t process;
    int output;
} Compiling;

typedef struct {
    bool worked;
    Diagnostic *diagnostics;
    size_t count, error_count;
    const Diagnostic *first_error; /* NULL if no error has a place */
    const char *output;
} Compiled;

bool says(const Diagnostic *diagnostic, const char *words);

/* The compiler that built the kit, and so the only one whose output matches its stubs. */
const char *compiler_path(void);

/* The words of one of the kit's *.flags files. */
Strings compiler_flags(const char *kind);

/* `folder` is within the job. */
Compiling compiler_start(const char *folder, const Strings *arguments);
Compiled compiler_finish(Compiling compiling, const Submission *files);

/* Faults unless an empty file compiles and links, so that a broken tool or a full disk is never
 * taken for the student's error. */
void compiler_check(void);
