/* Keeps BUILD/kit/labs up to date: a built lab for each folder of cases/, and no other. */
#pragma once

#include "assemble/jobs.h"

/* How to build a lab. */
typedef struct {
    Strings (*inputs)(const Lab *lab); /* the files that it is made from */
    void (*build)(const Lab *lab);     /* fills lab->folder, or gives up */
} Recipe;

/* Waits until no other program is working on the labs of that build folder, and keeps them out
 * until this one ends. Call it before the functions below. */
void shelf_open(const char *build_folder);

const char *build_file(const char *name);

/* A path in a folder that was empty at shelf_open, whatever a killed run had left there. */
const char *scratch_file(const char *name);

/* Builds each lab whose inputs have changed, and returns them all. One that cannot be built holds
 * its problem. */
Labs shelf_update(Recipe recipe);

bool is_lab_name(const char *name);
