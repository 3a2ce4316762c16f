/* Finds functions that have no case, and follows each tested call through the compiled reference to
 * the C library's sources of chance. */
#include "author/record/soundness.h"

#include "author/describe/describe.h"
#include "author/items.h"
#include "author/record/effects.h"
#include "author/record/recorder.h"
#include "base/base.h"
#include "binary/binary.h"

#include <dlfcn.h>

static const char UNPREDICTABLE[] =
    "rand rand_r random random_r drand48 erand48 lrand48 nrand48 mrand48 jrand48 arc4random "
    "arc4random_uniform arc4random_buf getrandom getentropy time clock clock_gettime gettimeofday "
    "timespec_get times getpid";

void require_cases(const Lab *lab, const AssignmentCases *visible, FunctionSet skipped) {
    const AssignmentSpec *spec = visible->assignment;
    for (size_t i = 0; i < spec->function_count; i++) {
        if (visible->functions[i].count > 0 || set_has(skipped, i)) {
            continue;
        }
        const CallSpec *call = &spec->calls[i];
        Prototypes header = lab_prototypes(lab);
        const Prototype *prototype = prototype_named(&header, call->name);
        const char *advice = format("%s:%d: %s has no case in %s/calls.c. Add CASE(%s(...)) there, "
                                    "or a case of a driver for it. To leave it ungraded, write "
                                    "`%s = skip` in rubric.ini.",
                                    prototype->file, prototype->line, call->name, lab->cases,
                                    call->name, call->name);
        if (call->problem != NULL) {
            give_up("%s\n%s", advice, call->problem);
        }
        give_up("%s", advice);
    }
}

const char *place_of_word(const Strings *files, const char *function, const char *word) {
    for (size_t i = 0; i < files->count; i++) {
        Outline outline = *outline_of_file(files->items[i]);
        for (size_t t = 0; t < outline.token_count; t++) {
            if (!outline_token_is(&outline, t, word)) {
                continue;
            }
            const Definition *around = outline_around(&outline, outline.tokens[t].at);
            if (function == NULL || (around != NULL && equal(around->name, function))) {
                return format("%s:%d", files->items[i], outline.tokens[t].line);
            }
        }
    }
    return NULL;
}

static _Noreturn void refuse_chance(const Lab *lab, const CallSpec *call, const char *user,
                                    const char *source) {
    Strings files = solution_sources(lab->reference);
    strings_add(&files, format("%s/drivers.c", lab->cases));
    const char *place = place_of_word(&files, user, source);
    if (place == NULL) {
        place = place_of_word(&files, NULL, user);
    }
    give_up("%s: %s reaches %s, so its answers may differ from one right solution to the next. "
            "Judge it with PROPERTY(%s, ...) in %s/checks.c.",
            place != NULL ? place : lab->reference, call->name, source, call->name, lab->cases);
}

static void require_no_chance(const Lab *lab, const Program *program, const CallSpec *call) {
    Strings sources = strings_split(UNPREDICTABLE, " ");
    Reach reach = program_reach(program, program_find(program, call->name), &(Strings){0});
    FOR_EACH (const Node *node, reach) {
        for (size_t r = 0; r < node->references.count; r++) {
            const Node *target = &program->nodes.items[node->references.items[r].node];
            if (target->kind == NODE_OUTSIDE && strings_contain(&sources, target->name)) {
                refuse_chance(lab, call, node->name, target->name);
            }
        }
    }
}

/* For each call, whether it has a case. */
static const bool *calls_in_use(const AssignmentCases *cases) {
    const AssignmentSpec *spec = cases->assignment;
    bool *is_used = allocate(spec->call_count * sizeof *is_used);
    for (size_t f = 0; f < spec->function_count; f++) {
        for (size_t i = 0; i < cases->functions[f].count; i++) {
            is_used[cases->functions[f].items[i].call] = true;
        }
    }
    return is_used;
}

