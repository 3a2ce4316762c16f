/* The outcomes that the tests of one assignment have reached, in a file that they all append to.
 * It takes them back to the grader. It also spares a test from judging a helper that another test
 * has judged already. No test ever waits for an entry. */
#pragma once

#include "judge/outcome.h"

typedef enum {
    LOGGED_FINAL,     /* the function's outcome */
    LOGGED_SCREENING, /* whether it is at fault, for a driver that calls it: see independence.c */
} LoggedKind;

/* A descriptor of the file, opened for appending. */
typedef struct {
    int descriptor;
} OutcomeLog;

OutcomeLog outcome_log_create(void);

/* Returns the outcome that counts, which is the first that was added: near a time limit, two tests
 * can judge one function differently. A pass is stored without its answers, which are those of the
 * tables. */
Outcome outcome_log_add(OutcomeLog log, size_t function, LoggedKind kind, const Outcome *outcome);

/* Returns false if there is no such entry yet. */
bool outcome_log_find(OutcomeLog log, size_t function, LoggedKind kind, Outcome *outcome);
