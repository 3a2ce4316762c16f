/* The statistics of the three random functions. A right solution fails each test with a chance
 * below ONE_TAIL. The shipped tables make fewer than 210 counts, with two tails each, so it fails
 * less than once in two billion seeds. */
#pragma once

#include "base/text.h"

#include <math.h>

static const double ONE_TAIL = 1e-12;

/* The chance of `low` to `high` hits in so many tries. */
static double binomial(size_t low, size_t high, size_t tries, double chance) {
    double n = (double)tries;
    double sum = 0;
    for (size_t hits = low; hits <= high; hits++) {
        double k = (double)hits;
        double log_ways = lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1);
        sum += exp(log_ways + k * log(chance) + (n - k) * log1p(-chance));
    }
    return sum;
}

static bool is_implausible(size_t hits, size_t tries, double chance) {
    double mean = (double)tries * chance;
    double gap = (double)hits - mean;
    if (gap * gap <= 9 * mean * (1 - chance)) { /* within three deviations: skip the long sum */
        return false;
    }
    if (gap < 0) {
        return binomial(0, hits, tries, chance) < ONE_TAIL;
    }
    return binomial(hits, tries, tries, chance) < ONE_TAIL;
}

/* The expected number of hits, as text. */
static const char *about(size_t tries, double chance) {
    return with_commas((size_t)lround((double)tries * chance));
}

/* Wald's sequential test, which takes only as many samples as it needs to tell a chance from one
 * that is half a percentage point away. It misses that one less than once in a thousand times. */
typedef enum { SHARE_IS_RIGHT, SHARE_IS_OPEN, SHARE_IS_WRONG } ShareVerdict;

static ShareVerdict judge_share(size_t hits, size_t tries, double chance) {
    const double HALF_A_POINT = 0.005;
    const double MISSED = 1e-3;
    double evidence = -INFINITY; /* the log of how much better a wrong chance fits */
    for (int side = -1; side <= 1; side += 2) {
        double wrong = chance + side * HALF_A_POINT;
        double from_hits = (double)hits * log(wrong / chance);
        double from_misses = (double)(tries - hits) * log((1 - wrong) / (1 - chance));
        evidence = fmax(evidence, from_hits + from_misses);
    }
    if (evidence > -log(ONE_TAIL)) {
        return SHARE_IS_WRONG;
    }
    return evidence < log(MISSED) ? SHARE_IS_RIGHT : SHARE_IS_OPEN;
}
