/* What a report needs beyond the verdicts. To get it, a failing case is run again, and addresses
 * are turned into lines. Nothing here changes a verdict, and feedback/ runs nothing more. */
#pragma once

#include "diagnose/hint/findings.h"
#include "judge/judge.h"

/* A line of the student's code. */
typedef struct {
    Place place;
    const char *function; /* that holds the line; NULL if no line is known */
    const char *callee;   /* the graded function that the line calls, if the error is in there */
} Site;

/* How the failing case fares when it is the first call that the program makes. */
typedef enum { ALONE_THE_SAME, ALONE_OTHER_ANSWER, ALONE_NO_ERROR } AloneResult;

struct FailureEvidence {
    RuntimeError error;         /* the outcome's, or the same error with its origin */
    Site site;                  /* of the error */
    Site origin;                /* of the block or the uninitialised value */
    const char *unset_variable; /* or NULL. If it is known, `origin` is its declaration */

    AloneResult alone;
    Text printed;      /* by the failing case, run alone */
    Findings findings; /* of the search for a hint */
};

/* Runs what is needed on one function that has been judged. */
FailureEvidence evidence_for(const Judgement *judgement, size_t function);

/* Fills in the evidence of each selected function that fails. */
void collect_evidence(Judgement *judgement);
