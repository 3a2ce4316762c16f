/* Makes the Value of a result that points into an argument. */
#pragma once

#include "lab/value.h"

/* Its bytes are NULL if no element or member of that parameter starts at the offset. */
Value place_value(const CallSpec *call, size_t parameter, size_t offset);

/* The same from its text, of `size` bytes. */
Value place_named(const CallSpec *call, const char *text, size_t size);
