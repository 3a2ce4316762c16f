/* changes.csv: whose score has moved since the last complete run, and why.
 *
 * That run's scores are in scores.json, as {"format": 1, "students": [...]}. A student there has
 * key, person (the gradebook's id), name, id, score (unless there is none), is_excused, points
 * (from a function to its score, or to minus its deduction), late_penalty and adjustment. */
#pragma once

#include "course/report/tally.h"

typedef struct {
    const Student *student; /* NULL for one who is no longer in the class */
    const char *label;
    const char *description; /* "70 to 85 (base3/winner: 0 to 15)" */
} Change;

typedef struct {
    bool has_earlier_run; /* without one, there is nothing to compare */
    Text table;
    LIST(Change); /* one for each row */
    size_t raised;
    size_t lowered;
    size_t gained; /* a score, having had none */
    size_t lost;   /* their score */
} Changes;

/* Version 1.0 stored no scores.json. This makes it from that version's results, so it must run
 * before any of them is replaced. */
void changes_migrate(void);

Changes changes_of(const Tally *tally);

/* Stores this run's scores for the next. It comes last, so that a run that fails is not the one
 * compared with. */
void changes_store_scores(const Tally *tally);
