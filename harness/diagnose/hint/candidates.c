#include "diagnose/hint/candidates.h"

#include "base/base.h"
#include "diagnose/hint/sites.h"

#include <stdlib.h>
#include <string.h>

/* A candidate costs the tokens that the compiler reads again for it. These are the most for one
 * edit in one function, for one function, and for all of them, in each round. */
enum { EDIT_BUDGET = 4000, FUNCTION_BUDGET = 20000, ROUND_BUDGET = 60000 };

static const Edit *const EDIT_LISTS[] = {OPERATOR_RULES, VALUE_RULES,     FLOW_RULES,
                                         VARIABLE_RULES, MEMORY_RULES,    OPERATOR_EDITS,
                                         VALUE_EDITS,    STATEMENT_EDITS, NULL};

const Edit *edit_at(size_t rank) {
    for (size_t i = 0; EDIT_LISTS[i] != NULL; i++) {
        for (const Edit *edit = EDIT_LISTS[i]; edit->kind != NULL; edit++) {
            if (rank == 0) {
                return edit;
            }
            rank--;
        }
    }
    return NULL;
}

char *edited_text(const Candidate *candidate, const Syntax *node) {
    Text text = {0};
    size_t at = node->first;
    FOR_EACH (const Splice *change, candidate->splices) {
        if (change->first >= node->first && change->end <= node->end) {
            text_add(&text, "%s %s ", code_text(node->code, at, change->first), change->text);
            at = change->end;
        }
    }
    text_add(&text, "%s", code_text(node->code, at, node->end));
    return text_string(&text);
}

/* The nodes of the function's body, and of the global tables that it reads. */
static Nodes nodes_to_edit(const Syntax *function) {
    Nodes nodes = nodes_in(part_of(function, PART_BODY));
    const Code *code = function->code;
    FOR_EACH (const Name *name, code->names) {
        if (name->is_table && name->scope == NULL && uses_of(function, name).count > 0) {
            Nodes entries = nodes_in(part_of(name->declarator, PART_VALUE));
            for (size_t e = 0; e < entries.count; e++) {
                LIST_ADD(nodes, entries.items[e]);
            }
        }
    }
    return nodes;
}

static bool overlaps(const Candidate *a, const Candidate *b) {
    for (size_t i = 0; i < a->splices.count; i++) {
        for (size_t j = 0; j < b->splices.count; j++) {
            if (a->splices.items[i].first < b->splices.items[j].end &&
                b->splices.items[j].first < a->splices.items[i].end) {
                return true;
            }
        }
    }
    return false;
}

/* The candidates that share the key of offered[first], as one. It uses up their keys. */
static Candidate *combine(const Proposer *proposer, size_t first) {
    Candidate *all = allocate(sizeof *all);
    *all = *proposer->offered.items[first];
    all->splices.items = NULL;
    all->splices.count = 0;
    all->needs_company = false;
    if (all->edit->rule == NULL) {
        all->round = ROUND_SECOND;
    }
    for (size_t i = first; i < proposer->offered.count; i++) {
        Candidate *one = proposer->offered.items[i];
        if (one->key == NULL || !equal(one->key, all->key)) {
            continue;
        }
        one->key = NULL;
        if (!overlaps(all, one)) {
            for (size_t s = 0; s < one->splices.count; s++) {
                LIST_ADD(all->splices, one->splices.items[s]);
            }
            LIST_ADD(all->repeated_lines, one->place.line);
        }
    }
    return all;
}

/* All that one edit offers for one function: first each change alone, and then the repeated ones.
 */
static Candidates offered_by(const Edit *edit, const Syntax *function, Nodes nodes) {
    enum { MOST_OFFERED = 5000 };
    Proposer proposer = {.function = function, .edit = edit};
    for (size_t i = 0; i < nodes.count && proposer.offered.count < MOST_OFFERED; i++) {
        edit->propose(&proposer, nodes.items[i]);
    }
    Candidates offered = {proposer.offered.items, proposer.offered.count};
    for (size_t i = 0; i < proposer.offered.count; i++) {
        if (proposer.offered.items[i]->key != NULL) {
            Candidate *all = combine(&proposer, i);
            if (all->repeated_lines.count > 1) {
                LIST_ADD(offered, all);
                proposer.offered.items = offered.items;
            }
        }
    }
    return offered;
}

static int by_position(const void *a, const void *b) {
    const Splice *first = a;
    const Splice *second = b;
    return (first->first > second->first) - (first->first < second->first);
}

/* The same for two candidates that make the same change. NULL for one that changes nothing. */
static const char *change_of(const Candidate *candidate) {
    const Code *code = candidate->piece->code;
    Text key = {0};
    text_add(&key, "%s", code->file->name);
    bool changes = false;
    FOR_EACH (const Splice *change, candidate->splices) {
        const char *text = change->text;
        long value;
        changes |= !equal(text, code_text(code, change->first, change->end));
        if (change->is_constant && constant_value(text, &value)) {
            text = format("%ld", value);
        }
        text_add(&key, "\n%zu %zu %s", change->first, change->end, text);
    }
    return changes ? key.bytes : NULL;
}

