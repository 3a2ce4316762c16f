/* Finds library calls and new variables, for an assignment that forbids them. */
#include "submission/survey.h"

typedef struct {
    Use *items;
    size_t count;
} Uses;

static bool is_listed(const Use *uses, size_t count, Use use) {
    for (size_t i = 0; i < count; i++) {
        if (equal(uses[i].name, use.name) && uses[i].place.file == use.place.file &&
            uses[i].place.line == use.place.line) {
            return true;
        }
    }
    return false;
}

static void add_use(Uses *uses, Use use) {
    if (uses->count < 100 && !is_listed(uses->items, uses->count, use)) {
        APPEND(uses->items, uses->count, use);
    }
}

/* The name that the student wrote, or NULL for a call that the compiler inserted. It copies and
 * clears structs with the mem functions, so those count only if the source names them too. */
static const char *library_name(const Build *build, const char *symbol) {
    if (!is_in_c_library(symbol) || starts_with(symbol, "__stack_chk") ||
        equal(symbol, "__tls_get_addr") ||
        starts_with(symbol, "std")) { /* stdout and its kin are not functions */
        return NULL;
    }
    if (equal(symbol, "memcpy") || equal(symbol, "memset") || equal(symbol, "memmove")) {
        for (size_t i = 0; i < build->unit_count; i++) {
            const Outline *outline = &build->units[i].file->outline;
            if (outline_mentions(outline, symbol) ||
                outline_mentions(outline, format("__builtin_%s", symbol))) {
                return symbol;
            }
        }
        return NULL;
    }
    return starts_with(symbol, "__ctype")   ? "a function of <ctype.h>, such as isdigit"
           : equal(symbol, "__assert_fail") ? "assert"
           : starts_with(symbol, "__isoc")  ? symbol + sizeof "__isoc99"
                                            : symbol;
}

/* What one function or variable does itself. `allowed` is NULL if any variable is. */
static void add_breaches(const Survey *survey, const Node *node, const Strings *allowed,
                         Uses *uses) {
    const DebugFunction *function = debug_function(&survey->debug, node->name);
    for (size_t i = 0; allowed && function && i < function->variable_count; i++) {
        if (!strings_contain(allowed, function->variables[i].name)) {
            add_use(uses, (Use){function->variables[i].name, function->variables[i].place, true});
        }
    }
    /* The compiler puts a const's value in its place, so only the text shows who uses one. */
    const Outline *outline =
        function && function->place.file ? &function->place.file->outline : NULL;
    const Definition *body = allowed && outline ? outline_find(outline, function->name) : NULL;
    for (size_t i = 0; body && i < survey->debug.global_count; i++) {
        const Variable *global = &survey->debug.globals[i];
        const Token *use = global->is_const ? outline_word_in(outline, body, global->name) : NULL;
        if (use && use->at >= body->head_end) { /* and not a parameter of that name */
            add_use(uses, (Use){global->name, global->place, true});
        }
    }
    for (size_t i = 0; i < node->reference_count; i++) {
        const Node *target = &survey->build->program.nodes[node->references[i].node];
        const Variable *global =
            target->kind == NODE_DATA ? debug_global(&survey->debug, target->name) : NULL;
        const char *call =
            target->kind == NODE_OUTSIDE ? library_name(survey->build, target->name) : NULL;
        if (global && allowed) {
            add_use(uses, (Use){global->name, global->place, true});
        } else if (call) {
            add_use(uses, (Use){call, survey_place(survey, node, &node->references[i]), false});
        }
    }
}

static Uses breaches_of(const Survey *survey, const Function *function, const Strings *exempt) {
    const Program *program = &survey->build->program;
    const Node *start = program_find(program, function->name);
    Reach reach = start ? program_reach(program, start, exempt) : (Reach){0};
    Strings own = strings_split(function->own_variables ? function->own_variables : "", " ");
    Uses uses = {0};
    for (size_t i = 0; i < reach.count; i++) {
        if (i == 0 || !strings_contain(exempt, reach.nodes[i]->name)) {
            add_breaches(survey, reach.nodes[i], i == 0 ? &own : &(Strings){0}, &uses);
        }
    }
    return uses;
}

void find_breaches(Survey *survey) {
    const Assignment *assignment = survey->build->assignment;
    const Program *program = &survey->build->program;
    Strings exempt = function_names(assignment, all_functions(assignment));
    strings_add(&exempt, "main");
    for (size_t i = 0; i < assignment->function_count; i++) {
        if (survey->facts[i].near_name) { /* a renamed function has cost its points already */
            strings_add(&exempt, survey->facts[i].near_name);
        }
    }

    Uses charged = {0}, elsewhere = {0};
    for (size_t i = 0; i < assignment->function_count; i++) {
        if (!assignment->functions[i].is_given) {
            Uses uses = breaches_of(survey, &assignment->functions[i], &exempt);
            survey->facts[i].breaches = uses.items;
            survey->facts[i].breach_count = uses.count;
            for (size_t u = 0; u < uses.count; u++) {
                add_use(&charged, uses.items[u]);
            }
        }
    }
    for (const Node *node = program->nodes; node < program->nodes + program->count; node++) {
        int index = function_index(assignment, node->name);
        bool is_given = index >= 0 && assignment->functions[index].is_given;
        if (node->kind == NODE_FUNCTION && (is_given || !strings_contain(&exempt, node->name))) {
            add_breaches(survey, node, is_given ? NULL : &(Strings){0}, &elsewhere);
        }
    }
    for (size_t i = 0; i < survey->debug.global_count; i++) {
        add_use(&elsewhere,
                (Use){survey->debug.globals[i].name, survey->debug.globals[i].place, true});
    }
    for (size_t i = 0; i < elsewhere.count; i++) {
        if (!is_listed(charged.items, charged.count, elsewhere.items[i])) {
            APPEND(survey->loose_breaches, survey->loose_count, elsewhere.items[i]);
        }
    }
}
