/* What each student or team in a download handed in. */
#pragma once

#include "course/import/uploads.h"

typedef enum {
    STATUS_WAITING,
    STATUS_GRADED,
    STATUS_REFUSED, /* its own files are the reason that it has no grade */
    STATUS_FAULT,   /* the grader is the reason */
} Status;

typedef enum { LATENESS_UNKNOWN, LATENESS_ON_TIME, LATENESS_LATE } Lateness;

/* The strings are printable and not NULL, except where it says otherwise. */
typedef struct Submission {
    System system;
    const char *key; /* the same from run to run, and not printable */
    const char *name;
    const char *long_name; /* ends in `name`; Blackboard's has the assignment's title in front */
    const char *id;        /* or "" */
    const char *login;     /* or "" */
    const char *stem;      /* safe as a file's name, and unique. The roster chooses it */
    const char *feedback_name; /* the path by which Canvas or Moodle takes feedback back, or NULL */
    size_t index;              /* its place among the roster's submissions */
    size_t download;           /* the place of its download on the command line */

    /* The same student's work in an earlier download, or NULL. Once both are graded, this one takes
     * over from it all that it does not replace, and the fields below describe the two together. */
    struct Submission *earlier;
    bool is_replaced;          /* it is reported only as a part of later work */
    bool has_later_work;       /* something counts that only a later download has */
    bool is_made_late;         /* by that */
    const char *unused_upload; /* why one of the uploads has no part in the grade, or NULL */
    bool may_lack_work;        /* that an earlier upload holds, which could not be graded */

    Lateness lateness;
    const char *time; /* of the attempt that counts, or "" */
    size_t attempts;
    const char *remark; /* which attempt counts, or "" */

    LIST(Entry *) files; /* those that count, under the student's own names */
    Usage usage;

    Status status;
    const char *reason; /* why there is no grade, or NULL */
    bool is_empty;      /* the reason is that no file was handed in */
    bool has_record;    /* its result or refusal is stored */
    bool is_combined;   /* with earlier work, in a record that lasts for this run */
} Submission;

typedef LIST(Submission *) Submissions;

/* Groups uploads by student. A submission with an entry that cannot be admitted is refused, and no
 * other is. `due`, which may be NULL, decides the lateness of uploads that have a time. */
Submissions submissions_of(Uploads uploads, const char *due);

/* Records that a submission has no grade. The first reason stands. */
void submission_fail(Submission *submission, Status status, const char *reason);

/* The names that a submission may go by, longest first. There are several only for Blackboard,
 * where it is a guess at which underscore the assignment's title ends and the login starts. */
Strings submission_names(const Submission *submission);

/* "Jane Doe_318_assignsubmission_file_/feedback.txt", or NULL if the id is "", as that of Moodle's
 * default group is. */
const char *moodle_feedback_name(const char *name, const char *id);

/* "doejane (4711)", since two students may share a name. The id may be "". */
const char *name_and_id(const char *name, const char *id);
