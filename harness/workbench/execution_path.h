/* The path that one case took through the student's code, and how `make debug` prints it. */
#pragma once

#include "submission/submission.h"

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

typedef LIST(PathStep) ExecutionPath;

/* The same path without the middle of each long loop, and then of the whole if that is still long.
 */
ExecutionPath path_shortened(ExecutionPath path);

/* A line for each step: its number and code, and what it changed. */
char *path_text(ExecutionPath path);
