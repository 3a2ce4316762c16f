/* Reads a fork's reply, any byte of which the student's code may have written. */
#pragma once

#include "run/runner/request.h"

/* Checks the reply and the answer records, and decides how the fork ended. `status` is from wait.
 */
ProbeResult reply_check(const ProbeRequest *request, const Reply *reply, Value records, int status);

/* What one call did. */
typedef struct {
    CallEnding ending;
    Value answers[MOST_ANSWERS]; /* as the CallSpec lists them. A buffer is there whole */
    int changed_parameter;       /* one that it may only read and has changed, or -1 */
    Value changed;               /* that parameter's buffer after the call */
    ResultPlace place;           /* of a borrowed result */
} Observed;

/* Reads the record at that position, which is of that case. The result is a place if one is
 * expected, and if it lies in an argument. */
void answers_read(const Answers *answers, size_t position, const CaseView *view,
                  Observed *observed);

CallEnding answers_ending(const Answers *answers, size_t position);

/* The record's bytes, which are equal for calls that did the same. */
Value answers_record(const Answers *answers, size_t position);

/* Makes the strings of an error that student code could write to safe to read. */
void end_strings_of(RuntimeError *error);
