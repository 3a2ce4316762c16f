/* Weighs repairs. With few cases, some edit among hundreds passes by chance. And of several that
 * pass, one is at the mistake while the others only make up for it. So a repair needs evidence in
 * proportion to its doubt, and the least doubtful counts only if no rival is elsewhere. */
#include "diagnose/hint/internal.h"

#include <stdlib.h>
#include <sys/param.h>

/* The doubt of one slip. A case is worth 2 as evidence. */
enum {
    DOUBT_OF_A_RULE = 2, /* or of what was derived */
    DOUBT_IF_LIKELY = 4,
    DOUBT_OF_NEW_OUTPUT = 5, /* a change to what is there says more */
    DOUBT_IF_USUAL = 6,
    DOUBT_IF_WEAK = 8,
};

bool is_guess(const Candidate *edit) {
    return edit->edit->rule == NULL && edit->weight != WEIGHT_DERIVED;
}

bool has_guess(Patch repair) {
    FOR_EACH (const Candidate *edit, repair) {
        if (is_guess(edit)) {
            return true;
        }
    }
    return false;
}

static int doubt_of_edit(const Candidate *edit) {
    if (edit->weight == WEIGHT_WEAK) {
        return DOUBT_IF_WEAK;
    }
    if (is_guess(edit)) {
        return edit->weight == WEIGHT_LIKELY ? DOUBT_IF_LIKELY : DOUBT_IF_USUAL;
    }
    bool adds_output = edit->weight == WEIGHT_DERIVED && !is_expression(edit->piece) &&
                       edit->splices.items[0].text[0] != ';';
    return adds_output ? DOUBT_OF_NEW_OUTPUT : DOUBT_OF_A_RULE;
}

static bool is_first_of_its_slip(Patch repair, size_t index) {
    for (size_t i = 0; i < index; i++) {
        if (is_same_slip(repair.items[i], repair.items[index])) {
            return false;
        }
    }
    return true;
}

size_t slip_count(Patch repair) {
    size_t count = 0;
    for (size_t i = 0; i < repair.count; i++) {
        count += is_first_of_its_slip(repair, i);
    }
    return count;
}

int doubt_of(Patch repair) {
    int doubt = 0;
    for (size_t i = 0; i < repair.count; i++) {
        doubt += is_first_of_its_slip(repair, i) ? doubt_of_edit(repair.items[i]) : 0;
    }
    return doubt;
}

/* Each failing case that it repairs counts, and so does each doubling of many cases. An answer of
 * yes or no counts half. A memory error that goes away is evidence enough. */
bool has_evidence(const Experiment *experiment, Patch repair, size_t failing) {
    enum { FOR_NOTHING = 2, FEW_CASES = 32 };
    const TypeSpec *result = experiment_call(experiment)->result.type;
    size_t cases = experiment_case_count(experiment);
    cases /= result != NULL && result->kind == TYPE_TRUTH ? 2 : 1;
    size_t evidence = MIN(failing + FOR_NOTHING, cases);
    for (; cases > FEW_CASES; cases /= 2) {
        evidence++;
    }
    size_t doubt = 0;
    for (size_t i = 0; i < repair.count; i++) {
        bool counts = is_guess(repair.items[i]) && is_first_of_its_slip(repair, i);
        doubt += counts ? (size_t)doubt_of_edit(repair.items[i]) : 0;
    }
    return failing == 0 || doubt <= 2 * evidence;
}

static int by_doubt(const void *a, const void *b) {
    const Patch *one = a;
    const Patch *other = b;
    int order = doubt_of(*one) - doubt_of(*other);
    order = order != 0 ? order : (int)one->count - (int)other->count;
    for (size_t i = 0; order == 0 && i < one->count; i++) {
        order = (int)one->items[i]->rank - (int)other->items[i]->rank;
    }
    return order;
}

Patches sorted_by_doubt(Patches repairs) {
    if (repairs.count > 1) {
        qsort(repairs.items, repairs.count, sizeof(Patch), by_doubt);
    }
    return repairs;
}

/* The first `if` of a chain of else ifs stands for all of it, and for a body of one statement. */
static const Syntax *home_of(const Candidate *edit) {
    const Syntax *home = statement_of(edit->piece);
    if (is_kind(home->parent, SYNTAX_BLOCK) && home->parent->children.count == 1) {
        home = home->parent;
    }
    while (is_kind(home->parent, SYNTAX_IF) &&
           (home->part == PART_ELSE || home->kind != SYNTAX_IF)) {
        home = home->parent;
    }
    return home;
}

static bool touches(const Candidate *edit, const Syntax *statement) {
    FOR_EACH (const Splice *splice, edit->splices) {
        if (splice->site == statement) {
            return true;
        }
    }
    return false;
}

/* Whether the rival's edit tells the student nothing that the repair does not. */
static bool is_same_mistake(Patch repair, const Candidate *rival) {
    FOR_EACH (const Candidate *edit, repair) {
        bool has_same_subject = edit->edit == rival->edit && edit->subject != NULL &&
                                rival->subject != NULL && edit->edit->rule != NULL &&
                                equal(edit->subject, rival->subject);
        bool is_same_change = is_same_slip(edit, rival) && edit->weight != WEIGHT_DERIVED &&
                              enclosing_loop(edit->piece) == enclosing_loop(rival->piece) &&
                              !is_loop(statement_of(edit->piece));
        if (is_same_place(edit->place, rival->place) || home_of(edit) == home_of(rival) ||
            has_same_subject || is_same_change || touches(rival, statement_of(edit->piece))) {
            return true;
        }
    }
    return false;
}

Findings choose_repair(Patches repairs, Candidates unproven) {
    Findings chosen = {.alternatives = unproven};
    FOR_EACH (const Patch *repair, repairs) {
        if (chosen.repair.count == 0 || doubt_of(*repair) < doubt_of(chosen.repair)) {
            chosen.repair = *repair;
        }
    }
    FOR_EACH (const Patch *rival, repairs) {
        for (size_t i = 0; i < rival->count && doubt_of(*rival) == doubt_of(chosen.repair); i++) {
            if (!is_same_mistake(chosen.repair, rival->items[i])) {
                return (Findings){0};
            }
            LIST_ADD(chosen.alternatives, rival->items[i]);
        }
    }
    return chosen;
}
