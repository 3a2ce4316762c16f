/* Each student's stored result, which is what lets a run resume and skip what has not changed.
 * It is a JSON object with
 *   conditions   the student's key; a fingerprint of the files, the options and the grader; and
 *                a hash of the tables and rubric of each assignment that was graded
 *   result       tttgrade's JSON, and `feedback`, its text; or else `refusal` */
#pragma once

#include "course/options.h"
#include "course/roster.h"

#include <jansson.h>

/* What every result depends on, as it is when the run starts. */
typedef struct {
    uint64_t grader;
    json_t *cases; /* from an assignment's name to a hash */
} Basis;

Basis basis_of(const Options *options, const char *tttgrade);
uint64_t fingerprint_of(const Basis *basis, const Student *student);

/* Takes over `record`, which has a result or a refusal, and adds the rest. */
void record_store(const Basis *basis, const Student *student, uint64_t fingerprint, json_t *record);

/* Gives the student the status of the stored result, if there is one and it still holds. */
bool record_recall(const Basis *basis, Student *student, uint64_t fingerprint);

/* A graded student's record, which the caller releases. */
json_t *record_load(const Student *student);

/* The array in its result, or NULL. */
json_t *record_assignments(const json_t *record);

/* A member of an object: "" or 0 if there is none. */
const char *string_at(const json_t *object, const char *key);
double number_at(const json_t *object, const char *key);
