/* A violation is charged to each student's function that commits it, itself or through a helper of
 * the student's own. One that no such function reaches is loose: it gets only a note. Whatever the
 * stubs declare or call is allowed in the same function, and the student's main may do anything. */
#include "submission/analyse/restrictions.h"

#include "submission/analyse/library_calls.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_USES = 100 };

typedef LIST(Use) Uses;

typedef struct {
    const Analysis *analysis;
    const Stubs *stubs;
    const Restrictions *restrictions;
    Strings forbidden_calls;
    Strings exempt;         /* the functions that are not followed into */
    const bool *is_surplus; /* for each node: it is data that has no room under the limit */
} Inspection;

static bool is_listed(const Uses *uses, Use use) {
    FOR_EACH (const Use *known, *uses) {
        if (equal(known->name, use.name) && is_same_place(known->place, use.place)) {
            return true;
        }
    }
    return false;
}

static void add_use(Uses *uses, Use use) {
    if (uses->count < MOST_USES && !is_listed(uses, use)) {
        LIST_ADD(*uses, use);
    }
}

static bool stub_declares(const Stubs *stubs, const char *function, const char *variable) {
    const CFunction *stub = debug_function(&stubs->debug, function);
    for (size_t i = 0; stub && i < stub->variables.count; i++) {
        if (equal(stub->variables.items[i].name, variable)) {
            return true;
        }
    }
    return false;
}

static bool stub_calls(const Stubs *stubs, const char *function, const char *name) {
    const CFunction *stub = debug_function(&stubs->debug, function);
    if (stub == NULL || stub->place.file == NULL) {
        return false;
    }
    const Outline *outline = &stub->place.file->outline;
    const Definition *definition = outline_find(outline, function);
    return definition && outline_word_in(outline, definition, name);
}

/* A constant holds no state, so it is allowed where only global variables are forbidden. */
static void inspect_global(const Inspection *inspection, const Variable *global, Uses *uses) {
    const Restrictions *restrictions = inspection->restrictions;
    if (global->place.file == NULL || debug_global(&inspection->stubs->debug, global->name)) {
        return;
    }
    if (restrictions->forbids_variables) {
        add_use(uses, (Use){global->name, global->place, .kind = USE_VARIABLE});
    } else if (restrictions->forbids_globals && !global->is_const) {
        add_use(uses, (Use){global->name, global->place, .kind = USE_GLOBAL});
    }
}

/* The compiler puts a constant's value in its place, so only the text shows who uses one. */
static void inspect_constants(const Inspection *inspection, const CFunction *function, Uses *uses) {
    const DebugInfo *debug = &inspection->analysis->debug;
    const Outline *outline = &function->place.file->outline;
    const Definition *body = outline_find(outline, function->name);
    for (size_t i = 0; body && i < debug->globals.count; i++) {
        const Variable *global = &debug->globals.items[i];
        const Token *use = global->is_const ? outline_word_in(outline, body, global->name) : NULL;
        if (use && use->at >= body->head_end) { /* and is not a parameter of that name */
            inspect_global(inspection, global, uses);
        }
    }
}

static void inspect_variables(const Inspection *inspection, const Node *node, Uses *uses) {
    const DebugInfo *debug = &inspection->analysis->debug;
    const CFunction *function = debug_function(debug, node->name);
    if (function && inspection->restrictions->forbids_variables) {
        FOR_EACH (const Variable *local, function->variables) {
            if (!stub_declares(inspection->stubs, function->name, local->name)) {
                add_use(uses, (Use){local->name, local->place, .kind = USE_VARIABLE});
            }
        }
        if (function->place.file) {
            inspect_constants(inspection, function, uses);
        }
    }
    for (size_t i = 0; i < node->references.count; i++) {
        const Node *target =
            &inspection->analysis->build->program.nodes.items[node->references.items[i].node];
        const Variable *global =
            target->kind == NODE_DATA ? debug_global(debug, target->name) : NULL;
        if (global) {
            inspect_global(inspection, global, uses);
        }
    }
}

static void inspect_calls(const Inspection *inspection, const Node *node, Uses *uses) {
    const Analysis *analysis = inspection->analysis;
    const Build *build = analysis->build;
    for (size_t i = 0; i < node->references.count; i++) {
        const Node *target = &build->program.nodes.items[node->references.items[i].node];
        if (target->kind != NODE_OUTSIDE || compile_error_of(build, target->name) ||
            spec_function_index(build->assignment, target->name) >= 0) {
            continue;
        }
        const char *name = written_name(target->name);
        bool is_forbidden = inspection->restrictions->forbids_all_calls ||
                            strings_contain(&inspection->forbidden_calls, name);
        if (is_forbidden && uses->count < MOST_USES && is_written_call(build, target->name) &&
            !stub_calls(inspection->stubs, node->name, name)) {
            Place place = debug_reference_place(&analysis->debug, node, &node->references.items[i]);
            add_use(uses, (Use){name, place, .kind = USE_CALL});
        }
    }
}

/* A static variable in a function is "table.0" to gcc, and "function.table" to clang. */
static const char *data_name(const Node *data) {
    Strings parts = strings_split(data->name, ".");
    for (size_t i = parts.count; i > 0; i--) {
        if (strspn(parts.items[i - 1], "0123456789") == 0) {
            return parts.items[i - 1];
        }
    }
    return "";
}

