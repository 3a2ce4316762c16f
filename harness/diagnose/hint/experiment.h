/* Runs the candidates of the search for a hint, in the same probes as the student's own code. A
 * variant is the number of a candidate in a library: see diagnose/hint/variants.h. */
#pragma once

#include "judge/judge.h"

/* Some of a function's cases, by index. One may be listed many times. */
typedef LIST(size_t) CaseList;

/* One function, as it was graded, in a library of candidates. */
typedef struct {
    Evaluation evaluation; /* its variant holds the library's folder and the steps for a call */
    size_t runs_left;      /* forks. Once none is left, every candidate fails */
} Experiment;

typedef struct {
    bool passes;       /* every call returned the right answer, and the checker was silent */
    size_t failing;    /* a case that did not, or NO_CASE if none can be named */
    int note;          /* from a call that ran out of steps, or 0 */
    uint64_t answers;  /* a hash of the answers */
    bool has_finished; /* every call returned */
} VariantResult;

/* Up to `count` cases, spread over all, behind `first` unless that is NO_CASE. */
CaseList cases_spread(const Experiment *experiment, size_t first, size_t count);

/* Runs one variant in one fork. A memory checker looks at no answers. */
VariantResult experiment_run(Experiment *experiment, uint32_t variant, CaseList cases,
                             Checker checker);

/* The same on every case, natively. */
VariantResult experiment_run_all(Experiment *experiment, uint32_t variant);

/* Says for each variant whether it gets one case right. They share a fork until one of them crashes
 * or hangs. One may spoil the memory of the next, so a yes proves nothing yet. */
bool *experiment_screen(Experiment *experiment, const uint32_t *variants, size_t count,
                        size_t index);
