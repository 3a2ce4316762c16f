/* Says whose each entry of a download is, also where one name alone cannot. */
#pragma once

#include "course/import/entries.h"
#include "course/import/names.h"
#include "course/import/upload_name.h"

typedef struct {
    Entry *entry;
    UploadName name;
    /* An upload replaces those of earlier attempts that have the same slot. For Canvas the slot is
     * the file's name. Elsewhere it is "", since a new attempt replaces every file. */
    const char *slot;
} Upload;

typedef LIST(Upload) Uploads; /* by student, then by slot, then with the last attempt first */

/* Leaves out clutter, and a README or Brightspace's index.html beside the students.
 * `canvas_ids` holds the ids in a Canvas gradebook, and may be empty. */
Uploads uploads_of(Entries entries, const NameIndex *canvas_ids);

/* How many uploads from `first` on are one student's. */
size_t uploads_of_one_student(const Uploads *uploads, size_t first);

/* Less than, equal to or greater than 0 as the first attempt is earlier, the same or later. */
int compare_attempts(const UploadName *first, const UploadName *second);