/* `function` is the one that is charged, for data that is reached only through other data. */
static void inspect_data(const Inspection *inspection, const Node *node, Place function,
                         Uses *uses) {
    const Analysis *analysis = inspection->analysis;
    for (size_t i = 0; i < node->references.count; i++) {
        if (!inspection->is_surplus[node->references.items[i].node]) {
            continue;
        }
        const Node *data = &analysis->build->program.nodes.items[node->references.items[i].node];
        const Variable *global = debug_global(&analysis->debug, data->name);
        Place place = debug_reference_place(&analysis->debug, node, &node->references.items[i]);
        if (global != NULL) {
            place = global->place;
        } else if (place.file == NULL) {
            place = function;
        }
        add_use(uses,
                (Use){data_name(data), place, .kind = USE_DATA, .bytes = analysis->static_bytes});
        return;
    }
}

static int largest_first(const void *first, const void *second) {
    const Node *a = *(const Node *const *)first;
    const Node *b = *(const Node *const *)second;
    if (a->size != b->size) {
        return a->size > b->size ? -1 : 1;
    }
    return (a > b) - (a < b);
}

/* Marks the largest pieces of data, until the rest would fit under the limit. */
static bool *find_surplus(const Analysis *analysis, const Strings *graded) {
    const Program *program = &analysis->build->program;
    size_t limit = analysis->build->assignment->restrictions.static_bytes;
    bool *is_surplus = allocate(program->nodes.count);
    size_t rest = analysis->static_bytes;
    if (limit == 0 || rest <= limit) {
        return is_surplus;
    }
    Reach reach = program_reach_all(program, graded);
    qsort((void *)reach.items, reach.count, sizeof(const Node *), largest_first);
    for (size_t i = 0; i < reach.count && rest > limit; i++) {
        if (reach.items[i]->kind == NODE_DATA) {
            is_surplus[reach.items[i] - program->nodes.items] = true;
            rest -= reach.items[i]->size;
        }
    }
    return is_surplus;
}

static Uses violations_of(const Inspection *inspection, size_t index) {
    const Build *build = inspection->analysis->build;
    const Node *start = program_find(&build->program, build->assignment->functions[index].name);
    Uses uses = {0};
    if (start == NULL) {
        return uses;
    }
    Reach reach = program_reach(&build->program, start, &inspection->exempt);
    for (size_t i = 0; i < reach.count; i++) {
        const Node *node = reach.items[i];
        if (i == 0 || !strings_contain(&inspection->exempt, node->name)) {
            inspect_variables(inspection, node, &uses);
            inspect_calls(inspection, node, &uses);
            inspect_data(inspection, node, inspection->analysis->functions[index].place, &uses);
        }
    }
    return uses;
}

/* The violations in the given functions, in all helpers, and outside functions. */
static Uses violations_elsewhere(const Inspection *inspection) {
    const Analysis *analysis = inspection->analysis;
    const Build *build = analysis->build;
    Uses uses = {0};
    FOR_EACH (const Node *node, build->program.nodes) {
        if (node->kind != NODE_FUNCTION) {
            continue;
        }
        int index = spec_function_index(build->assignment, node->name);
        if (index >= 0 && build->assignment->functions[index].is_given) {
            inspect_calls(inspection, node, &uses); /* it may have variables of its own */
        } else if (!strings_contain(&inspection->exempt, node->name)) {
            inspect_variables(inspection, node, &uses);
            inspect_calls(inspection, node, &uses);
        }
    }
    for (size_t i = 0; i < analysis->debug.globals.count; i++) {
        inspect_global(inspection, &analysis->debug.globals.items[i], &uses);
    }
    return uses;
}

static Inspection inspection_of(const Analysis *analysis, const Stubs *stubs) {
    const AssignmentSpec *assignment = analysis->build->assignment;
    Inspection inspection = {analysis, stubs, .restrictions = &assignment->restrictions};
    if (assignment->restrictions.forbidden_calls != NULL) {
        inspection.forbidden_calls = strings_split(assignment->restrictions.forbidden_calls, " ");
    }
    inspection.exempt = spec_all_function_names(assignment);
    inspection.is_surplus = find_surplus(analysis, &inspection.exempt);
    strings_add(&inspection.exempt, "main");
    for (size_t i = 0; i < assignment->function_count; i++) {
        if (analysis->functions[i].near_name) { /* a renamed function has cost its points already */
            strings_add(&inspection.exempt, analysis->functions[i].near_name);
        }
    }
    return inspection;
}

void find_violations(Analysis *analysis, const Stubs *stubs) {
    const AssignmentSpec *assignment = analysis->build->assignment;
    if (!spec_has_restrictions(assignment)) {
        return;
    }
    Inspection inspection = inspection_of(analysis, stubs);
    Uses charged = {0};
    for (size_t i = 0; i < assignment->function_count; i++) {
        if (assignment->functions[i].is_given) {
            continue;
        }
        Uses uses = violations_of(&inspection, i);
        analysis->functions[i].violations = uses.items;
        analysis->functions[i].violation_count = uses.count;
        for (size_t u = 0; u < uses.count; u++) {
            add_use(&charged, uses.items[u]);
        }
    }
    Uses elsewhere = violations_elsewhere(&inspection);
    for (size_t i = 0; i < elsewhere.count; i++) {
        if (!is_listed(&charged, elsewhere.items[i])) {
            LIST_ADD(analysis->loose_violations, elsewhere.items[i]);
        }
    }
}
