/* Cuts the stubs of one lab from its reference. */
#pragma once

#include "author/stubs/cut.h"

typedef struct {
    const char *name;
    Outline reference;
    Solutions solutions;
    Stub stub;
} CutFile;

typedef struct {
    const char *folder;  /* of the reference */
    LIST(CutFile) files; /* NAME.h, NAME.c, and then the others */
    Strings student_functions;
    const char *error; /* the first one, as "file:line: what to do", or NULL */
} CutLab;

CutLab cut_lab(const char *folder, const char *name);

/* Whether a file of that name in a reference is cut, and handed out. */
bool is_source_file(const char *name);

/* Writes each stub that is not empty. */
void cut_lab_write(const CutLab *lab, const char *folder);
