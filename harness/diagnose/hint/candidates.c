/* Applies every edit to every node of some functions, and keeps the candidates that are worth a
 * try. Counts bound the result, so it is the same on every run. */
#include "diagnose/hint/internal.h"

#include <stdlib.h>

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
    FOR_EACH (const Name *name, function->code->names) {
        if (name->is_table && name->scope == NULL && mentions(function, name)) {
            Nodes entries = nodes_in(part_of(name->declarator, PART_VALUE));
            FOR_EACH (const Syntax *entry, entries) {
                LIST_ADD(nodes, entry);
            }
        }
    }
    return nodes;
}

static bool overlaps(const Candidate *a, const Candidate *b) {
    FOR_EACH (const Splice *one, a->splices) {
        FOR_EACH (const Splice *other, b->splices) {
            if (one->first < other->end && other->first < one->end) {
                return true;
            }
        }
    }
    return false;
}

/* The candidates that share the key of `first`, as one. It uses up their keys. */
static Candidate *combine(Candidates offered, const Candidate *first) {
    Candidate *all = allocate(sizeof *all);
    *all = *first;
    all->splices.items = NULL;
    all->splices.count = 0;
    all->needs_company = false;
    if (all->edit->rule == NULL) {
        all->round = ROUND_SECOND;
    }
    FOR_EACH (Candidate *one, offered) {
        if (one->key == NULL || !equal(one->key, all->key)) {
            continue;
        }
        one->key = NULL;
        if (!overlaps(all, one)) {
            FOR_EACH (const Splice *change, one->splices) {
                LIST_ADD(all->splices, *change);
            }
            LIST_ADD(all->repeated_lines, one->place.line);
        }
    }
    return all;
}