static Program reference_with_drivers(const Lab *lab, const AssignmentSpec *spec) {
    Program program = {0};
    program_add(&program, work_file(lab, "reference.o"));
    if (spec_has_drivers(spec)) {
        program_add(&program, work_file(lab, "drivers.o"));
    }
    return program;
}

void require_fixed_answers(const Lab *lab, const AssignmentCases *cases) {
    const AssignmentSpec *spec = cases->assignment;
    const bool *is_used = calls_in_use(cases);
    Program program = reference_with_drivers(lab, spec);
    for (size_t i = 0; i < spec->call_count; i++) {
        if (is_used[i] && spec->calls[i].property == NULL) {
            require_no_chance(lab, &program, &spec->calls[i]);
        }
    }
}

void require_listed_as_given(const Lab *lab, const AssignmentSpec *spec) {
    for (size_t i = 0; i < spec->function_count; i++) {
        const char *name = spec->functions[i].name;
        if (spec->functions[i].is_given && (spec->given == NULL || !is_among(name, spec->given))) {
            Strings files = solution_sources(lab->reference);
            const char *place = place_of_word(&files, name, name);
            give_up("%s: %s has no solution markers, so students would get it solved. Put markers "
                    "in its body. If it is given, write `given = %s` under [assignment] in "
                    "%s/assignment.ini.",
                    place != NULL ? place : lab->reference, name, name, lab->cases);
        }
    }
}

static bool is_in_a_header(const Lab *lab, const char *name) {
    Strings files = files_under(lab->stubs);
    for (size_t i = 0; i < files.count; i++) {
        if (ends_with(files.items[i], ".h") &&
            outline_mentions(outline_of_file(format("%s/%s", lab->stubs, files.items[i])), name)) {
            return true;
        }
    }
    return false;
}

Strings watch_header_variables(const Lab *lab, void *library) {
    Program program = {0};
    program_add(&program, work_file(lab, "reference.o"));
    Strings names = {0};
    FOR_EACH (const Node *node, program.nodes) {
        if (node->kind != NODE_DATA || !node->is_global || !is_in_a_header(lab, node->name)) {
            continue;
        }
        if (names.count == MOST_WATCHED_VARIABLES) {
            give_up("%s: its headers declare more than the limit of %d variables.", lab->reference,
                    MOST_WATCHED_VARIABLES);
        }
        effects_watch_variable(dlsym(library, node->name), node->size);
        strings_add(&names, node->name);
    }
    return names;
}

/* Whether a driver of that function gets at the variable by another way than through it. */
static bool is_read_back(const AssignmentCases *cases, const Program *program, size_t function,
                         const char *variable) {
    const AssignmentSpec *spec = cases->assignment;
    const bool *is_used = calls_in_use(cases);
    Strings stops = strings_of(spec->functions[function].name);
    for (size_t i = spec->function_count; i < spec->call_count; i++) {
        if (!is_used[i] || spec->calls[i].function != function) {
            continue;
        }
        Reach reach = program_reach(program, program_find(program, spec->calls[i].name), &stops);
        for (size_t n = 0; n < reach.count; n++) {
            if (reach.items[n] == program_find(program, variable)) {
                return true;
            }
        }
    }
    return false;
}

void require_variables_read_back(const Lab *lab, const AssignmentCases *visible,
                                 Strings variables) {
    const AssignmentSpec *spec = visible->assignment;
    Program program = reference_with_drivers(lab, spec);
    for (size_t function = 0; function < spec->function_count; function++) {
        for (size_t i = 0; i < variables.count; i++) {
            const char *variable = variables.items[i];
            if (!set_has(variables_changed_by(function), i) ||
                is_read_back(visible, &program, function, variable)) {
                continue;
            }
            const char *name = spec->functions[function].name;
            Strings files = solution_sources(lab->reference);
            const char *place = place_of_word(&files, name, variable);
            give_up("%s: %s changes %s, and no case sees that. In %s/drivers.c, write a DRIVER(%s) "
                    "that calls it and answers with %s, and give that driver cases in calls.c.",
                    place != NULL ? place : lab->reference, name, variable, lab->cases, name,
                    variable);
        }
    }
}
