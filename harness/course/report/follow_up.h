/* The students whom the instructor should look at. The summary and the page show these same lists.
 */
#pragma once

#include "course/report/tally.h"

typedef struct {
    const Student *student;
    const char *remark; /* or "" */
} Listed;

typedef struct {
    const char *title;
    const char *explanation; /* follows the title after a comma, or is NULL */
    bool is_routine;         /* it needs no attention, so the summary leaves it out */
    LIST(Listed);
} StudentList;

typedef enum {
    LIST_NOT_GRADED, /* exactly the rows of grades.csv that have this status */
    LIST_GRADER_FAULT,
    LIST_NOTHING_HANDED_IN,
    LIST_CONTESTED,
    LIST_UNTOUCHED_STUBS,
    LIST_NOT_COMPILING,
    LIST_LATE,
    LIST_MADE_LATE,
    LIST_OTHER_LATER_WORK,
    LIST_UNUSED_UPLOAD,
    LIST_EXCUSED,
    LIST_GRADERS_NOTES,
    LIST_COUNT,
} ListKind;

/* An array with a list of each kind. */
const StudentList *follow_up_lists(const Tally *tally);
