/* Keeps the files that were graded in a submission's record, byte for byte. Each is an object with
 * `name`, as the result spells it, and `text` or, if it is not plain UTF-8, `hex`. */
#pragma once

#include "base/base.h"

#include <jansson.h>

/* The files of an assignment in a result: those that were compiled, and any header that the
 * feedback points into. */
Strings sources_named_by(const json_t *assignment);

/* An array of the files under `folder` that tttgrade's result names, or its refusal. */
json_t *sources_of_result(const char *folder, const json_t *result);
json_t *sources_of_refusal(const char *folder, const char *reason);

Text source_bytes(const json_t *source);
