/* What the writers share. */
#pragma once

#include "report/report.h"

/* What to write for each byte. One that has no entry stands for itself. */
typedef const char *Escapes[256];

const char *with_escapes(const char *text, const Escapes escapes);

/* "base3/winner" */
const char *failure_selector(Failure failure);

typedef LIST(Suggestion) Suggestions;

/* The commands to try next for that function. */
Suggestions suggestions_for(const Advice *advice, Failure failure);

/* function_message, and then the suggestions. */
char *message_with_advice(const Advice *advice, Failure failure);

/* A copy of the result with typed paths everywhere. */
const Result *result_with_typed_paths(const Result *result);