/* Finds the site of each splice. Returns the candidate's cost, or 0 if a splice has no site. */
static size_t place_splices(Candidate *candidate) {
    size_t cost = 0;
    for (size_t i = 0; i < candidate->splices.count; i++) {
        Splice *change = &candidate->splices.items[i];
        change->site = site_for(candidate->piece->code, change);
        if (change->site == NULL || (i > 0 && change->first < change[-1].end)) {
            return 0;
        }
        if (i == 0 || change->site != change[-1].site) {
            cost += change->site->end - change->site->first;
        }
    }
    return cost;
}

static void add_user(Candidate *candidate, const Syntax *function) {
    if (!strings_contain(&candidate->users, function->name->text)) {
        strings_add(&candidate->users, function->name->text);
    }
}

static void find_users(Candidate *candidate) {
    const Code *code = candidate->piece->code;
    for (size_t i = 0; i < candidate->splices.count; i++) {
        const Syntax *site = candidate->splices.items[i].site;
        if (enclosing(site, SYNTAX_FUNCTION) != NULL) {
            add_user(candidate, enclosing(site, SYNTAX_FUNCTION));
            continue;
        }
        const Name *table = enclosing(site, SYNTAX_DECLARATOR)->name;
        for (size_t f = 0; f < code->top_level.count; f++) {
            if (code->top_level.items[f]->kind == SYNTAX_FUNCTION &&
                uses_of(code->top_level.items[f], table).count > 0) {
                add_user(candidate, code->top_level.items[f]);
            }
        }
    }
}

/* What is left to spend in one round. */
typedef struct {
    size_t for_edit, for_function, in_all;
} Budget;

static bool spend(Budget *budget, size_t cost) {
    if (cost > budget->for_edit || cost > budget->for_function || cost > budget->in_all) {
        return false;
    }
    budget->for_edit -= cost;
    budget->for_function -= cost;
    budget->in_all -= cost;
    return true;
}

typedef struct {
    Candidates *rounds;
    Budget budgets[ROUND_COUNT];
    Map changes; /* of the candidates that were taken */
} Collection;

static void consider(Collection *collection, Candidate *candidate) {
    if (candidate->splices.count == 0 || candidate->needs_company) {
        return;
    }
    qsort(candidate->splices.items, candidate->splices.count, sizeof(Splice), by_position);
    const char *change = change_of(candidate);
    if (change == NULL || map_has(&collection->changes, change)) {
        return;
    }
    size_t cost = place_splices(candidate);
    if (cost > 0 && spend(&collection->budgets[candidate->round], cost)) {
        map_add(&collection->changes, change);
        find_users(candidate);
        Candidates *round = &collection->rounds[candidate->round];
        candidate->variant = (uint32_t)round->count; /* for now, to keep the sort stable */
        LIST_ADD(*round, candidate);
    }
}

static void collect_for(Collection *collection, const Suspect *suspect) {
    Nodes nodes = nodes_to_edit(suspect->function);
    for (Round round = 0; round < ROUND_COUNT; round++) {
        collection->budgets[round].for_function = FUNCTION_BUDGET;
    }
    for (size_t rank = 0; edit_at(rank) != NULL; rank++) {
        const Edit *edit = edit_at(rank);
        if (edit->only_for != 0 && (edit->only_for & suspect->symptoms) == 0) {
            continue;
        }
        Candidates offered = offered_by(edit, suspect->function, nodes);
        for (Round round = 0; round < ROUND_COUNT; round++) {
            collection->budgets[round].for_edit = EDIT_BUDGET;
            FOR_EACH (Candidate *candidate, offered) {
                candidate->rank = rank;
                if (candidate->round == round && applies_to(candidate, suspect->symptoms)) {
                    consider(collection, candidate);
                }
            }
        }
    }
}

static int compare_sizes(size_t a, size_t b) {
    return (a > b) - (a < b);
}

/* The candidates of one site get consecutive numbers, so that one test passes over them all. */
static int by_site(const void *a, const void *b) {
    const Candidate *first = *(Candidate *const *)a;
    const Candidate *second = *(Candidate *const *)b;
    int order =
        compare_sizes(first->splices.items[0].site->first, second->splices.items[0].site->first);
    if (order == 0) {
        order =
            compare_sizes(first->splices.items[0].site->end, second->splices.items[0].site->end);
    }
    if (order == 0) {
        order = compare_sizes(first->splices.count > 1, second->splices.count > 1);
    }
    if (order == 0) {
        order = compare_sizes(first->variant, second->variant);
    }
    return order;
}

void candidates_for(Suspects suspects, Candidates rounds[ROUND_COUNT]) {
    Collection collection = {.rounds = rounds};
    for (Round round = 0; round < ROUND_COUNT; round++) {
        rounds[round] = (Candidates){0};
        collection.budgets[round].in_all = ROUND_BUDGET;
    }
    for (size_t i = 0; i < suspects.count; i++) {
        collect_for(&collection, &suspects.items[i]);
    }
    for (Candidates *round = rounds; round < rounds + ROUND_COUNT; round++) {
        if (round->count > 0) {
            qsort(round->items, round->count, sizeof(Candidate *), by_site);
        }
        for (size_t i = 0; i < round->count; i++) {
            round->items[i]->variant = (uint32_t)i + 1;
        }
    }
}
