/* Joins each student's uploads from several downloads into the work that counts. */
#pragma once

#include "course/import/submissions.h"

/* Takes graded submissions in the downloads' order. Each one from a later download is then the
 * student's whole work: its record, status and lateness include what remains of `earlier`. */
void combine_uploads(Submissions uploads);
