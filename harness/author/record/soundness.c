/* The checks on an assignment's cases as a whole. Each ends the program with what to do. */
#include "author/record/internal.h"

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
        const Prototype *prototype = &lab_prototypes(lab).items[i];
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

const char *place_of_word(Strings paths, const char *function, const char *word,
                          const char *otherwise) {
    FOR_EACH (const char *path, paths) {
        const Outline *outline = outline_of_file(path);
        for (size_t i = 0; i < outline->token_count; i++) {
            if (!outline_token_is(outline, i, word)) {
                continue;
            }
            const Definition *around = outline_around(outline, outline->tokens[i].at);
            if (function == NULL || (around != NULL && equal(around->name, function))) {
                return format("%s:%d", path, outline->tokens[i].line);
            }
        }
    }
    return otherwise;
}

static const char *place_in_reference(const Lab *lab, const char *function, const char *word) {
    return place_of_word(solution_sources(lab->reference), function, word, lab->reference);
}

/* Follows the call through the compiled reference to the C library's sources of chance. */
static void require_no_chance(const Lab *lab, const Program *program, const CallSpec *call) {
    Reach reach = program_reach(program, program_find(program, call->name), &(Strings){0});
    FOR_EACH (const Node *user, reach) {
        FOR_EACH (const Reference *reference, user->references) {
            const Node *target = &program->nodes.items[reference->node];
            if (target->kind != NODE_OUTSIDE || !is_among(target->name, UNPREDICTABLE)) {
                continue;
            }
            Strings files = solution_sources(lab->reference);
            strings_add(&files, case_file(lab, "drivers.c"));
            const char *of_user = place_of_word(files, NULL, user->name, lab->reference);
            give_up("%s: %s reaches %s, so its answers may differ from one right solution to the "
                    "next. Judge it with PROPERTY(%s, ...) in %s/checks.c.",
                    place_of_word(files, user->name, target->name, of_user), call->name,
                    target->name, call->name, lab->cases);
        }
    }
}

/* For each call, whether it has a case. */
static const bool *calls_in_use(const AssignmentCases *cases) {
    const AssignmentSpec *spec = cases->assignment;
    bool *is_used = allocate(spec->call_count * sizeof *is_used);
    for (size_t f = 0; f < spec->function_count; f++) {
        FOR_EACH (const Case *one, cases->functions[f]) {
            is_used[one->call] = true;
        }
    }
    return is_used;
}

static Program reference_with_drivers(const Lab *lab, const AssignmentSpec *spec) {
    Program program = program_of(work_file(lab, "reference.o"));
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

            give_up("%s: %s has no solution markers, so students would get it solved. Put markers "
                    "in its body. If it is given, write `given = %s` under [assignment] in "
                    "%s/assignment.ini.",
                    place_in_reference(lab, name, name), name, name, lab->cases);
        }
    }
}

/* Whether a driver of that function gets at the variable by another way than through it. */
static bool is_read_back(const AssignmentCases *cases, const Program *program, size_t function,
                         const char *variable) {
    const AssignmentSpec *spec = cases->assignment;
    const bool *is_used = calls_in_use(cases);
    Strings stops = strings_of(spec->functions[function].name);
    for (size_t i = spec->function_count; i < spec->call_count; i++) {
        if (is_used[i] && spec->calls[i].function == function &&
            leads_to(program, spec->calls[i].name, program_find(program, variable), stops)) {
            return true;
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

            give_up("%s: %s changes %s, and no case sees that. In %s/drivers.c, write a DRIVER(%s) "
                    "that calls it and answers with %s, and give that driver cases in calls.c.",
                    place_in_reference(lab, name, variable), name, variable, lab->cases, name,
                    variable);
        }
    }
}
