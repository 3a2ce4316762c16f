/* The words for a name that the code uses and nothing defines. */
#pragma once

#include "base/base.h"

/* `known` are the names of the functions that are defined. */
const char *undefined_name_words(const char *name, const Strings *known);
