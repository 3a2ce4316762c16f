/* Whether a value has the size that its declaration calls for. The reader and the writer both ask.
 * Each function returns NULL, or a sentence on how the value does not fit. */
#pragma once

#include "lab/lab.h"

enum { MOST_OTHER_RESULTS = 1000 }; /* that ALSO_ACCEPT may add to one case */

/* `arguments` may be NULL if the parameter's length is not in another parameter. */
const char *argument_misfit(const CallSpec *call, size_t parameter, Value value,
                            const Value *arguments);

const char *arguments_misfit(const CallSpec *call, const Value *arguments);

/* `result` is the call's result, if that is an integer. */
const char *answer_misfit(const CallSpec *call, const ValueSpec *answer, Value value,
                          const Value *arguments, int64_t result);

/* The size of the buffer that holds this answer, or SIZE_MAX if the function chooses it. */
size_t answer_room(const CallSpec *call, const ValueSpec *answer, const Value *arguments);

/* Whether a call with that result leaves the answer out of the comparison. */
bool answer_is_ignored(const CallSpec *call, const ValueSpec *answer, int64_t result);

static inline bool returns_integer(const CallSpec *call) {
    const ValueSpec *result = &call->result;
    return result->type != NULL && result->passing == BY_VALUE && is_integer_type(result->type);
}

/* Whether the answer is a buffer among the call's parameters. */
static inline bool is_parameter(const CallSpec *call, const ValueSpec *answer) {
    return answer != &call->result && answer != &PRINTED_TEXT;
}
