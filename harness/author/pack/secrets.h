/* Looks for a lab's solutions and hidden cases in a file that students are to get. */
#pragma once

#include "assemble/lab.h"
#include "author/stubs/cut_lab.h"
#include "lab/cases.h"
#include "table/numbering.h"

/* A stretch of secret code. */
typedef struct {
    const char *text;
    const char *file;
    int line;
} Excerpt;

typedef struct {
    Excerpt *excerpts;
    size_t excerpt_count;
    const AssignmentCases *cases; /* NULL if none is hidden */
    Numbering hidden_rows;
    size_t hidden_row_count;
    Strings hidden_inputs; /* as C writes them */
    bool allows_machine_code;
} Secrets;

Secrets secrets_of(const Lab *lab, const AssignmentSpec *spec, const CutLab *cut);

/* Gives up if the file holds any. `origin` is the instructor's file that it comes from. */
void require_no_secret(Secrets *secrets, const char *path, const char *origin);

/* Gives up on an example that is a hidden case too, in whatever notation. */
void require_no_hidden_example(const Secrets *secrets, const Lab *lab);
