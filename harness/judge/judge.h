/* Judges the assignments of one submission: runs the Criterion suite, and collects the evidence. */
#pragma once

#include "judge/evidence.h"

typedef struct {
    bool runs_stubs;            /* even where every function is still the stub */
    bool conceals_hidden_cases; /* the evidence is to come from the other cases alone */
} JudgeOptions;

/* Each judgement comes with its analysis and its input, and gets the rest. */
void judge_assignments(Judgement *judgements, size_t count, JudgeOptions options);

/* Takes what judge_assignments gave with the hidden cases shown, and returns a copy without them.
 */
Judgement *judge_with_hidden_cases_concealed(const Judgement *judged, size_t count);
