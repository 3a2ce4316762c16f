/* The message about one function while it is being written, and the pieces that it is made of. */
#pragma once

#include "diagnose/diagnose.h"
#include "explain/result.h"

typedef struct {
    /* What is known. */
    const Judgement *judgement;
    const Analysis *analysis;
    const AssignmentSpec *assignment;
    size_t index;
    const FunctionSpec *function;
    const FunctionAnalysis *analysed;
    const Outcome *outcome;
    const FailureEvidence *evidence;
    const KnownMistake *mistake; /* the outcome's, accepted or not, or NULL */

    /* What has been said. FunctionResult describes most of these. */
    const char *summary;
    const char *cause;
    Text details;
    size_t quote_end; /* in the details, of the last source line quoted */
    const char *raw;
    Place place;
    int column;
    uint64_t behaviour;
    const char *wrong_answers;
    Diagnosis diagnosis;
    const char *call;
    const char *expected;
    const char *returned;
    ConfirmedHint hint;
    const char *original;
} Feedback;

Feedback feedback_begin(const Judgement *judgement, size_t function);

/* Adds a paragraph. The first one becomes the cause. */
void feedback_say(Feedback *feedback, const char *sentence);

/* Adds a line of the student's source, with a mark under that column unless it is 0. */
void feedback_quote(Feedback *feedback, Place place, int column);

/* Adds the first lines of what a call printed, if anything. */
void feedback_add_printed(Feedback *feedback, Text printed);

/* Leaves an empty line before what comes next. */
void feedback_begin_block(Feedback *feedback);

/* "5,478 boards" or "40,680 calls". */
const char *feedback_case_count(const Feedback *feedback);

/* "all 5,478 boards", "both calls" or "its one call". */
const char *feedback_all_cases(const Feedback *feedback);
