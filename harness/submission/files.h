/* What a student handed in: its C files, read and decoded, and which of them are an assignment's.
 * read.c reads the files, and sources.c chooses among them. */
#pragma once

#include "c/c.h"
#include "lab/lab.h"

enum {
    MOST_SOURCE_BYTES = 1 << 20,
    MOST_SOURCE_FILES = 200,
    MOST_ENTRIES = 10000,
    DEEPEST_FOLDER = 10, /* what lies deeper is passed over */
};

typedef struct {
    const char *folder; /* that the names are relative to, as the user wrote it */
    SourceFiles files;
    Strings passed_over; /* a sentence for each file that might have been meant as source */
} Submission;

/* Reads a C file and the headers beside it, or a folder. Refuses one that is past the limits. */
Submission submission_read(const char *path);

bool is_source_name(const char *name);

/* The file that a compiler or debug information means by this path, or NULL. */
const SourceFile *submission_file(const Submission *submission, const char *path);

/* Some of a submission's files. */
typedef struct {
    LIST(const SourceFile *);
    Strings notes; /* on files that were passed over */
} Sources;

/* How much it takes to count as an attempt. One function called `next` may be another program's. */
typedef enum { TWO_FUNCTIONS, ONE_FUNCTION, ANY_MENTION } AttemptThreshold;

/* The files that define the assignment's functions, the main one first. Where several define one
 * function, the first counts. Refuses two that clash. */
Sources sources_of(const Submission *submission, const AssignmentSpec *assignment,
                   AttemptThreshold enough);

/* A sentence on why sources_of found nothing. */
const char *why_no_sources(const Submission *submission, const char *assignment_names);

/* How many of the assignment's functions the file names. */
size_t functions_mentioned(const SourceFile *file, const AssignmentSpec *assignment);

/* The assignment's file as it is handed out: `ending` is "c" or "h". It may be empty if the
 * assignment has a problem. */
Text stub_text(const AssignmentSpec *assignment, const char *ending);

/* All the files that are handed out for it, but for main.c and the tests. */
Submission stub_files(const AssignmentSpec *assignment);
