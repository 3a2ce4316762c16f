/* Finds the fewest edits that get a sample of the cases right.
 *
 * One step undoes one slip: a candidate, or those that share a key. If no step is enough, those
 * that bring the answers closest and spoil none are kept, and the search goes on from each. If none
 * does that, or leads anywhere, pairs of steps are tried in their place. */
#include "diagnose/hint/internal.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    MOST_KEPT = 3,           /* of the chains of one length */
    FAILURES_TO_IMPROVE = 4, /* a step must help on one of the first that many */
    TRIALS_AT_ONCE = 256,
    MOST_KEYS_GROWN = 6,
    MOST_GROWN_BY = 48,
    MOST_PAIRED = 100, /* steps that come first in a pair */
    MOST_PAIRS = 3000,
};

/* A repair, and how it does on the sample. */
typedef struct {
    Patch repair;
    Distance *distances;
    size_t failing;
    size_t sum;
    size_t doubt;
} Chain;

typedef LIST(Chain) Chains;

typedef struct {
    Experiment *experiment;
    Patches steps;
    size_t failing; /* of the sample, before any step */
} Search;

bool join_patches(Patch base, Patch step, Patch *joined) {
    *joined = (Patch){0};
    FOR_EACH (Candidate *candidate, base) {
        LIST_ADD(*joined, candidate);
    }
    FOR_EACH (Candidate *candidate, step) {
        bool fits = true;
        FOR_EACH (const Candidate *other, *joined) {
            fits = fits && can_join(candidate, other);
        }
        if (fits) {
            LIST_ADD(*joined, candidate);
        }
    }
    return joined->count > base.count;
}

/* Leaves out those that could pass by chance. */
static Patches each_joined(const Search *search, Patch base, Patches steps) {
    Patches repairs = {0};
    FOR_EACH (const Patch *step, steps) {
        Patch joined;
        if (join_patches(base, *step, &joined) &&
            has_evidence(search->experiment, joined, search->failing)) {
            LIST_ADD(repairs, joined);
        }
    }
    return repairs;
}

/* Each candidate alone, and then all that share a key. Of those, the ones that cover a whole
 * statement come last in the list, and go first here. */
static Patches steps_from(Candidates candidates, bool has_wrong_answers) {
    Patches steps = {0};
    Map keys = {0};
    for (size_t i = 0; i < candidates.count; i++) {
        const Candidate *candidate = candidates.items[i];
        if (!candidate->needs_company &&
            (has_wrong_answers || candidate->weight != WEIGHT_DERIVED)) {
            LIST_ADD(steps, (Patch){&candidates.items[i], 1});
        }
    }
    for (size_t i = candidates.count; i-- > 0;) {
        Candidate *candidate = candidates.items[i];
        if (candidate->key != NULL && candidate->weight != WEIGHT_DERIVED) {
            Patch *group = map_get_or_make(&keys, format("%zu", candidate->slip), sizeof *group);
            LIST_ADD(*group, candidate);
        }
    }
    for (size_t i = keys.count; i-- > 0;) {
        Patch group;
        join_patches((Patch){0}, *(Patch *)keys.values.items[i], &group);
        if (group.count > 1) {
            LIST_ADD(steps, group);
        }
    }
    return steps;
}

/* How many of the cases that are left to try in one go. */
static size_t stride_for(size_t repairs, size_t cases_left) {
    return MIN(MAX(TRIALS_AT_ONCE / repairs, 1), cases_left);
}

Patches right_on(Experiment *experiment, Patches repairs, CaseList cases) {
    while (repairs.count > 0 && cases.count > 0) {
        CaseList some = {cases.items, stride_for(repairs.count, cases.count)};
        const Distance *distances = experiment_try(experiment, repairs, some);
        Patches right = {0};
        for (size_t r = 0; r < repairs.count; r++) {
            bool is_right = true;
            for (size_t c = 0; c < some.count; c++) {
                is_right &= distances[r * some.count + c] == 0;
            }
            if (is_right) {
                LIST_ADD(right, repairs.items[r]);
            }
        }
        repairs = right;
        cases = (CaseList){cases.items + some.count, cases.count - some.count};
    }
    return repairs;
}

bool is_right_on(Experiment *experiment, Patch repair, CaseList cases) {
    return right_on(experiment, (Patches){&repair, 1}, cases).count > 0;
}

