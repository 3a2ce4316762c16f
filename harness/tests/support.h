/* What the tests share. ci/test.sh starts them in the project's top folder. */
#pragma once

#include "assemble/assemble.h"
#include "base/base.h"
#include "lab/lab.h"

#include <criterion/criterion.h>
#include <jansson.h>

typedef struct {
    int status; /* 128 + the signal, if one ended it */
    char *out, *err;
} Ran;

/* Runs a shell command, with no input and under a time limit. A pipeline fails if any part does. In
 * it, $T is this test's own empty folder and $B is the build folder, both absolute. */
Ran shell(const char *format, ...) PRINTF_LIKE(1);

/* The same, asserting that it succeeds. Returns its output. */
char *must(const char *format, ...) PRINTF_LIKE(1);

/* A path in $T, and that file's content. */
char *scratch(const char *name);
void put(const char *name, const char *content);
char *get(const char *name);

json_t *parse_json(const char *text);

/* The text with each run of spaces and newlines as one space. */
const char *flat(const char *text);

#define assert_has(text, part)                                                                     \
    cr_assert(strstr(text, part) != NULL, "expected \"%s\" in:\n%s", part, text)
#define assert_lacks(text, part)                                                                   \
    cr_assert(strstr(text, part) == NULL, "did not expect \"%s\" in:\n%s", part, text)
