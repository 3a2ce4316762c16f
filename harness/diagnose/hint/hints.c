/* The candidates of all failing functions are compiled together, once for each round. A function's
 * repairs are then tried on the other functions that use the same helper: one that breaks a passing
 * function is dropped, and one that repairs more functions is preferred. */
#include "diagnose/hint/hints.h"

#include "diagnose/hint/confirm.h"
#include "diagnose/hint/last_return.h"

#include <stdlib.h>
#include <string.h>

/* With few cases, some edit among hundreds may pass by chance. These are the fewest cases for an
 * edit that knows no rule of C, in each round. A memory error that goes away is evidence enough. */
static const size_t FEWEST_CASES[ROUND_COUNT] = {3, 5};
static const size_t FEWEST_YES_OR_NO_CASES[ROUND_COUNT] = {6, 10};

typedef struct {
    const Analysis *analysis;
    const JudgeInput *input;
    Libraries libraries;
    Target *targets;    /* for each function */
    FunctionSet open;   /* the functions that still need a hint */
    Findings *findings; /* for each function */
} Search;

static size_t function_count(const Search *search) {
    return search->input->assignment->function_count;
}

static bool changes_function(const Search *search, const Candidate *candidate, size_t function) {
    for (size_t i = 0; i < candidate->users.count; i++) {
        if (strings_contain(&search->analysis->functions[function].own_code,
                            candidate->users.items[i])) {
            return true;
        }
    }
    return false;
}

/* The open functions and their helpers, each once. */
static Suspects find_suspects(Search *search) {
    Suspects suspects = {0};
    for (size_t f = 0; f < function_count(search); f++) {
        const Strings *names = &search->analysis->functions[f].own_code;
        for (size_t i = 0; set_has(search->open, f) && i < names->count; i++) {
            const Syntax *function = parsed_function(&search->libraries.parsed, names->items[i]);
            size_t at = 0;
            while (at < suspects.count && suspects.items[at].function != function) {
                at++;
            }
            if (function == NULL) {
                continue;
            }
            if (at == suspects.count) {
                LIST_ADD(suspects, (Suspect){function, 0});
            }
            suspects.items[at].symptoms |= search->targets[f].symptom;
        }
    }
    return suspects;
}

static bool is_worth_trying(const Search *search, const Candidate *candidate, size_t function) {
    Symptom symptom = search->targets[function].symptom;
    const TypeSpec *result = search->input->assignment->calls[function].result.type;
    const size_t *fewest =
        result != NULL && result->kind == TYPE_TRUTH ? FEWEST_YES_OR_NO_CASES : FEWEST_CASES;
    bool has_evidence = symptom != SYMPTOM_WRONG || candidate->edit->rule != NULL ||
                        case_count(search->input, function) >= fewest[candidate->round];
    return has_evidence && applies_to(candidate, symptom) &&
           changes_function(search, candidate, function);
}

static int by_preference(const void *a, const void *b) {
    const Candidate *first = *(Candidate *const *)a;
    const Candidate *second = *(Candidate *const *)b;
    if (first->rank != second->rank) {
        return first->rank < second->rank ? -1 : 1;
    }
    if (first->splices.count != second->splices.count) {
        return first->splices.count < second->splices.count ? -1 : 1;
    }
    return (first->variant > second->variant) - (first->variant < second->variant);
}

/* Those of the candidates that are worth trying on one of the functions, in the same order. */
static Candidates worth_trying(const Search *search, Candidates all, FunctionSet functions) {
    Candidates chosen = {0};
    for (size_t i = 0; i < all.count; i++) {
        for (size_t f = 0; f < function_count(search); f++) {
            if (set_has(functions, f) && is_worth_trying(search, all.items[i], f)) {
                LIST_ADD(chosen, all.items[i]);
                break;
            }
        }
    }
    return chosen;
}

/* The open functions that the candidate repairs, given that it repairs `function`. None if it
 * breaks a function that passes. */
static FunctionSet repaired_by(Search *search, Candidate *candidate, size_t function) {
    FunctionSet repaired = FUNCTION_BIT(function);
    for (size_t f = 0; f < function_count(search); f++) {
        Target *other = &search->targets[f];
        bool passes = other->outcome->verdict == VERDICT_PASS;
        if (f == function || !(passes || set_has(search->open, f)) ||
            !changes_function(search, candidate, f)) {
            continue;
        }
        bool is_right = is_repaired_by(other, &search->libraries, candidate);
        if (passes && !is_right) {
            return 0;
        }
        if (!passes && is_right) {
            repaired |= FUNCTION_BIT(f);
        }
    }
    return repaired;
}

/* Gives the hint to the functions that the best of the repairs make pass. */
static void conclude(Search *search, size_t function, Repairs found) {
    Candidates best = {0};
    FunctionSet repaired = 0;
    for (size_t i = 0; i < found.repairs.count; i++) {
        FunctionSet its = repaired_by(search, found.repairs.items[i], function);
        if (set_size(its) > set_size(repaired)) {
            repaired = its;
            best = (Candidates){0};
        }
        if (its != 0 && its == repaired) {
            LIST_ADD(best, found.repairs.items[i]);
        }
    }
    for (size_t f = 0; f < function_count(search); f++) {
        if (set_has(repaired, f)) {
            search->findings[f].repairs = best;
            search->findings[f].unproven = found.unproven;
            search->findings[f].shared_with = repaired & ~FUNCTION_BIT(f);
        }
    }
    search->open &= ~repaired;
}

static const Syntax *find_endless_loop(const Search *search, const Target *target) {
    if (target->outcome->ending != ENDING_HUNG || target->outcome->shown == NO_CASE) {
        return NULL;
    }
    return library_loop(&search->libraries.parsed, &search->libraries.native, target->endless_note);
}

