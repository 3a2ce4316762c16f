#include "submission/analyse/analysis.h"

#include "lab/lab.h"
#include "run/run.h"
#include "submission/analyse/absence.h"
#include "submission/analyse/bridges.h"
#include "submission/analyse/library_calls.h"
#include "submission/analyse/restrictions.h"
#include "submission/analyse/whole_solution.h"
#include "submission/compile/link.h"

#include <string.h>

/* The definition of that name in the file of that place, or NULL. */
static const Definition *definition_at(Place place, const char *name) {
    return place.file ? outline_find(&place.file->outline, name) : NULL;
}

static const char *head_at(Place place, const char *name) {
    const Definition *definition = definition_at(place, name);
    if (definition == NULL) {
        return name;
    }
    const Outline *outline = &place.file->outline;
    return printable_lines(outline_words(outline, definition->start, definition->head_end));
}

/* The text of that definition, or NULL. */
static const char *code_at(Place place, const char *name) {
    const Definition *definition = definition_at(place, name);
    if (definition == NULL) {
        return NULL;
    }
    const char *text = place.file->outline.text;
    return copy_of(text + definition->start, definition->end - definition->start);
}

static bool has_same_tokens(const char *first, const char *second) {
    if (first == NULL || second == NULL) {
        return false;
    }
    Outline a = outline_of(first, strlen(first));
    Outline b = outline_of(second, strlen(second));
    return outline_has_same_tokens(&a, &b);
}

/* Notes what one node of a function's own code uses from outside the student's files. */
static void read_outside_uses(const Analysis *analysis, const Node *node, const Strings *graded,
                              FunctionAnalysis *analysed) {
    const Build *build = analysis->build;
    FOR_EACH (const Reference *reference, node->references) {
        const Node *target = &build->program.nodes.items[reference->node];
        if (target->kind != NODE_OUTSIDE || strings_contain(graded, target->name) ||
            strings_contain(&analysed->library_calls, target->name)) {
            continue;
        }
        Place place = debug_reference_place(&analysis->debug, node, reference);
        if (is_supplied(build, target->name)) {
            strings_add(&analysed->library_calls, target->name);
            if (analysed->input_call.name == NULL && may_read_input(target->name)) {
                analysed->input_call = (Use){.name = written_name(target->name), .place = place};
            }
        } else if (analysed->undefined.name == NULL) {
            analysed->undefined = (Use){.name = target->name, .place = place};
            analysed->compile_error = compile_error_of(build, target->name);
        }
    }
}

/* Follows the function through the student's own helpers, as far as the next graded function. */
static void read_own_code(const Analysis *analysis, const Node *start, FunctionAnalysis *analysed) {
    Strings graded = spec_all_function_names(analysis->build->assignment);
    Reach reach = program_reach(&analysis->build->program, start, &graded);
    for (size_t i = 0; i < reach.count; i++) {
        const Node *node = reach.items[i];
        if (i > 0 && strings_contain(&graded, node->name)) {
            continue;
        }
        if (node->kind == NODE_FUNCTION) {
            strings_add(&analysed->own_code, node->name);
        }
        read_outside_uses(analysis, node, &graded, analysed);
    }
}

static FunctionSet graded_calls(const Build *build, const Node *start) {
    Reach reach = program_reach(&build->program, start, &(Strings){0});
    FunctionSet calls = 0;
    for (size_t i = 1; i < reach.count; i++) {
        int index = spec_function_index(build->assignment, reach.items[i]->name);
        if (index >= 0) {
            calls |= FUNCTION_BIT(index);
        }
    }
    return calls;
}

/* Restrictions change the compiler's flags, and with them the code. So an untouched file counts
 * whatever its code is. */
static bool is_still_stub(const Build *build, const Stubs *stubs, const Node *node, Place place,
                          const CFunction *expected) {
    Strings graded = spec_all_function_names(build->assignment);
    const Node *stub = program_find(&stubs->program, expected->name);
    if (program_hash(&build->program, node, &graded) ==
        program_hash(&stubs->program, stub, &graded)) {
        return true;
    }
    return place.file && expected->place.file &&
           outline_has_same_tokens(&place.file->outline, &expected->place.file->outline);
}

/* A struct that the reference keeps to itself, and that no case lays out, is the student's own. */
static bool owns_structs(const AssignmentSpec *assignment, size_t index) {
    return assignment->functions[index].has_no_stand_in && assignment->calls[index].problem != NULL;
}

