#include "submission/survey.h"

#include "base/files.h"
#include "sandbox/job.h"

/* The stubs as the kit compiled them, with the same compiler and flags. */
typedef struct {
    Program program;
    DebugInfo debug;
    Outline outline;
} Stubs;

Place survey_place(const Survey *survey, const Node *node, const Reference *reference) {
    const DebugFunction *function = debug_function(&survey->debug, node->name);
    return function ? debug_place(&survey->debug, function->address + reference->offset)
                    : (Place){0};
}

/* A function of the student's that no graded name accounts for, and that is closest to this one. */
static const char *near_name(const Survey *survey, const Node *stub, const Strings *graded) {
    const char *name = stub->name;
    Strings others = {0};
    for (size_t i = 0; i < survey->debug.function_count; i++) {
        const char *other = survey->debug.functions[i].name;
        if (equal(other, name) || !strings_contain(graded, other)) {
            strings_add(&others, other);
        }
    }
    const Assignment *assignment = survey->build->assignment;
    bool is_given = assignment->functions[function_index(assignment, name)].is_given;
    const char *near = nearest_name(name, &others);
    for (size_t i = 0; near == NULL && i < others.count; i++) {
        const Node *other = program_find(&survey->build->program, others.items[i]);
        near = is_given && other && other->hash == stub->hash ? others.items[i] : NULL;
    }
    return near;
}

/* Follows the function through the student's own helpers, as far as the next graded function. */
static void read_own_code(const Survey *survey, const Node *start, const Strings *graded,
                          Facts *facts) {
    const Build *build = survey->build;
    Reach reach = program_reach(&build->program, start, graded);
    for (size_t i = 0; i < reach.count; i++) {
        const Node *node = reach.nodes[i];
        if (i > 0 && strings_contain(graded, node->name)) {
            continue;
        }
        if (node->kind == NODE_FUNCTION) {
            strings_add(&facts->own_code, node->name);
        }
        for (size_t r = 0; r < node->reference_count; r++) {
            const Node *target = &build->program.nodes[node->references[r].node];
            if (target->kind != NODE_OUTSIDE || strings_contain(graded, target->name)) {
                continue;
            }
            if (is_supplied(build, target->name)) {
                strings_add(&facts->library_calls, target->name);
            } else if (facts->undefined.name == NULL) {
                facts->undefined =
                    (Use){target->name, survey_place(survey, node, &node->references[r]), false};
                facts->breakage = breakage_of(build, target->name);
            }
        }
    }
}

static void read_calls(const Build *build, const Node *node, Facts *facts) {
    Reach reach = program_reach(&build->program, node, &(Strings){0});
    for (size_t i = 1; i < reach.count; i++) {
        int index = function_index(build->assignment, reach.nodes[i]->name);
        facts->calls |= index >= 0 ? FUNCTION_BIT(index) : 0;
    }
    facts->hash = program_hash(&build->program, node, &(Strings){0});
}

static const char *head_of(const Outline *outline, const char *name) {
    const Definition *definition = outline_find(outline, name);
    return definition
               ? printable_lines(outline_words(outline, definition->start, definition->head_end))
               : name;
}

static const char *without_layout(const Outline *outline, const Definition *definition) {
    Strings words = strings_split(outline_words(outline, definition->start, definition->end), " ");
    Text text = {0};
    for (size_t i = 0; i < words.count; i++) {
        text_add(&text, "%s", words.items[i]);
    }
    return text_string(&text);
}

static bool has_stub_text(Place place, const Outline *stubs, const char *name) {
    const Definition *found = place.file ? outline_find(&place.file->outline, name) : NULL;
    const Definition *stub = outline_find(stubs, name);
    return found && stub &&
           equal(without_layout(&place.file->outline, found), without_layout(stubs, stub));
}

static Facts facts_of(const Survey *survey, const Stubs *stubs, const char *name) {
    const Build *build = survey->build;
    Strings graded = function_names(build->assignment, all_functions(build->assignment));
    Facts facts = {.breakage = build->failure ? build->failure : breakage_of(build, name),
                   .expected_head = head_of(&stubs->outline, name)};
    if (facts.breakage) {
        facts.obstacle = VERDICT_COMPILE_ERROR;
        facts.place = facts.breakage->place;
        facts.is_stub =
            has_stub_text(facts.place, &stubs->outline, name); /* it has no code to compare */
        return facts;
    }
    const DebugFunction *expected = debug_function(&stubs->debug, name);
    const Node *stub = program_find(&stubs->program, name);
    if (expected == NULL || stub == NULL) {
        fault("the stubs of %s do not define %s", build->assignment->name, name);
    }
    const char *moved = format("%s" AS_WRITTEN, name);
    bool is_moved = program_find(&build->program, moved) != NULL;
    const Node *node = program_find(&build->program, is_moved ? moved : name);
    const DebugFunction *function = debug_function(&survey->debug, is_moved ? moved : name);
    bool was_static = build->were_static & FUNCTION_BIT(function_index(build->assignment, name));
    if (node == NULL || function == NULL || was_static) {
        facts.obstacle = VERDICT_MISSING;
        facts.near_name = near_name(survey, stub, &graded);
        facts.place =
            facts.near_name ? debug_function(&survey->debug, facts.near_name)->place : facts.place;
        return facts;
    }

    facts.place = function->place;
    facts.found_head = facts.place.file ? head_of(&facts.place.file->outline, name) : name;
    facts.has_stub_text = has_stub_text(facts.place, &stubs->outline, name);
    facts.signature = signature_compare(expected, function);
    facts.is_stub = program_hash(&build->program, node, &graded) ==
                    program_hash(&stubs->program, stub, &graded);
    read_own_code(survey, node, &graded, &facts);
    read_calls(build, node, &facts);
    facts.near_name = is_moved ? moved : NULL;
    facts.obstacle = is_moved || facts.signature.match > SIGNATURE_HARMLESS ? VERDICT_SIGNATURE
                     : facts.undefined.name                                 ? VERDICT_COMPILE_ERROR
                                                                            : VERDICT_PASS;
    return facts;
}

static FunctionSet in_stand_in(const Assignment *assignment, const char *name) {
    Strings inside =
        functions_in_library(kit_path(format("stand-ins/%s/%s.so", assignment->name, name)));
    FunctionSet set = 0;
    for (size_t i = 0; i < assignment->function_count; i++) {
        set |= strings_contain(&inside, assignment->functions[i].name) ? FUNCTION_BIT(i) : 0;
    }
    return set;
}

Survey *survey_build(const Build *build) {
    const Assignment *assignment = build->assignment;
    Survey *survey = allocate(sizeof *survey);
    survey->build = build;
    if (!build->failure && build->unit_count > 0) {
        survey->debug = debug_open(
            job_path(format("%s/%s", build->folder, pass_library(PASS_NATIVE))), &build->files);
    }
    static const Submission NO_FILES;
    Text text = stub_text(assignment, "c");
    Stubs stubs = {.debug =
                       debug_open(kit_path(format("stubs/%s.so", assignment->name)), &NO_FILES),
                   .outline = outline_of(text.bytes, text.size)};
    program_add(&stubs.program, kit_path(format("stubs/%s.o", assignment->name)));

    for (size_t i = 0; i < assignment->function_count; i++) {
        survey->facts[i] = facts_of(survey, &stubs, assignment->functions[i].name);
        survey->facts[i].in_stand_in = in_stand_in(assignment, assignment->functions[i].name);
    }
    debug_close(&stubs.debug);
    if (assignment->has_restrictions && survey->debug.dwarf) {
        find_breaches(survey);
    }
    return survey;
}