/* Even if the function has a second mistake, one candidate for each variable can tell which of
 * them Memcheck means. */
static const Candidate *find_first_value(Search *search, Target *target, Candidates candidates) {
    Candidates first_values = {0};
    const Syntax *last_piece = NULL;
    for (size_t i = 0; target->symptom == SYMPTOM_UNINITIALISED && i < candidates.count; i++) {
        Candidate *candidate = candidates.items[i];
        if (equal(candidate->edit->kind, "uninitialised-variable") &&
            candidate->piece != last_piece) {
            LIST_ADD(first_values, candidate);
            last_piece = candidate->piece;
        }
    }
    return first_to_silence_memcheck(target, &search->libraries, first_values);
}

static void search_round(Search *search, Round round, Candidates all) {
    Libraries *libraries = &search->libraries;
    libraries->sanitized = (Library){0};
    libraries->native =
        library_build(&libraries->parsed, worth_trying(search, all, search->open), CHECKER_NATIVE);
    for (size_t f = 0; f < function_count(search) && libraries->native.folder != NULL; f++) {
        if (!set_has(search->open, f)) {
            continue;
        }
        Target *target = &search->targets[f];
        Candidates own = worth_trying(search, libraries->native.candidates, FUNCTION_BIT(f));
        if (own.count > 0) {
            qsort(own.items, own.count, sizeof(Candidate *), by_preference);
        }
        target_begin(target, libraries);
        Repairs found = find_repairs(target, libraries, own);
        if (round == ROUND_FIRST) {
            search->findings[f].endless_loop = find_endless_loop(search, target);
        }
        if (round == ROUND_FIRST && found.repairs.count == 0) {
            search->findings[f].first_value = find_first_value(search, target, own);
            search->findings[f].last_return = find_last_return(target, libraries);
        }
        conclude(search, f, found);
    }
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* A full stack whose last calls repeat. Where it ran out varies, so the frames' order is not used.
 */
static void find_cycle(const Search *search, size_t function) {
    const Outcome *outcome = search->targets[function].outcome;
    const DebugInfo *debug = &search->analysis->debug;
    const uint32_t *frames = outcome->error.at.offsets;
    if (outcome->error.kind != ERROR_STACK_FULL || outcome->checker != CHECKER_NATIVE) {
        return;
    }
    Strings cycle = {0};
    Place place = {0};
    for (size_t i = TRACE_DEPTH; i-- > 1;) {
        const CFunction *caller = debug_function_at(debug, frames[i]);
        Place call = debug_place(debug, frames[i]);
        if (caller == NULL || call.file == NULL) {
            break;
        }
        if (strings_contain(&cycle, caller->name)) {
            if (place.file != NULL && equal(cycle.items[0], caller->name)) {
                qsort(cycle.items, cycle.count, sizeof *cycle.items, by_text);
                search->findings[function].cycle = cycle;
                search->findings[function].cycle_call = place;
            }
            return;
        }
        strings_add(&cycle, caller->name);
        bool is_own =
            strings_contain(&search->analysis->functions[function].own_code, caller->name);
        if (is_own && (place.file == NULL || call.line < place.line)) {
            place = call;
        }
    }
}

/* The stub's own return, left above the student's code. One above nothing but another return, which
 * is the stub's left below, does no harm. */
static const Syntax *find_early_return(Search *search, size_t function) {
    const char *name = search->input->assignment->functions[function].name;
    const Syntax *definition = parsed_function(&search->libraries.parsed, name);
    const Syntax *body = definition != NULL ? part_of(definition, PART_BODY) : NULL;
    for (size_t i = 0; body != NULL && i < body->children.count; i++) {
        const Syntax *statement = body->children.items[i];
        if (statement->kind == SYNTAX_RETURN) {
            bool is_sure = is_early_return(statement) && !has_directive(body) &&
                           (i == 0 || !is_kind(next_statement(statement), SYNTAX_RETURN));
            return is_sure ? statement : NULL;
        }
    }
    return NULL;
}

Findings *find_hints(const Analysis *analysis, const JudgeInput *input, const Outcome *outcomes,
                     FunctionSet wanted) {
    size_t count = input->assignment->function_count;
    Search search = {analysis, input, .libraries.parsed.build = analysis->build,
                     .targets = allocate(count * sizeof(Target)),
                     .findings = allocate(count * sizeof(Findings))};
    /* A function that was not selected may well pass, so no repair may leave it failing. */
    Outcome unselected = outcome_without_running(VERDICT_PASS);
    for (size_t f = 0; f < count; f++) {
        const Outcome *outcome = set_has(input->selected, f) ? &outcomes[f] : &unselected;
        search.targets[f] = target_for(input, f, outcome);
        /* With a failing function in its calls, an edit could only make up for that one's mistake.
         * And every run would be slow for a function that is, or that fails only a closer look. */
        if (set_has(wanted, f) && verdict_is_failed_run(outcomes[f].verdict) &&
            outcomes[f].unreplaced == 0 && outcomes[f].ending != ENDING_TOO_SLOW &&
            !outcomes[f].fails_closer_look) {
            search.open |= FUNCTION_BIT(f);
        }
    }

    Suspects suspects = find_suspects(&search);
    Candidates rounds[ROUND_COUNT];
    if (suspects.count > 0) {
        candidates_for(suspects, rounds);
    }
    for (Round round = 0; round < ROUND_COUNT && suspects.count > 0 && search.open != 0; round++) {
        search_round(&search, round, rounds[round]);
    }

    for (size_t f = 0; f < count; f++) {
        if (set_has(wanted, f)) {
            find_cycle(&search, f);
            search.findings[f].early_return = find_early_return(&search, f);
        }
    }
    return search.findings;
}
