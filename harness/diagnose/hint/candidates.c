/* Applies every edit to every node of some functions, and keeps the candidates that are worth a
 * try. Counts bound the result, so it is the same on every run. */
#include "diagnose/hint/internal.h"

#include <stdlib.h>

/* A version costs the tokens that the compiler reads for it. These are the most for one edit in one
 * function, for one function, and for all of them. */
enum { EDIT_BUDGET = 2000, FUNCTION_BUDGET = 16000, TOTAL_BUDGET = 80000 };

enum { MOST_OFFERED = 2000 }; /* by one edit in one function */

static const Edit *const EDIT_LISTS[] = {
    WATCHING_EDITS, OPERATOR_RULES, VALUE_RULES,    FLOW_RULES,  VARIABLE_RULES,  MEMORY_RULES,
    FORMAT_RULES,   OUTPUT_EDITS,   OPERATOR_EDITS, VALUE_EDITS, STATEMENT_EDITS, NULL};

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

static bool hides(const Version *outer, const Version *inner) {
    return outer->slot == SLOT_IN_PLACE && outer->site != inner->site &&
           node_contains(outer->site, inner->site);
}

bool can_join(const Candidate *a, const Candidate *b) {
    FOR_EACH (const Version *one, a->versions) {
        FOR_EACH (const Version *other, b->versions) {
            if (one->setting.number == other->setting.number || hides(one, other) ||
                hides(other, one)) {
                return false;
            }
        }
    }
    return true;
}

