/* The students in a download, and what each handed in. */
#pragma once

#include "course/entries.h"
#include "course/naming.h"

typedef enum { STATUS_WAITING, STATUS_GRADED, STATUS_REFUSED, STATUS_FAULT } Status;

/* The strings that come from the download are printable, except `key` and the files' paths. */
typedef struct {
    System system;
    const char *key, *name, *id;
    const char *long_name; /* ends in `name`; Blackboard's has the assignment's title in front */
    const char *stem;      /* safe as a file's name, and no other student's */
    const char *late;      /* "yes", "no", or "" where the download does not say */
    size_t attempts;
    const char *remark; /* which attempt counts, or "" */
    Entry **files;      /* those that count, under the student's own names */
    size_t file_count;
    Budget budget;

    Status status;
    const char *reason; /* why there is no grade, or NULL */
} Student;

typedef struct {
    Student *students; /* by name */
    size_t count;
} Roster;

/* Sorts a download's entries among students, whose `files` then point into `entries`. A student
 * with an entry that cannot be admitted is refused, and nobody else is. */
Roster roster_of(Entry *entries, size_t count);

/* Records that a student has no grade. The first reason stands. */
void student_fail(Student *student, Status status, const char *reason);

/* "doejane (4711)", since two students may share a name. */
const char *student_label(const Student *student);
