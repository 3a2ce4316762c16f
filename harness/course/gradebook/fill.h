/* Puts the class's scores into the gradebook. */
#pragma once

#include "course/gradebook/score.h"

/* Each list has a line for each student that the instructor should know about. */
typedef struct {
    size_t count;     /* of the people whose cell was filled */
    bool is_scaled;   /* the column is out of other points than the assignment */
    Strings replaced; /* had another entry */
    Strings excused;  /* by the adjustments, in a system that takes no mark for it */
    Strings capped;   /* have more than the maximum, which Moodle would skip */
    Strings locked;   /* in Moodle, which skips the row */
    Strings drafts;   /* whose work Moodle does not count as handed in */
} Filling;

/* Changes the grade cells in the gradebook's document, and drops the columns of other grades.
 * `scores` has one for each student. */
Filling gradebook_fill(Gradebook *gradebook, const Roster *roster, const Score *scores,
                       double max_score);

/* Puts feedback in Moodle's comments column, after anything that a person wrote there. Feedback
 * must start with FEEDBACK_START, by which an earlier run's is recognised and replaced. */
void gradebook_comment(Gradebook *gradebook, const Person *person, const char *feedback);

#define FEEDBACK_START "Student: "
