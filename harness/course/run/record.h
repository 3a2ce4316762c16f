/* Each submission's stored result, which is what lets a run resume and skip what has not changed.
 * It is a JSON object with
 *   conditions  the submission's key; a hash of its files, the options and the grader; and a hash
 *               of the tables and rubric of each assignment that was graded
 *   result      tttgrade's JSON, in the format `class`
 *   sources     the files that were graded (sources.h)
 * or with `refusal`, the reason that there is none, in place of `result`. */
#pragma once

#include "course/import/submissions.h"
#include "course/options.h"

#include <jansson.h>

/* What every result depends on, as it is when the run starts. */
typedef struct {
    uint64_t grader_hash; /* of the programs, their runtime files and the options */
    json_t *case_hashes;  /* from an assignment's name to the hash of its folder of cases */
} Setup;

Setup setup_of(const Options *options, const char *tttgrade);

/* The hash of a submission's files and of the grader. */
uint64_t input_hash_of(const Setup *setup, const Submission *submission);

/* Takes over `record`, which has a result or a refusal, and stores it with its conditions. */
void record_store(const Setup *setup, Submission *submission, uint64_t input_hash, json_t *record);

/* Takes over `record`, which stands for the submission for the rest of this run. */
void record_store_combined(Submission *submission, json_t *record);

/* Gives the submission the status of its stored result, if there is one and it still holds. */
bool record_recall(const Setup *setup, Submission *submission, uint64_t input_hash);

/* The record of a submission that has one. The caller releases it. */
json_t *record_load(const Submission *submission);

/* The array in its result, or NULL. */
json_t *record_assignments(const json_t *record);

/* A new array of an assignment's functions and deductions, which the caller releases. */
json_t *assignment_entries(const json_t *assignment);
const char *entry_name(const json_t *entry);

/* How much of an assignment in a result the student has done, least first. */
typedef enum {
    EFFORT_NO_FILE,
    EFFORT_STUBS,
    EFFORT_UNRECOGNISED, /* some functions are missing, and the rest are stubs */
    EFFORT_ATTEMPT,
} Effort;

Effort effort_in(const json_t *assignment);

/* A member of an object: "" or 0 if there is none. */
const char *string_at(const json_t *object, const char *key);
double number_at(const json_t *object, const char *key);