static Chains measured(Experiment *experiment, Patches repairs) {
    size_t size = experiment->sample.count;
    Distance *distances = experiment_try(experiment, repairs, experiment->sample);
    Chains chains = {0};
    for (size_t r = 0; r < repairs.count; r++) {
        Chain chain = {repairs.items[r], .distances = distances + r * size,
                       .doubt = (size_t)doubt_of(repairs.items[r])};
        for (size_t c = 0; c < size; c++) {
            chain.failing += chain.distances[c] > 0;
            chain.sum += chain.distances[c];
        }
        LIST_ADD(chains, chain);
    }
    return chains;
}

static Chain measured_alone(Experiment *experiment, Patch repair) {
    return measured(experiment, (Patches){&repair, 1}).items[0];
}

/* The cases of the sample that the chain gets wrong, or right. */
static CaseList cases_of(const Experiment *experiment, const Chain *chain, bool are_wrong) {
    CaseList cases = {0};
    for (size_t c = 0; c < experiment->sample.count; c++) {
        if ((chain->distances[c] > 0) == are_wrong) {
            LIST_ADD(cases, experiment->sample.items[c]);
        }
    }
    return cases;
}

static Patches completing(Experiment *experiment, const Chain *base, Patches repairs) {
    repairs = right_on(experiment, repairs, cases_of(experiment, base, true));
    return right_on(experiment, repairs, cases_of(experiment, base, false));
}

static bool improves_on(const Experiment *experiment, const Chain *chain, const Chain *base) {
    bool is_ever_farther = false;
    for (size_t c = 0; c < experiment->sample.count; c++) {
        if (base->distances[c] == 0 && chain->distances[c] > 0) {
            return false;
        }
        is_ever_farther |= chain->distances[c] > base->distances[c];
    }
    return chain->failing < base->failing || (chain->sum < base->sum && !is_ever_farther);
}

static const Candidate *last_edit(const Chain *chain) {
    return chain->repair.items[chain->repair.count - 1];
}

