/* The class: everyone who is in a download or in the gradebook, and whose work is whose. */
#pragma once

#include "course/gradebook/match.h"

typedef struct Student Student;

/* What the instructor's adjustments say about one student. It starts as {0}, which says nothing. */
typedef struct {
    size_t line; /* of the first row that names the student, or 0 */
    bool is_excused;
    bool has_score;
    double score;
    bool has_addition;
    double addition;
    Lateness lateness;
    const Student *partner; /* whose work counts for this student, or NULL */
    const char *comment;    /* printable, or NULL */
} Adjustment;

/* The strings are printable, except `key`. */
struct Student {
    const char *name;             /* the gradebook's, or else the download's */
    const char *id;               /* likewise, or "" */
    const char *key;              /* the same from run to run */
    const char *stem;             /* safe as a file's name, and unique */
    const Submission *submission; /* their own, their team's, or NULL */
    const Person *person;         /* in the gradebook, or NULL */
    MatchKind match;              /* how the two were joined */
    const char *match_problem;    /* or NULL */
    Adjustment adjustment;
};

typedef struct {
    LIST(Student) students;  /* by name */
    Submissions submissions; /* those that count, by name */
    const Student **authors; /* of each of those, or NULL for a Moodle team's */
    Submissions uploads;     /* those and their students' earlier ones, in the downloads' order */
} Roster;

/* Takes the submissions of all downloads, in order. A Moodle team's submission gives a student for
 * each member in the gradebook, and any other submission gives one student. */
Roster roster_of(Submissions all, const Gradebook *gradebook);

/* Whether the student has a submission or an adjustment, and so a row in grades.csv. */
bool is_reported(const Student *student);

/* Whether the gradebook says that the student is excused, or was not given the assignment. */
bool is_exempt(const Student *student);

/* The same, or the adjustments excuse them. */
bool is_excused_anywhere(const Student *student);

/* "Doe, Jane (4711)" */
const char *student_label(const Student *student);
