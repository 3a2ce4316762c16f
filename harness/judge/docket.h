/* The docket: a file in memory that takes one assignment's cases to the judge, and brings its
 * findings back. Criterion runs each test in a new process, so it holds offsets, not pointers. */
#pragma once

#include "table/cases.h"
#include "table/rubric.h"
#include "trial/trial.h"

#include <sys/types.h>

#define NO_CASE SIZE_MAX

/* What the judge is told of one function. */
typedef struct {
    FunctionSet calls, in_stand_in;
    bool is_stub, breaks_restriction;
    bool is_blameless;      /* it cannot be run, for a cause that lies outside it */
    bool is_memcheck_clean; /* this very code has been through Memcheck before */
    size_t count, boards_at, inputs_at, expected_at;
    size_t answers_at, wrong_at; /* room for the finding's evidence */
} Entry;

/* What the judge decides, from the one attempt that counts. */
typedef struct {
    Verdict verdict;
    double credit; /* a share of its points */
    FunctionSet stand_ins;
    FunctionSet unreplaced; /* failed functions that it calls, and that nothing stood in for */
    bool lacks_stand_ins;   /* they cannot be loaded on this machine */
    int slip;               /* 1 + the index of the slip that explains it, or 0 */
    bool slip_is_accepted;  /* its answers were read that way */

    size_t returned, failed; /* calls, in the native pass */
    size_t shown;            /* the case to show, or NO_CASE */
    char reason[400];        /* from a property */
    bool reseeds, ran_out_of_memory;

    Ending ending; /* and the rest of this group: of the pass that decided the verdict */
    Pass pass;
    Stage stage;
    int status;
    Mishap mishap;

    size_t checked[PASS_COUNT];
    bool is_unavailable[PASS_COUNT];
} Finding;

typedef struct {
    Stand stand;
    Rubric rubric;
    FunctionSet judged; /* a test each */
    Entry entries[MAX_FUNCTIONS];
    Finding findings[MAX_FUNCTIONS];
    _Atomic pid_t workers[MAX_FUNCTIONS];
    _Atomic FunctionSet decided;
    size_t tests_run, tests_passed; /* by Criterion's count */
    size_t size;
    int descriptor;
} Docket;

/* A new docket that holds the cases. */
Docket *docket_create(const CaseSet *cases);
Docket *docket_map(int descriptor);
void docket_close(Docket *docket);

Cases docket_cases(const Docket *docket, size_t function);
const Function *docket_function(const Docket *docket, size_t function);

/* A finding's evidence: the native answers, and a flag for each case that is wrong. */
uint8_t *docket_answers(const Docket *docket, size_t function);
bool *docket_wrong(const Docket *docket, size_t function);

/* Runs the judge on it. Returns only if every function in `judged` has a finding. */
void docket_submit(Docket *docket);

/* Holds the docket's path, since a Criterion worker inherits no descriptor. */
#define DOCKET_VARIABLE "TTTGRADE_DOCKET"