static int by_promise(const void *a, const void *b) {
    const Chain *one = a;
    const Chain *other = b;
    const size_t keys[][2] = {
        {2 * one->failing + one->doubt, 2 * other->failing + other->doubt},
        {one->sum, other->sum},
        {one->repair.count, other->repair.count},
        {last_edit(one)->rank, last_edit(other)->rank},
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return 0;
}

static void sort_by_promise(Chains chains) {
    if (chains.count > 1) {
        qsort(chains.items, chains.count, sizeof(Chain), by_promise);
    }
}

/* Those of the repairs that do better than the base, the best first. */
static Chains improving(Experiment *experiment, const Chain *base, Patches repairs) {
    CaseList first = {0};
    add_spread(&first, cases_of(experiment, base, true), FAILURES_TO_IMPROVE);
    const Distance *before =
        experiment_try(experiment, (Patches){(Patch *)&base->repair, 1}, first);
    const Distance *after = experiment_try(experiment, repairs, first);
    Patches helpful = {0};
    for (size_t r = 0; r < repairs.count; r++) {
        bool helps = false;
        for (size_t c = 0; c < first.count; c++) {
            helps |= after[r * first.count + c] < before[c];
        }
        if (helps) {
            LIST_ADD(helpful, repairs.items[r]);
        }
    }
    helpful = right_on(experiment, helpful, cases_of(experiment, base, false));
    Chains all = measured(experiment, helpful);
    Chains better = {0};
    FOR_EACH (const Chain *chain, all) {
        if (improves_on(experiment, chain, base)) {
            LIST_ADD(better, *chain);
        }
    }
    sort_by_promise(better);
    return better;
}

/* The same slip may be on several lines, but not on all where it could be. So the best chain that
 * ends with it takes in each other one that helps, even in place of an edit that it has. */
static Chain grown(Experiment *experiment, Chain chain, Chains better) {
    const Candidate *edit = last_edit(&chain);
    size_t tried = 0;
    FOR_EACH (const Chain *other, better) {
        Patch joined;
        if (chain.failing > 0 && tried < MOST_GROWN_BY && is_same_slip(last_edit(other), edit) &&
            join_patches(other->repair, chain.repair, &joined)) {
            Chain longer = measured_alone(experiment, joined);
            chain = improves_on(experiment, &longer, &chain) ? longer : chain;
            tried++;
        }
    }
    return chain;
}

/* Adds the best chain for each slip. */
static void add_improvements(const Search *search, const Chain *base, Chains *all) {
    Experiment *experiment = search->experiment;
    Chains better = improving(experiment, base, each_joined(search, base->repair, search->steps));
    Map slips = {0};
    size_t grown_count = 0;
    FOR_EACH (const Chain *chain, better) {
        const Candidate *edit = last_edit(chain);
        size_t known = slips.count;
        if (map_add_bytes(&slips, &edit->slip, sizeof edit->slip) < known) {
            continue;
        }
        bool may_grow = grown_count < MOST_KEYS_GROWN || edit->weight == WEIGHT_DERIVED;
        Chain longer = may_grow ? grown(experiment, *chain, better) : *chain;
        grown_count += longer.repair.count > chain->repair.count;
        LIST_ADD(*all, longer);
    }
}

/* The best of them, but only one of those that behave alike. */
static Chains most_promising(const Experiment *experiment, Chains chains) {
    sort_by_promise(chains);
    Chains kept = {0};
    FOR_EACH (const Chain *chain, chains) {
        bool is_new = kept.count < MOST_KEPT;
        FOR_EACH (const Chain *other, kept) {
            size_t size = experiment->sample.count * sizeof(Distance);
            is_new &= memcmp(chain->distances, other->distances, size) != 0;
        }
        if (is_new) {
            LIST_ADD(kept, *chain);
        }
    }
    return kept;
}

static void add_all(Patches *repairs, Patches more) {
    FOR_EACH (const Patch *repair, more) {
        LIST_ADD(*repairs, *repair);
    }
}

/* Two slips can hide each other, so that undoing either alone does no good. */
static Patches pairs_of(const Search *search, Patch base) {
    Patches steps = search->steps;
    while (steps.count > 0 && steps.items[steps.count - 1].items[0]->weight == WEIGHT_WEAK) {
        steps.count--;
    }
    Patches pairs = {0};
    for (size_t i = 0; i < steps.count && i < MOST_PAIRED && pairs.count < MOST_PAIRS; i++) {
        Patch first;
        if (join_patches(base, steps.items[i], &first)) {
            Patches later = {steps.items + i + 1, steps.count - i - 1};
            add_all(&pairs, each_joined(search, first, later));
        }
    }
    return pairs;
}

/* The repairs that are one step longer than one of the chains. */
static Patches completed(const Search *search, Chains chains) {
    Patches found = {0};
    FOR_EACH (const Chain *chain, chains) {
        Patches longer = each_joined(search, chain->repair, search->steps);
        add_all(&found, completing(search->experiment, chain, longer));
    }
    return found;
}

static Patches found_by_pairs(const Search *search, const Chain *start, size_t most_slips) {
    Experiment *experiment = search->experiment;
    CaseList first_failure = {cases_of(experiment, start, true).items, 1};
    Patches pairs = right_on(experiment, pairs_of(search, start->repair), first_failure);
    Patches found = completing(experiment, start, pairs);
    if (found.count > 0 || most_slips == 2) {
        return found;
    }
    pairs.count = MIN(pairs.count, MOST_PAIRED);
    return completed(search, most_promising(experiment, improving(experiment, start, pairs)));
}

Patches find_chains(Experiment *experiment, Candidates candidates, Patch base, size_t most_slips) {
    Chain start = measured_alone(experiment, base);
    Patches steps = sorted_by_doubt(steps_from(candidates, start.failing > 0));
    Search search = {experiment, steps, start.failing};
    Chains kept = {&start, 1};
    for (size_t slips = 1; slips <= most_slips && kept.count > 0; slips++) {
        Patches found = completed(&search, kept);
        if (found.count > 0 || start.failing == 0 || has_property(experiment)) {
            return found;
        }
        Chains better = {0};
        FOR_EACH (const Chain *chain, kept) {
            add_improvements(&search, chain, &better);
        }
        FOR_EACH (const Chain *chain, better) {
            if (chain->failing == 0) {
                LIST_ADD(found, chain->repair);
            }
        }
        if (found.count > 0) {
            return found;
        }
        kept = most_promising(experiment, better);
    }
    return most_slips > 1 ? found_by_pairs(&search, &start, most_slips) : (Patches){0};
}
