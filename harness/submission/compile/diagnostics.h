/* Reads the errors and warnings out of what gcc or clang printed. */
#pragma once

#include "submission/files.h"

typedef struct {
    Place place;
    int column; /* in bytes, from 1; 0 if it is not known */
    bool is_error;
    const char *message; /* printable */
    Place earlier;       /* of the previous declaration or definition that a note points to */
    int earlier_column;
    const char *note; /* the compiler's first other note on it, or NULL */

    /* From warnings.c: what the line really does, in plain words, or NULL. */
    const char *remark;
    bool is_remark; /* no compiler warned of the line, and the message is only that remark */
} Diagnostic;

/* What came of running the compiler. */
typedef struct {
    bool worked;
    bool ran_out_of_time;
    LIST(Diagnostic) diagnostics;
    size_t error_count;
    const Diagnostic *first_error; /* NULL if no error has a place */
    const char *output;            /* the start of what it printed */
} Compiled;

/* Fills in the diagnostics, whose places are among `files`. It overwrites `output`. */
void diagnostics_read(Compiled *compiled, char *output, const Submission *files);

/* Whether the message holds these words. says_any takes several, with | between them. */
bool says(const Diagnostic *diagnostic, const char *words);
bool says_any(const Diagnostic *diagnostic, const char *alternatives);

/* The text between the message's first pair of quotes if index is 0, its second if 1, and so on.
 * NULL if it has no such pair. */
const char *quoted_in(const char *message, size_t index);

/* Whether the error is that one name is declared twice, in ways that do not agree. */
bool is_clash(const Diagnostic *error);
