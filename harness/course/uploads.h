/* Says whose each entry of a download is, where one name alone cannot. */
#pragma once

#include "course/entries.h"
#include "course/naming.h"

typedef struct {
    Entry *entry;
    Naming naming;
} Upload;

typedef struct {
    Upload *items; /* by student, then by place, then with the last attempt first */
    size_t count;
} Uploads;

/* Leaves out clutter, and a README that lies beside the students. */
Uploads uploads_of(Entry *entries, size_t count);

/* How many uploads from `first` on are one student's. */
size_t uploads_of_one_student(const Uploads *uploads, size_t first);
