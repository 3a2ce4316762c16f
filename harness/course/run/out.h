/* The output folder. Beside the reports it holds .tttcourse/, with
 *   format        the version of what is stored here; also the lock
 *   results/      each student's last result
 *   written.json  a hash of each report as it was written, to tell when a person has edited it
 *   work/         unpacked submissions, while a run lasts */
#pragma once

#include "base/text.h"

#include <jansson.h>

/* Makes the folder or takes it over from an earlier run, locks it, and clears that run's leftovers.
 * Refuses a folder that holds something else, or that another run has locked. */
void out_open(const char *folder);

/* The absolute path of something in .tttcourse/. */
char *out_state_path(const char *name);

/* Replaces a file in .tttcourse/ in one step, and takes over the reference to `value`. */
void out_store(const char *name, json_t *value);

/* Writes a report. If a person has edited the last one, that is kept under another name. */
void out_publish(const char *name, Text content);

/* Removes the unedited reports of earlier runs that this run did not publish. */
void out_finish(void);

/* Removes work/. */
void out_clear_work(void);
