/* What the search for a hint has confirmed about one function. It starts as {0}, for nothing. */
#pragma once

#include "submission/submission.h"

typedef struct Syntax Syntax;       /* see c/c.h */
typedef struct Candidate Candidate; /* see edit.h */

typedef LIST(Candidate *) Candidates;

/* The return at which the case shown ends. */
typedef struct {
    const Syntax *statement; /* NULL if it is not known */
    bool ends_every_failure;
    bool is_right_elsewhere; /* some case that passes ends there too */
} LastReturn;

typedef struct {
    /* Each of these makes every case pass. There is one for each line on which a change does. */
    Candidates repairs;

    /* These may too. Each shares its line with a repair, and so was not run on every case. */
    Candidates unproven;

    FunctionSet shared_with; /* the other failing functions that the repairs make pass */

    /* The rest may be known without a repair. */
    const Syntax *endless_loop;   /* it was still going after STEPS_OF_AN_ENDLESS_LOOP */
    const Candidate *first_value; /* it silences Memcheck on the case shown */
    const Syntax *early_return;   /* it always runs, and has code below it */
    Strings cycle;                /* functions that call each other until the stack is full */
    Place cycle_call;             /* one of those calls */
    LastReturn last_return;
} Findings;

enum { STEPS_OF_AN_ENDLESS_LOOP = 1000000 };
