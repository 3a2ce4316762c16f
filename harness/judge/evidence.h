/* What a report needs beyond the verdicts. To get it, a failing case is run again, and addresses
 * are turned into lines. Nothing here changes a verdict, and feedback/ runs nothing more. */
#pragma once

#include "analyse/analysis.h"
#include "hint/findings.h"
#include "judge/input.h"
#include "judge/outcome.h"

/* A line of the student's code. */
typedef struct {
    Place place;
    const char *function; /* that holds the line; NULL if no line is known */
    const char *callee;   /* the graded function that the line calls, if the error is in there */
} Site;

/* How the failing case fares when it is the first call that the program makes. */
typedef enum { ALONE_THE_SAME, ALONE_OTHER_ANSWER, ALONE_NO_ERROR } AloneResult;

typedef struct {
    RuntimeError error;         /* the outcome's, or the same error with its origin */
    Site site;                  /* of the error */
    Site origin;                /* of the block or the uninitialised value */
    const char *unset_variable; /* or NULL. If it is known, `origin` is its declaration */

    AloneResult alone;
    Text printed;      /* by the failing case, run alone */
    Findings findings; /* of the search for a hint */
} FailureEvidence;

/* All that is known of one assignment of a submission. */
typedef struct {
    const Analysis *analysis;
    const JudgeInput *input;
    Outcome *outcomes;         /* for each function; set for the selected ones */
    FailureEvidence *evidence; /* likewise */

    /* The outcomes that earn the points. They differ from `outcomes` only where hidden cases are
     * concealed: then these include the hidden cases, and nothing else here has seen one. */
    const Outcome *graded;
} Judgement;

/* Runs what is needed on one function that has been judged. */
FailureEvidence evidence_for(const Judgement *judgement, size_t function);

/* Fills in the evidence of each selected function that fails. */
void collect_evidence(Judgement *judgement);