static void analyse_function(Analysis *analysis, const Stubs *stubs, size_t index) {
    const Build *build = analysis->build;
    FunctionAnalysis *analysed = &analysis->functions[index];
    const char *name = build->assignment->functions[index].name;
    const CFunction *expected = debug_function(&stubs->debug, name);
    if (expected == NULL || program_find(&stubs->program, name) == NULL) {
        fault("the stubs of %s do not define %s", build->assignment->name, name);
    }
    analysed->expected_head = head_at(expected->place, name);
    analysed->stub_code = code_at(expected->place, name);

    analysed->compile_error = build->failure ? build->failure : compile_error_of(build, name);
    if (analysed->compile_error) {
        analysed->not_runnable = VERDICT_COMPILE_ERROR;
        analysed->place = analysed->compile_error->place;
        /* It has no code to compare. */
        analysed->is_stub = has_same_tokens(code_at(analysed->place, name), analysed->stub_code);
        return;
    }

    const char *moved_name = format("%s" AS_WRITTEN, name);
    bool is_moved = program_find(&build->program, moved_name) != NULL;
    const char *compiled_name = is_moved ? moved_name : name;
    const Node *node = program_find(&build->program, compiled_name);
    const CFunction *function = debug_function(&analysis->debug, compiled_name);
    if (node == NULL || function == NULL || set_has(build->were_static, index)) {
        analysed->not_runnable = VERDICT_MISSING;
        look_for_missing(analysis, stubs, index);
        return;
    }

    analysed->place = function->place;
    analysed->found_head = head_at(function->place, name);
    analysed->has_stub_text = has_same_tokens(code_at(function->place, name), analysed->stub_code);
    analysed->signature =
        signature_compare(expected, function, owns_structs(build->assignment, index));
    analysed->is_stub = is_still_stub(build, stubs, node, function->place, expected);
    analysed->calls = graded_calls(build, node);
    analysed->hash = program_hash(&build->program, node, &(Strings){0});
    read_own_code(analysis, node, analysed);
    if (is_moved) {
        analysed->near_name = moved_name;
    }
    if (is_moved || analysed->signature.match > SIGNATURE_HARMLESS) {
        analysed->not_runnable = VERDICT_SIGNATURE;
    } else if (analysed->undefined.name) {
        analysed->not_runnable = VERDICT_COMPILE_ERROR;
    }
}

static DebugInfo open_students_library(const Build *build) {
    const char *library = format("%s/%s", build->folder, checker_library(CHECKER_NATIVE));
    return debug_open(workspace_path(library), &build->files);
}

static void add_bridges(Build *build, Analysis *analysis, const Stubs *stubs) {
    const AssignmentSpec *assignment = build->assignment;
    FunctionSet called = called_by_drivers(assignment);
    Strings bridged = {0};
    Text source = {0};
    for (size_t i = 0; i < assignment->function_count; i++) {
        const FunctionAnalysis *analysed = &analysis->functions[i];
        const char *name = assignment->functions[i].name;
        if (!set_has(called, i) || analysed->not_runnable != VERDICT_PASS) {
            continue;
        }
        const char *bridge = bridge_source(debug_function(&stubs->debug, name),
                                           debug_function(&analysis->debug, name));
        if (bridge != NULL) {
            strings_add(&bridged, name);
            text_add(&source, "%s", bridge);
        }
    }
    if (bridged.count == 0) {
        return;
    }
    debug_close(&analysis->debug);
    if (!link_with_bridges(build, bridged, source.bytes)) {
        fault("cannot link the drivers of %s with %s", assignment->name,
              strings_in_words(&bridged));
    }
    analysis->debug = open_students_library(build);
}

Analysis *analyse_build(Build *build) {
    const AssignmentSpec *assignment = build->assignment;
    Analysis *analysis = allocate(sizeof *analysis);
    analysis->build = build;
    if (!build->failure && build->unit_count > 0) {
        analysis->debug = open_students_library(build);
    }
    Stubs stubs = {.files = stub_files(assignment)};
    stubs.debug = debug_open(lab_file(assignment->name, "stubs.so"), &stubs.files);
    program_add(&stubs.program, lab_file(assignment->name, "stubs.o"));

    for (size_t i = 0; i < assignment->function_count; i++) {
        analyse_function(analysis, &stubs, i);
    }
    if (analysis->debug.exists) {
        analyse_whole_solution(analysis);
        find_violations(analysis, &stubs);
        add_bridges(build, analysis, &stubs);
    }
    debug_close(&stubs.debug);
    return analysis;
}
