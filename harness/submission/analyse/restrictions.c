/* Finds the library calls, variables and data that an assignment forbids.
 *
 * A violation is charged to each student's function that commits it, itself or through a helper of
 * the student's own. One that no such function reaches is loose: it gets only a note. Whatever the
 * stubs declare or call is allowed in the same function, and the student's main may do anything.
 *
 * A line that the course's flags reject is charged in the same way. A loose one is not free, since
 * the file does not compile as the course compiles it. */
#include "submission/internal.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_USES = 100 };

typedef LIST(Use) Uses;

typedef struct {
    const Analysis *analysis;
    const Build *build;
    const DebugInfo *stubs;
    const Restrictions *restrictions;
    Strings exempt;         /* the functions that are not followed into */
    const bool *is_surplus; /* for each node: it is data that has no room under the limit */
} Inspection;

/* ---- What the C library's symbols stand for in a student's source ---- */

const char *written_name(const char *symbol) {
    size_t prefix_size = strlen("__isoc99_"); /* the year of the standard varies */
    if (starts_with(symbol, "__isoc") && strlen(symbol) >= prefix_size) {
        return symbol + prefix_size;
    }
    if (starts_with(symbol, "__ctype")) {
        return "a function of <ctype.h>, such as isdigit";
    }
    if (equal(symbol, "__assert_fail")) {
        return "assert";
    }
    if (equal(symbol, "__errno_location")) {
        return "errno";
    }
    return symbol;
}

/* fgets, getc and the others that take a stream show as a use of stdin. */
bool may_read_input(const char *symbol) {
    return is_among(written_name(symbol), "scanf vscanf wscanf vwscanf getchar getchar_unlocked "
                                          "getwchar gets getpass read readv stdin");
}

bool allocates_or_frees(const char *symbol) {
    const char *name = starts_with(symbol, "__wrap_") ? symbol + strlen("__wrap_") : symbol;
    return strstr(name, "alloc") != NULL ||
           is_among(name, "free strdup strndup asprintf memalign posix_memalign");
}

bool may_allocate_uncounted(const char *symbol) {
    return !is_among(
        written_name(symbol),
        "malloc calloc realloc free rand abs exit assert printf fprintf puts putchar "
        "fwrite stdout stderr strlen strcmp strcpy memcmp memcpy memset _GLOBAL_OFFSET_TABLE_ "
        "stdin scanf getchar fgets fflush");
}

static bool source_mentions(const Build *build, const char *name) {
    const char *builtin = format("__builtin_%s", name);
    FOR_EACH (const SourceFile *file, build->files.files) {
        bool is_compiled = (file->is_header && !file->is_test) || is_unit(build, file);
        if (is_compiled &&
            (outline_mentions(&file->outline, name) || outline_mentions(&file->outline, builtin))) {
            return true;
        }
    }
    return false;
}

/* Whether the symbol is a function of the C library that the student's source calls. The compiler
 * inserts calls of its own too, which do not count. */
static bool is_written_call(const Build *build, const char *symbol) {
    if (!is_in_c_library(symbol) || starts_with(symbol, "__stack_chk") ||
        is_among(symbol, "__tls_get_addr stdin stdout stderr")) {
        return false;
    }
    /* The compiler copies and clears structs with the mem functions. Unless all calls are forbidden
     * it may also put one function for another, such as puts for printf. */
    bool may_be_inserted = is_among(symbol, "memcpy memset memmove") ||
                           !build->assignment->restrictions.forbids_all_calls;
    return !may_be_inserted || source_mentions(build, written_name(symbol));
}

/* ---- Violations ---- */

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

static bool stub_declares(const DebugInfo *stubs, const char *function, const char *variable) {
    const CFunction *stub = debug_function(stubs, function);
    for (size_t i = 0; stub && i < stub->variables.count; i++) {
        if (equal(stub->variables.items[i].name, variable)) {
            return true;
        }
    }
    return false;
}

