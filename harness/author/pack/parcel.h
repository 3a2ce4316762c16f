/* All that leaves the instructor's machine goes through here, and through the same checks. */
#pragma once

#include "author/pack/secrets.h"

/* What has been taken from one lab. */
typedef struct {
    const Lab *lab;
    const AssignmentSpec *spec;
    CutLab cut;
    Secrets secrets;
    Strings taken;    /* the instructor's files */
    Strings left_out; /* stray files of reference/NAME/handout/ */
} Parcel;

/* Gives up on a lab that has a problem, or an unmarked helper. */
Parcel parcel_open(const Lab *lab);

/* The same for one that is to be graded elsewhere. Its tables must be fresh, and its reference must
 * earn full marks on them. */
Parcel parcel_open_for_grading(const Lab *lab);

/* Lays out what a student works in: the stubs, a test.c, a Makefile, and the lab's handout/. */
void parcel_add_student_files(Parcel *parcel, const char *folder);

/* Gives up unless those files build, each stub fails when it is run, and each given function works.
 */
void parcel_prove_stubs(const Parcel *parcel, const char *folder);

/* Copies the known files of cases/NAME/. */
typedef enum { WITHOUT_HIDDEN, WITH_HIDDEN } HiddenCases;
void parcel_add_cases(Parcel *parcel, const char *folder, HiddenCases hidden);

/* Writes the file that marks a folder of labs' cases as the student's form. */
void mark_as_public(const char *cases);
