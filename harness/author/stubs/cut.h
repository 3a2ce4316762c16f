/* Turns the text of a reference file into the text of its stub. */
#pragma once

#include "author/stubs/markers.h"

typedef struct {
    Text text;
    Strings student_functions; /* those that lost some code, in the file's order */
    CutError error;            /* if it is set, the other fields must not be used */
} Stub;

/* Cuts out every marked part. A function that lies wholly inside one disappears with it, unless
 * `header`, the stub of the assignment's header, names it: then it keeps an empty body. */
Stub cut_stub(const Outline *file, const Outline *header);
