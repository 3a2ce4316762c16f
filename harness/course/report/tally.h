/* The class's results added up: all that the reports are written from. */
#pragma once

#include "course/gradebook/score.h"
#include "course/run/record.h"

/* What one submission earned. The objects are NULL if it was not graded. */
typedef struct {
    double score;
    double deductions;
    json_t *points;       /* from "assignment/function" to its score */
    json_t *verdicts;     /* from "assignment/function" to its verdict */
    json_t *deducted;     /* from "assignment/function" to the points lost for a given function */
    json_t *fingerprints; /* from an assignment to the fingerprint of its compiled code, if any */
    json_t *reports;      /* from an assignment to tttgrade's text */
    json_t *concealed;    /* the same without the hidden cases, where that differs */
    Strings instructor_notes;

    /* Names of assignments. The first two have only those that count. */
    Strings left_out;
    Strings untouched; /* every function is still the stub */
    Strings started;
    Strings not_compiling;
} Earned;

typedef struct {
    const char *name;
    double max_score;
    size_t started; /* by this many submissions */
} AssignmentTally;

typedef struct {
    const char *name; /* "assignment/function" */
    const char *assignment;
    double max_score;
} FunctionTally;

typedef struct {
    const Options *options;
    const Roster *roster;
    Earned *earned;                    /* one for each submission */
    Score *scores;                     /* one for each student */
    size_t graded_count;               /* of submissions */
    double max_score;                  /* the same for everyone */
    LIST(AssignmentTally) assignments; /* those that count */
    LIST(FunctionTally) functions;     /* of those assignments */
    json_t *mistakes; /* the cards of mistakes.h, from the work that counts for someone */
} Tally;

/* Unless the options choose, an assignment counts for everyone once anyone has started it. So
 * leaving one out cannot raise a percentage, and an untouched stub that someone packed by accident
 * lowers nobody's. Refuses if one of several was started by under half of the class. */
Tally tally_of(const Roster *roster, const Options *options);
void tally_release(Tally *tally);

const Score *tally_score(const Tally *tally, const Student *student);

/* What the work that counts for a student earned, or NULL if there is none or it was not graded. */
const Earned *tally_earned(const Tally *tally, const Student *student);

/* "graded", "excused", "not graded" or "grader fault". */
const char *status_name(const Tally *tally, const Student *student);

/* "yes", "no", or "" if nothing says. */
const char *lateness_name(const Student *student);
