/* Judges the assignments of one submission, by running the Criterion suite. */
#pragma once

#include "judge/input.h"
#include "judge/outcome.h"
#include "submission/submission.h"

typedef struct FailureEvidence FailureEvidence; /* see evidence.h */

/* All that is known of one assignment of a submission. */
typedef struct {
    const Analysis *analysis;
    const JudgeInput *input;
    Outcome *outcomes;         /* for each function; set for the selected ones */
    FailureEvidence *evidence; /* likewise */

    /* The outcomes that earn the points. They differ from `outcomes` only where hidden cases are
     * concealed: then these include the hidden cases, and nothing else here has seen one. */
    const Outcome *graded;
} Judgement;

typedef struct {
    bool runs_stubs;            /* even where every function is still the stub */
    bool conceals_hidden_cases; /* the evidence is to come from the other cases alone */
} JudgeOptions;

/* Each judgement comes with its analysis and its input, and gets its outcomes. */
void judge_assignments(Judgement *judgements, size_t count, JudgeOptions options);

/* Takes what judge_assignments gave with the hidden cases shown, and returns a copy without them.
 */
Judgement *judge_with_hidden_cases_concealed(const Judgement *judged, size_t count);
