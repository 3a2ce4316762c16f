/* All that the judge is given about one assignment. The judge never changes it. */
#pragma once

#include "run/run.h"
#include "table/table.h"

/* What the analysis of the student's code says of one function. */
typedef struct {
    Verdict not_runnable; /* why it cannot be run; VERDICT_PASS if it can */
    FunctionSet calls;    /* the assignment's functions that it reaches, directly or not */
    bool is_stub;         /* it compiles to the code that was handed out */
    bool breaks_restriction;
    bool is_blameless;      /* if it cannot be run, the cause lies outside it */
    bool is_memcheck_clean; /* this very code has been through Memcheck before */
} FunctionInput;

typedef struct {
    const AssignmentSpec *assignment;
    const AssignmentCases *cases;
    Rubric rubric;
    ProbeSetup setup;
    FunctionInput functions[MAX_FUNCTIONS];
    FunctionSet selected;     /* the functions to test */
    bool checks_answers_only; /* the memory checkers do not run */
    char tables_folder[4096]; /* for citing a row */
} JudgeInput;

static inline size_t case_count(const JudgeInput *input, size_t function) {
    return input->cases->functions[function].count;
}
