/* What only the reference can tell about an assignment. A handout has no reference, so it carries
 * these facts in a small file. */
#pragma once

#include "generate/describe/c_types.h"
#include "generate/describe/lab.h"

typedef struct {
    size_t static_bytes;      /* of the reference's constant and static data */
    Strings without_stand_in; /* the functions for which a stand-in would be unsound */
    Strings students_structs; /* the structs whose members each student chooses */
} ReferenceFacts;

/* Works them out from the reference, which is compiled in the lab's work folder. */
ReferenceFacts facts_find(const Lab *lab, const Strings *functions, const CLibrary *reference,
                          const CLibrary *stubs);

void facts_write(const ReferenceFacts *facts, const char *path);
ReferenceFacts facts_read(const char *path);
