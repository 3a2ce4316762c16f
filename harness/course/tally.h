/* The class's results added up: all that the reports are written from. */
#pragma once

#include "course/record.h"

typedef struct {
    double score, deductions;
    json_t *points;   /* from "assignment/function" to its score; NULL without a grade */
    Strings left_out; /* the class's assignments that this student did not hand in */
} Grade;

typedef struct {
    const Roster *roster;
    Grade *grades; /* one for each student */
    size_t graded;
    double max_score;    /* the same for everyone */
    json_t *assignments; /* from a name to {max_score, started}: those that count */
    json_t *functions;   /* from "assignment/function" to {assignment, max_score, passed, failed} */
    json_t *mistakes;    /* [{function, cause, summary, board, students}], commonest first */
} Tally;

/* Unless the instructor has chosen, an assignment counts for everyone once anyone has started it,
 * so that leaving one out cannot raise a percentage, and an untouched stub that someone packed by
 * accident lowers nobody's. */
Tally tally_of(const Roster *roster, bool is_chosen);
void tally_release(Tally *tally);

/* All that is to be said beside a student's score, or in place of it. */
char *tally_note(const Tally *tally, size_t student);

/* "graded", "not graded" or "grader fault". */
const char *status_name(Status status);
