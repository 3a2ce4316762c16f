/* Keeps the files that were graded in a submission's record, byte for byte. Each is an object with
 * `name`, as the result spells it, and `text` or, if it is not plain UTF-8, `hex`. */
#pragma once

#include "base/text.h"

#include <jansson.h>

/* An array of the files under `folder` that tttgrade's result names. */
json_t *sources_collect(const char *folder, const json_t *result);

Text source_bytes(const json_t *source);
