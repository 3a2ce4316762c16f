/* What only the reference can tell about an assignment. */
#pragma once

#include "assemble/assemble.h"
#include "author/describe/wrappers.h"

typedef struct {
    size_t static_bytes;      /* of the reference's constant and static data */
    Strings without_stand_in; /* the functions for which a stand-in would be unsound */
    Strings students_structs; /* the structs whose members each student chooses */
    FunctionSet in_stand_in[MAX_FUNCTIONS]; /* the functions that the stand-in of each holds */
    FunctionSet heap_users;                 /* those whose stand-in allocates or frees */
} ReferenceFacts;

/* Works them out from the reference, which is compiled in the lab's work folder, and from
 * its stand-ins. */
ReferenceFacts facts_find(const Lab *lab, const Strings *functions, const DebugInfo *reference,
                          const DebugInfo *stubs);
