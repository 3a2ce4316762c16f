/* Looks for a lab's solutions and hidden cases in a file that students are to get. */
#pragma once

#include "assemble/assemble.h"
#include "author/stubs/cut_lab.h"
#include "base/base.h"
#include "lab/lab.h"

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
void require_no_secret(Secrets *secrets, const char *path, const char *origin);

/* Gives up on an example that is a hidden case too, in whatever notation. */
void require_no_hidden_example(const Secrets *secrets, const Lab *lab);
