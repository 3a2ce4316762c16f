/* Submissions for the tests, made from the reference. */
#pragma once

#include "tests/support.h"

/* The reference of that assignment with `code` at its top, from line 2, and without the functions
 * that `code` defines. */
char *reference_with(const char *assignment, const char *code);

/* The source with the first `from` in that function replaced. */
char *edited(const char *source, const char *function, const char *from, const char *to);

/* Writes $T/in/NAME.c and the header beside it. */
void hand_in(const char *assignment, const char *source);

/* Grades $T/in, asserting that it gets a grade. The prefix goes before the command. */
json_t *grade(const char *prefix, const char *arguments);

/* The function or deduction of that name, or NULL. */
json_t *function_in(const json_t *result, const char *name);
const char *verdict_in(const json_t *result, const char *name);
const char *message_in(const json_t *result, const char *name);
double score_in(const json_t *result);

/* Takes "winner=wrong next=crash|memory". All that it does not name must pass, with no deduction.
 */
void assert_verdicts(const json_t *result, const char *expected, const char *context);
