/* Values and calls as a student reads them: as C writes them, unless checks.c has other words. */
#pragma once

#include "lab/cases.h"

/* A value as a C expression or initialiser, in full: 'x', "two", {1, 2}, {.x = 1}, RED, NULL. */
const char *value_as_c(const ValueSpec *spec, Value value);

/* The same for one element or member. */
const char *element_as_c(const TypeSpec *type, const void *bytes);

/* For feedback: in checks.c's words if it has any, and with ? for a byte that was never written. */
const char *value_shown(const ValueSpec *spec, Value value);

/* The expected value of that answer, with any other right results: "4, 6 or 8". */
const char *expected_shown(const CaseView *view, size_t position);

/* The part of an actual answer that is worth showing, given all the answers of its call. */
Value shown_part(const ValueSpec *spec, const Value *answers, size_t position);

/* "returned", "wrote" or "printed". */
const char *answer_verb(const CallSpec *call, const ValueSpec *spec);

/* What checks.c says that the value means, or NULL. */
const char *value_meaning(const ValueSpec *spec, Value value);

/* "next(6723, 6)". A long argument, an address, and a buffer to be written appear by name. */
const char *call_shown(const CaseView *view);

/* Whether call_shown gives only the name of that argument, though it is an input. */
bool argument_is_named(const CaseView *view, size_t parameter);