/* All that one edit offers for one function: each change alone, and then the repeated ones. */
static Candidates offered_by(const Edit *edit, const Syntax *function, Nodes nodes) {
    enum { MOST_OFFERED = 5000 };
    Proposer proposer = {.function = function, .edit = edit};
    for (size_t i = 0; i < nodes.count && proposer.offered.count < MOST_OFFERED; i++) {
        edit->propose(&proposer, nodes.items[i]);
    }
    FOR_EACH (const Candidate *first, proposer.offered) {
        Candidate *all = first->key != NULL ? combine(proposer.offered, first) : NULL;
        if (all != NULL && all->repeated_lines.count > 1) {
            all->key = NULL;
            LIST_ADD(proposer.offered, all);
        }
    }
    return proposer.offered;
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

/* The functions whose behaviour a change at the site alters. */
static void add_users(Candidate *candidate, const Syntax *site) {
    const Syntax *holder = enclosing(site, SYNTAX_FUNCTION);
    FOR_EACH (const Syntax *item, site->code->top_level) {
        bool reads_table = holder == NULL && item->kind == SYNTAX_FUNCTION &&
                           mentions(item, enclosing(site, SYNTAX_DECLARATOR)->name);
        if ((item == holder || reads_table) &&
            !strings_contain(&candidate->users, item->name->text)) {
            strings_add(&candidate->users, item->name->text);
        }
    }
}

static int compare_sizes(size_t a, size_t b) {
    return (a > b) - (a < b);
}

static int by_position(const void *a, const void *b) {
    return compare_sizes(((const Splice *)a)->first, ((const Splice *)b)->first);
}

static int by_variant(const void *a, const void *b) {
    return compare_sizes((*(Candidate *const *)a)->variant, (*(Candidate *const *)b)->variant);
}

static int by_preference(const void *a, const void *b) {
    const Candidate *first = *(Candidate *const *)a;
    const Candidate *second = *(Candidate *const *)b;
    if (first->rank != second->rank) {
        return compare_sizes(first->rank, second->rank);
    }
    int order = compare_sizes(first->splices.count, second->splices.count);
    return order != 0 ? order : by_variant(a, b);
}

/* The candidates of one site get consecutive numbers, so that one test passes over them all. */
static int by_site(const void *a, const void *b) {
    const Candidate *first = *(Candidate *const *)a;
    const Candidate *second = *(Candidate *const *)b;
    const Syntax *first_site = first->splices.items[0].site;
    const Syntax *second_site = second->splices.items[0].site;
    if (first_site->first != second_site->first) {
        return compare_sizes(first_site->first, second_site->first);
    }
    if (first_site->end != second_site->end) {
        return compare_sizes(first_site->end, second_site->end);
    }
    int order = compare_sizes(first->splices.count > 1, second->splices.count > 1);
    return order != 0 ? order : by_variant(a, b);
}

static Candidates sorted(Candidates candidates, int (*order)(const void *, const void *)) {
    Candidates copy = {0};
    FOR_EACH (Candidate *candidate, candidates) {
        LIST_ADD(copy, candidate);
    }
    if (copy.count > 0) {
        qsort(copy.items, copy.count, sizeof(Candidate *), order);
    }
    return copy;
}

Candidates sorted_by_variant(Candidates candidates) {
    return sorted(candidates, by_variant);
}

Candidates sorted_by_preference(Candidates candidates) {
    return sorted(candidates, by_preference);
}

/* What is left to spend in one round. */
typedef struct {
    size_t for_edit, for_function, in_all;
} TokenBudget;

/* Whether the candidate makes a change that is not yet `taken`, and that the budget can pay for. */
static bool take(Candidate *candidate, TokenBudget *budget, Map *taken) {
    if (candidate->splices.count == 0 || candidate->needs_company) {
        return false;
    }
    qsort(candidate->splices.items, candidate->splices.count, sizeof(Splice), by_position);
    const char *change = change_of(candidate);
    size_t cost = change == NULL || map_has(taken, change) ? 0 : place_splices(candidate);
    if (cost == 0 || cost > budget->for_edit || cost > budget->for_function ||
        cost > budget->in_all) {
        return false;
    }
    budget->for_edit -= cost;
    budget->for_function -= cost;
    budget->in_all -= cost;
    map_add(taken, change);
    FOR_EACH (const Splice *splice, candidate->splices) {
        add_users(candidate, splice->site);
    }
    return true;
}

static void collect_for(const Suspect *suspect, Candidates *rounds, TokenBudget *budgets,
                        Map *taken) {
    Nodes nodes = nodes_to_edit(suspect->function);
    for (HintRound round = 0; round < ROUND_COUNT; round++) {
        budgets[round].for_function = FUNCTION_BUDGET;
    }
    for (size_t rank = 0; edit_at(rank) != NULL; rank++) {
        const Edit *edit = edit_at(rank);
        if (edit->only_for != 0 && (edit->only_for & suspect->symptoms) == 0) {
            continue;
        }
        Candidates offered = offered_by(edit, suspect->function, nodes);
        for (HintRound round = 0; round < ROUND_COUNT; round++) {
            budgets[round].for_edit = EDIT_BUDGET;
            FOR_EACH (Candidate *candidate, offered) {
                if (candidate->round == round && applies_to(candidate, suspect->symptoms) &&
                    take(candidate, &budgets[round], taken)) {
                    candidate->rank = rank;
                    candidate->variant = (uint32_t)rounds[round].count; /* keeps the sort stable */
                    LIST_ADD(rounds[round], candidate);
                }
            }
        }
    }
}

void candidates_for(Suspects suspects, Candidates rounds[ROUND_COUNT]) {
    TokenBudget budgets[ROUND_COUNT];
    Map taken = {0};
    for (HintRound round = 0; round < ROUND_COUNT; round++) {
        rounds[round] = (Candidates){0};
        budgets[round].in_all = ROUND_BUDGET;
    }
    FOR_EACH (const Suspect *suspect, suspects) {
        collect_for(suspect, rounds, budgets, &taken);
    }
    for (HintRound round = 0; round < ROUND_COUNT; round++) {
        rounds[round] = sorted(rounds[round], by_site);
        for (size_t i = 0; i < rounds[round].count; i++) {
            rounds[round].items[i]->variant = (uint32_t)i + 1;
        }
    }
}
