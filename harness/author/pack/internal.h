/* What the commands that hand a lab out share. */
#pragma once

#include "author/internal.h"

/* ---- secrets.c ----
 * Looks for a lab's solutions and hidden cases in a file that students are to get. */

/* A stretch of secret code. */
typedef struct {
    const char *text;
    const char *file;
    int line;
} Excerpt;

typedef struct {
    LIST(Excerpt) excerpts;
    const AssignmentCases *cases; /* NULL if none is hidden */
    Map hidden_rows;
    Strings hidden_inputs; /* as C writes them */
    bool allows_machine_code;
} Secrets;

Secrets secrets_of(const Lab *lab, const AssignmentSpec *spec, const CutLab *cut);

/* Gives up if the file holds any. `origin` is the instructor's file that it comes from. */
void require_no_secret(const Secrets *secrets, const char *path, const char *origin);

/* Gives up on a file of files/, by its name there, that seems to be meant for hidden cases alone.
 */
void require_no_hidden_file(const Secrets *secrets, const char *name, const char *origin);

/* Gives up on an example that is a hidden case too, in whatever notation. */
void require_no_hidden_example(const Secrets *secrets, const Lab *lab);

/* ---- parcel.c ---- */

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

/* Lays out what a student works in: the stubs, a test.c, a Makefile, and the lab's handout/. */
void parcel_add_student_files(Parcel *parcel, const char *folder);

/* Gives up unless those files build, each stub fails when it is run, and each given function works.
 */
void prove_stubs(const Lab *lab, const char *folder);

/* All three, for a lab that is to be graded elsewhere. Its tables must be fresh, and its reference
 * must earn full marks on them. */
Parcel parcel_for_grading(const Lab *lab, const char *student_files, bool allows_machine_code);

/* Copies the known files of cases/NAME/. */
typedef enum { WITHOUT_HIDDEN, WITH_HIDDEN } HiddenCases;
void parcel_add_cases(Parcel *parcel, const char *folder, HiddenCases hidden);

/* Writes the file that marks a folder of labs' cases as the student's form. */
void mark_as_public(const char *cases);

static inline const char *stubs_folder(const Lab *lab) {
    return format("student_stubs/%s", lab->name);
}
