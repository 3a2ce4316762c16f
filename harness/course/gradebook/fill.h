/* Puts the class's scores into the gradebook. */
#pragma once

#include "course/gradebook/score.h"

/* Each list has a line for each student that the instructor should know about. */
typedef struct {
    size_t count;     /* of the people whose cell was filled */
    bool is_scaled;   /* the column is out of other points than the assignment */
    Strings replaced; /* had another entry */
    Strings kept;     /* marked there as excused or not assigned, which stays */
    Strings excused;  /* by the adjustments, in a system that takes no mark for it */
} Filling;

/* Changes the grade cells in the gradebook's document. `scores` has one for each student. */
Filling gradebook_fill(Gradebook *gradebook, const Roster *roster, const Score *scores,
                       double max_score);

/* Puts feedback in Moodle's comments column, after anything that a person wrote there. Feedback
 * must start with FEEDBACK_START, by which an earlier run's is recognised and replaced. */
void gradebook_comment(Gradebook *gradebook, const Person *person, const char *feedback);

#define FEEDBACK_START "Student: "

/* Whether the gradebook says that a person is excused, or was not given the assignment. */
bool is_exempt(const Gradebook *gradebook, const Person *person);