char *edited_text(const Candidate *candidate, const Syntax *node) {
    Text text = {0};
    size_t at = node->first;
    FOR_EACH (const Splice *change, candidate->splices) {
        bool is_beside_it = change->slot != SLOT_IN_PLACE &&
                            (change->site == node || !node_contains(node, change->site));
        if (change->first >= at && change->end <= node->end && !is_beside_it) {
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

static int by_position(const void *a, const void *b) {
    const Splice *one = a;
    const Splice *other = b;
    if (one->first != other->first) {
        return one->first < other->first ? -1 : 1;
    }
    return (one->end > other->end) - (one->end < other->end);
}

/* Finds the site of each splice. Returns false if one has none, or if nothing would change. */
static bool place_splices(Candidate *candidate) {
    const Code *code = candidate->piece->code;
    bool changes = false;
    if (candidate->splices.count > 1) {
        qsort(candidate->splices.items, candidate->splices.count, sizeof(Splice), by_position);
    }
    for (size_t i = 0; i < candidate->splices.count; i++) {
        Splice *change = &candidate->splices.items[i];
        change->site = site_for(code, change);
        if (change->site == NULL || (i > 0 && change->first < change[-1].end)) {
            return false;
        }
        changes |= !equal(change->text, code_text(code, change->first, change->end));
    }
    return changes;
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

/* A slip that one statement has several times is one more candidate, since a site has one switch.
 */
static Candidates with_repeats(Candidates placed) {
    Map by_key = {0};
    Candidates repeats = {0};
    FOR_EACH (Candidate *one, placed) {
        if (one->key == NULL) {
            continue;
        }
        const Syntax *statement = statement_of(one->splices.items[0].site);
        const char *key = format("%zu %s", statement->first, one->key);
        Candidate *all = map_get_or_make(&by_key, key, sizeof *all);
        if (all->edit == NULL) {
            *all = *one;
            all->splices.items = NULL;
            all->splices.count = 0;
            all->needs_company = true;
        } else if (overlaps(all, one)) {
            continue;
        } else if (all->needs_company) {
            all->needs_company = false;
            LIST_ADD(repeats, all);
        }
        FOR_EACH (const Splice *change, one->splices) {
            LIST_ADD(all->splices, *change);
        }
        while (all->piece->parent != NULL && !node_contains(all->piece, one->piece)) {
            all->piece = all->piece->parent;
        }
    }
    FOR_EACH (Candidate *all, repeats) {
        if (place_splices(all)) {
            LIST_ADD(placed, all);
        }
    }
    return placed;
}

static Candidates offered_by(const Edit *edit, const Suspect *suspect, Nodes nodes) {
    Proposer proposer = {suspect->function, suspect, .edit = edit};
    for (size_t i = 0; i < nodes.count && proposer.offered.count < MOST_OFFERED; i++) {
        edit->propose(&proposer, nodes.items[i]);
    }
    Candidates placed = {0};
    FOR_EACH (Candidate *candidate, proposer.offered) {
        if (applies_to(candidate, suspect->symptoms) && place_splices(candidate)) {
            LIST_ADD(placed, candidate);
        }
    }
    return with_repeats(placed);
}

/* The functions whose behaviour a change at the site alters. */
static void add_users(Candidate *candidate, const Syntax *site) {
    const Syntax *holder = enclosing(site, SYNTAX_FUNCTION);
    FOR_EACH (const Syntax *item, site->code->top_level) {
        bool reads_table = holder == NULL && item->kind == SYNTAX_FUNCTION &&
                           mentions(item, enclosing(site, SYNTAX_DECLARATOR)->name);
        if (item == holder || reads_table) {
            strings_add_once(&candidate->users, item->name->text);
        }
    }
}

typedef struct {
    Candidates candidates;
    Map sites;    /* numbers the switches */
    Map versions; /* by site and text */
    Map changes;  /* that some candidate makes, by its switches */
    Map slips;
    size_t edit_budget, function_budget, total_budget;
} Collection;

static bool pay(Collection *collection, size_t tokens) {
    if (tokens > collection->edit_budget || tokens > collection->function_budget ||
        tokens > collection->total_budget) {
        return false;
    }
    collection->edit_budget -= tokens;
    collection->function_budget -= tokens;
    collection->total_budget -= tokens;
    return true;
}

/* All that the candidate puts into the same slot. */
static const char *added_text(const Candidate *candidate, const Splice *change) {
    Strings texts = {0};
    FOR_EACH (const Splice *other, candidate->splices) {
        if (other->site == change->site && other->slot == change->slot) {
            strings_add_once(&texts, other->text);
        }
    }
    return strings_joined(&texts, " ");
}

/* NULL if it is new, and the budget cannot pay for it. */
static const Version *version_for(Collection *collection, const Candidate *candidate,
                                  const Splice *change) {
    const Syntax *site = change->site;
    uint32_t index = map_add(&collection->sites, format("%p %d", (void *)site, change->slot));
    Version made = {site, change->slot, NULL, {SWITCH_FOR_RETURNS + 1 + index, 0}};
    long constant;
    if (change->is_constant && change->first == site->first && change->end == site->end &&
        constant_value(change->text, &constant)) {
        made.setting.value = CONSTANT_IS_ON + (uint32_t)constant;
    } else if (change->slot == SLOT_IN_PLACE) {
        made.text = edited_text(candidate, site);
    } else {
        made.text = added_text(candidate, change);
    }
    const char *key = format("%u %ld %s", index, (long)made.setting.value, made.text ?: "");
    Version *version = map_get(&collection->versions, key);
    size_t tokens = change->slot == SLOT_IN_PLACE ? site->end - site->first : 1;
    if (version == NULL && made.setting.number < MOST_SWITCHES &&
        (made.text == NULL || pay(collection, tokens))) {
        version = map_get_or_make(&collection->versions, key, sizeof *version);
        *version = made;
        if (made.text != NULL) {
            version->setting.value = (int64_t)collection->versions.count;
        }
    }
    return version;
}

static const char *slip_of(const Candidate *candidate) {
    if (candidate->weight == WEIGHT_DERIVED) {
        return "derived";
    }
    if (candidate->key == NULL) {
        return format("%zu", candidate->rank);
    }
    return format("%s %s", candidate->edit->kind, candidate->key);
}

/* A change that an earlier candidate makes is kept only for the company of its key. */
static void collect(Collection *collection, Candidate *candidate) {
    Text change = {0};
    if (candidate->needs_company && is_compile_time(candidate->piece)) {
        return; /* alone, it would not compile */
    }
    FOR_EACH (const Splice *splice, candidate->splices) {
        const Version *version = version_for(collection, candidate, splice);
        if (version == NULL) {
            return;
        }
        size_t count = candidate->versions.count;
        if (count == 0 || candidate->versions.items[count - 1] != version) {
            LIST_ADD(candidate->versions, version);
            text_add(&change, "%p", (void *)version);
            add_users(candidate, splice->site);
        }
    }
    candidate->needs_company |= map_has(&collection->changes, change.bytes);
    if (!candidate->needs_company) {
        map_add(&collection->changes, change.bytes);
    }
    if (!candidate->needs_company || candidate->key != NULL) {
        candidate->rank = collection->candidates.count;
        candidate->slip = map_add(&collection->slips, slip_of(candidate));
        LIST_ADD(collection->candidates, candidate);
    }
}

/* The weak candidates come last, so they are the first to go from a long function. */
static void collect_for(Collection *collection, const Suspect *suspect) {
    Nodes nodes = nodes_to_edit(suspect->function);
    LIST(Candidates) offers = {0};
    for (size_t rank = 0; edit_at(rank) != NULL; rank++) {
        const Edit *edit = edit_at(rank);
        if (edit->only_for == 0 || (edit->only_for & suspect->symptoms) != 0) {
            LIST_ADD(offers, offered_by(edit, suspect, nodes));
        }
    }
    collection->function_budget = FUNCTION_BUDGET;
    for (int takes_weak = 0; takes_weak <= 1; takes_weak++) {
        FOR_EACH (const Candidates *offered, offers) {
            collection->edit_budget = EDIT_BUDGET;
            FOR_EACH (Candidate *candidate, *offered) {
                if ((candidate->weight == WEIGHT_WEAK) == takes_weak) {
                    collect(collection, candidate);
                }
            }
        }
    }
}

Candidates candidates_for(Suspects suspects) {
    Collection collection = {.total_budget = TOTAL_BUDGET};
    FOR_EACH (const Suspect *suspect, suspects) {
        collect_for(&collection, suspect);
    }
    return collection.candidates;
}