static bool stub_calls(const DebugInfo *stubs, const char *function, const char *name) {
    const CFunction *stub = debug_function(stubs, function);
    const Definition *definition = stub ? definition_at(stub->place, function) : NULL;
    return definition && outline_word_in(&stub->place.file->outline, definition, name);
}

/* A constant holds no state, so it is allowed where only global variables are forbidden. */
static void inspect_global(const Inspection *inspection, const Variable *global, Uses *uses) {
    const Restrictions *restrictions = inspection->restrictions;
    if (global->place.file == NULL || debug_global(inspection->stubs, global->name)) {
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
    const Definition *body = definition_at(function->place, function->name);
    if (body == NULL) {
        return;
    }
    const Outline *outline = &function->place.file->outline;
    FOR_EACH (const Variable *global, inspection->analysis->debug.globals) {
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
        inspect_constants(inspection, function, uses);
    }
    FOR_EACH (const Reference *reference, node->references) {
        const Node *target = &inspection->build->program.nodes.items[reference->node];
        const Variable *global =
            target->kind == NODE_DATA ? debug_global(debug, target->name) : NULL;
        if (global) {
            inspect_global(inspection, global, uses);
        }
    }
}

static bool forbids_call(const Restrictions *restrictions, const char *name) {
    if (restrictions->allowed_calls != NULL) {
        bool is_variable = is_among(name, "errno environ optarg optind opterr optopt");
        return !is_variable && !is_among(name, restrictions->allowed_calls);
    }
    return restrictions->forbids_all_calls ||
           (restrictions->forbidden_calls != NULL && is_among(name, restrictions->forbidden_calls));
}

static void inspect_calls(const Inspection *inspection, const Node *node, Uses *uses) {
    const Build *build = inspection->build;
    FOR_EACH (const Reference *reference, node->references) {
        const Node *target = &build->program.nodes.items[reference->node];
        if (target->kind != NODE_OUTSIDE || compile_error_of(build, target->name) ||
            is_graded(build, target->name)) {
            continue;
        }
        const char *name = written_name(target->name);
        if (forbids_call(inspection->restrictions, name) && uses->count < MOST_USES &&
            is_written_call(build, target->name) &&
            !stub_calls(inspection->stubs, node->name, name)) {
            Place place = debug_reference_place(&inspection->analysis->debug, node, reference);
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
    FOR_EACH (const Reference *reference, node->references) {
        if (!inspection->is_surplus[reference->node]) {
            continue;
        }
        const Node *data = &analysis->build->program.nodes.items[reference->node];
        const Variable *global = debug_global(&analysis->debug, data->name);
        Place place = debug_reference_place(&analysis->debug, node, reference);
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
static bool *find_surplus(const Analysis *analysis) {
    const Program *program = &analysis->build->program;
    size_t limit = analysis->build->assignment->restrictions.static_bytes;
    bool *is_surplus = allocate(program->nodes.count);
    size_t rest = analysis->static_bytes;
    if (limit == 0 || rest <= limit) {
        return is_surplus;
    }
    Reach reach = program_reach_all(program, &analysis->build->graded);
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
    const Build *build = inspection->build;
    const Node *start = program_find(&build->program, build->graded.items[index]);
    Uses uses = {0};
    if (start == NULL) {
        return uses;
    }
    Reach reach = program_reach(&build->program, start, &inspection->exempt);
    FOR_EACH (const Node *node, reach) {
        if (node == start || !strings_contain(&inspection->exempt, node->name)) {
            inspect_variables(inspection, node, &uses);
            inspect_calls(inspection, node, &uses);
            inspect_data(inspection, node, inspection->analysis->functions[index].place, &uses);
        }
    }
    return uses;
}

/* The violations in the given functions, in all helpers, and outside functions. */
static Uses violations_elsewhere(const Inspection *inspection) {
    const Build *build = inspection->build;
    Uses uses = {0};
    FOR_EACH (const Node *node, build->program.nodes) {
        if (node->kind != NODE_FUNCTION) {
            continue;
        }
        int index = graded_index(build, node->name);
        if (index >= 0 && build->assignment->functions[index].is_given &&
            !build->assignment->calls[index].is_run) {
            inspect_calls(inspection, node, &uses); /* it may have variables of its own */
        } else if (!strings_contain(&inspection->exempt, node->name)) {
            inspect_variables(inspection, node, &uses);
            inspect_calls(inspection, node, &uses);
        }
    }
    FOR_EACH (const Variable *global, inspection->analysis->debug.globals) {
        inspect_global(inspection, global, &uses);
    }
    return uses;
}

void find_violations(Analysis *analysis, const DebugInfo *stubs) {
    const AssignmentSpec *assignment = analysis->build->assignment;
    if (!spec_has_restrictions(assignment)) {
        return;
    }
    Inspection inspection = {analysis, analysis->build, stubs, &assignment->restrictions,
                             .is_surplus = find_surplus(analysis)};
    strings_add_all(&inspection.exempt, analysis->build->graded);
    strings_add(&inspection.exempt, "main");
    for (size_t i = 0; i < analysis->build->graded.count; i++) {
        if (analysis->functions[i].near_name) { /* a renamed function has cost its points already */
            strings_add(&inspection.exempt, analysis->functions[i].near_name);
        }
    }

    Uses charged = {0};
    for (size_t i = 0; i < analysis->build->graded.count; i++) {
        if (assignment->functions[i].is_given) {
            continue;
        }
        Uses uses = violations_of(&inspection, i);
        analysis->functions[i].violations = uses.items;
        analysis->functions[i].violation_count = uses.count;
        FOR_EACH (const Use *use, uses) {
            add_use(&charged, *use);
        }
    }
    Uses elsewhere = violations_elsewhere(&inspection);
    FOR_EACH (const Use *use, elsewhere) {
        if (!is_listed(&charged, *use)) {
            LIST_ADD(analysis->loose_violations, *use);
        }
    }
}

/* ---- Lines that the course's flags reject ---- */

/* Whether the definition, which is in that file, is the function of that index or a helper of its.
 * One that is misnamed counts too, so that its lines cost no more than it has lost already. */
static bool belongs_to(const Analysis *analysis, size_t index, const SourceFile *file,
                       const char *name) {
    const FunctionAnalysis *analysed = &analysis->functions[index];
    if (equal(name, analysis->build->graded.items[index]) ||
        (analysed->not_runnable == VERDICT_MISSING && analysed->place.file == file &&
         definition_at(analysed->place, name)->line == analysed->place.line)) {
        return true;
    }
    bool is_namesake = analysed->place.file != file && definition_at(analysed->place, name) != NULL;
    return strings_contain(&analysed->own_code, name) && !is_namesake;
}

void charge_rejections(Analysis *analysis, Diagnostics rejections) {
    const AssignmentSpec *assignment = analysis->build->assignment;
    FOR_EACH (const Diagnostic *rejection, rejections) {
        Place place = rejection->place;
        const Outline *outline = &place.file->outline;
        const Definition *around =
            outline_around(outline, outline_offset(outline, place.line, rejection->column));
        bool is_charged = false;
        for (size_t i = 0; around != NULL && i < analysis->build->graded.count; i++) {
            FunctionAnalysis *analysed = &analysis->functions[i];
            if (!assignment->functions[i].is_given &&
                belongs_to(analysis, i, place.file, around->name)) {
                APPEND(analysed->violations, analysed->violation_count,
                       (Use){rejection->message, place, USE_REJECTED, .rejection = rejection});
                is_charged = true;
            }
        }
        bool is_other_program = graded_index(analysis->build, "main") < 0 &&
                                outline_find(outline, "main") != NULL &&
                                exported_by(place.file, assignment) == 0;
        if (!is_charged && !is_other_program) {
            LIST_ADD(analysis->loose_rejections, *rejection);
        }
    }
}
