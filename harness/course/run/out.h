/* The output folder. Beside the reports it holds .tttcourse/, with
 *   format        the version of what is stored here; also the lock
 *   results/      each submission's last result (record.h)
 *   scores.json   the scores that the last complete run reported (workbench/changes.h)
 *   written.json  a hash of each report as it was written, to tell when a person has edited it
 *   journal       the same for a run that has not finished, a line for each report
 *   work/         unpacked submissions and drafts, while a run lasts */
#pragma once

#include "base/base.h"

#include <jansson.h>

/* Makes the folder or takes it over from an earlier run, locks it, and clears that run's leftovers.
 * Refuses a folder that holds something else, or that another run has locked. */
void out_open(const char *folder);

/* The absolute path of something in .tttcourse/. */
char *out_state_path(const char *name);

/* Reads a JSON file in .tttcourse/. Returns NULL if it is missing or damaged. */
json_t *out_load(const char *name);

/* Replaces a file in .tttcourse/ in one step, and takes over the reference to `value`. */
void out_store(const char *name, json_t *value);

/* Writes a report in one step. If a person has edited the last one, that is kept as NAME.edited. */
void out_publish(const char *name, Text content);

/* The same for a report that is too large to hold in memory: write it at out_draft_path first. */
const char *out_draft_path(void);
void out_publish_draft(const char *name);

/* Whether an earlier run wrote this report. */
bool out_was_published(const char *name);

/* Removes the unedited reports of earlier runs that this run did not publish. */
void out_finish(void);

/* Removes work/. */
void out_clear_work(void);
