/* All that is known of a submission's functions before any of them runs. */
#pragma once

#include "lab/lab.h"
#include "submission/analyse/signature.h"
#include "submission/compile/working_copy.h"

typedef enum {
    USE_CALL,
    USE_VARIABLE, /* any variable that the stub does not declare */
    USE_GLOBAL,   /* where only variables outside functions are forbidden */
    USE_DATA,     /* constant or static data that takes the submission past its limit */
} UseKind;

/* A place where the code uses something. The name is NULL if there is no such place. */
typedef struct {
    const char *name; /* "" for data that has none */
    Place place;
    UseKind kind;
    size_t bytes; /* for USE_DATA */
} Use;

/* What the text or the other functions show about one that is missing. Each may be NULL. */
typedef struct {
    const char *outer;     /* the function inside which it is defined */
    const char *lookalike; /* a function of another name that has its parameters and result */
    bool is_commented_out;
} Absence;

typedef struct {
    Verdict not_runnable; /* why it cannot be run; VERDICT_PASS if it can */
    Place place;
    const CompileError *compile_error; /* its own, or a helper's */
    Use undefined;                     /* a name that it uses and nothing defines */
    const char *near_name; /* what a missing function seems to be called, or its own if static */
    Absence absence;
    Signature signature;
    const char *expected_head;
    const char *found_head;
    const char *stub_code; /* its whole definition as it was handed out, or NULL */

    FunctionSet calls;     /* the assignment's functions that it calls, directly or not */
    Strings own_code;      /* itself, and the helpers of the student's own that it uses */
    Strings library_calls; /* by that code */
    Use input_call;        /* the first call by that code that may read standard input */
    Use *violations;       /* of the restrictions */
    size_t violation_count;
    bool is_stub;       /* its own code is what was handed out */
    bool has_stub_text; /* and so is its text, comments and layout aside */
    uint64_t hash;      /* of all the code and data that it can reach */
} FunctionAnalysis;

typedef struct {
    const Build *build;
    DebugInfo debug;
    FunctionAnalysis functions[MAX_FUNCTIONS];
    LIST(Use) loose_violations; /* that no student's function is charged with */

    size_t static_bytes;      /* of the constant and static data that its functions use */
    const char *table_remark; /* for the instructor, if that is far more than the reference's */

    /* The same for solutions that compile to the same code, whatever their names, order, comments
     * and layout. NULL if none of the student's functions has been written. */
    const char *fingerprint;
} Analysis;

/* The stubs, which the grader's build compiled with the same compiler and flags. */
typedef struct {
    Submission files;
    Program program;
    DebugInfo debug;
} Stubs;
