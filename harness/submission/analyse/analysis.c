/* Learns what can be known of each function without running it, by comparing the student's compiled
 * code and its debug information with those of the stubs. */
#include "run/run.h"
#include "submission/internal.h"

#include <inttypes.h>
#include <string.h>

/* "Far more data than the reference" is this many times as much, and this many bytes more. */
enum { REMARKABLE_FACTOR = 4, REMARKABLE_BYTES = 4096 };

/* The stubs, which the grader's build compiled with the same compiler and flags. */
typedef struct {
    Program program;
    DebugInfo debug;
} Stubs;

/* ---- What became of a function that the submission does not define ---- */

/* The student's functions that no other name of the assignment accounts for. */
static Strings unaccounted_names(const Analysis *analysis, const char *missing) {
    Strings names = {0};
    FOR_EACH (const CFunction *function, analysis->debug.functions) {
        if (function->place.file && !ends_with(function->name, AS_WRITTEN) &&
            (!is_graded(analysis->build, function->name) || equal(function->name, missing))) {
            strings_add(&names, function->name);
        }
    }
    return names;
}

/* The one among `names` that compiles to the stub's code, or NULL. */
static const char *renamed_copy(const Program *program, const Node *stub, const Strings *names) {
    FOR_EACH (const char *name, *names) {
        const Node *node = program_find(program, name);
        if (node && node->hash == stub->hash) {
            return name;
        }
    }
    return NULL;
}

/* The two have equally many parameters. */
static bool has_same_names(CParameters wanted, CParameters got) {
    for (size_t i = 0; i < wanted.count; i++) {
        if (!equal(wanted.items[i].name, got.items[i].name)) {
            return false;
        }
    }
    return true;
}

/* The only one among `names` that has the expected types, or the only such whose parameters have
 * the expected names too. Otherwise NULL. */
static const char *lookalike(const Analysis *analysis, const CFunction *expected,
                             const Strings *names) {
    Strings by_types = {0};
    Strings by_names = {0};
    FOR_EACH (const char *name, *names) {
        const CFunction *found = debug_function(&analysis->debug, name);
        if (signature_compare(expected, found, false).match == SIGNATURE_SAME &&
            !equal(name, "main")) {
            bool is_named_alike = has_same_names(expected->parameters, found->parameters);
            strings_add(is_named_alike ? &by_names : &by_types, name);
        }
    }
    const Strings *best = by_names.count > 0 ? &by_names : &by_types;
    return best->count == 1 ? best->items[0] : NULL;
}

/* Where the start of the function's head stands in a comment or under "#if 0". */
static Place commented_head(const Build *build, const char *head) {
    const char *start = copy_of(head, strcspn(head, "(") + 1);
    for (size_t i = 0; i < build->unit_count; i++) {
        const SourceFile *file = build->units[i].file;
        const Outline *outline = &file->outline;
        const char *found = strstr(outline->text, start);
        if (found == NULL) {
            continue;
        }
        size_t offset = (size_t)(found - outline->text);
        size_t token = outline_token_from(outline, offset);
        if (token == outline->token_count || outline->tokens[token].at > offset) {
            return (Place){file, outline_line(outline, offset)};
        }
    }
    return (Place){0};
}

/* Fills in the function's near_name, absence and place. */
static void look_for_missing(const Analysis *analysis, const Stubs *stubs,
                             const FunctionSpec *function, FunctionAnalysis *analysed) {
    const Build *build = analysis->build;
    const NestedFunction *nested = debug_nested_function(&analysis->debug, function->name);
    if (nested != NULL) {
        analysed->absence.outer = nested->outer;
        analysed->place = nested->place;
        return;
    }

    Strings others = unaccounted_names(analysis, function->name);
    analysed->near_name = nearest_name(function->name, &others);
    if (analysed->near_name == NULL && function->is_given) {
        const Node *stub = program_find(&stubs->program, function->name);
        analysed->near_name = renamed_copy(&build->program, stub, &others);
    }
    if (analysed->near_name != NULL) {
        analysed->place = debug_function(&analysis->debug, analysed->near_name)->place;
        return;
    }

    analysed->place = commented_head(build, analysed->expected_head);
    if (analysed->place.file != NULL) {
        analysed->absence.is_commented_out = true;
        return;
    }

    const CFunction *expected = debug_function(&stubs->debug, function->name);
    analysed->absence.lookalike = lookalike(analysis, expected, &others);
    if (analysed->absence.lookalike != NULL) {
        analysed->place = debug_function(&analysis->debug, analysed->absence.lookalike)->place;
    }
}

/* ---- One function ---- */

static const char *head_at(Place place, const char *name) {
    const Definition *definition = definition_at(place, name);
    return definition ? printable_lines(head_of(&place.file->outline, definition)) : name;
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

/* Whether the definition at the function's place has the stub's tokens. */
static bool has_stub_text(const FunctionAnalysis *analysed, const char *name) {
    const char *code = code_at(analysed->place, name);
    if (code == NULL || analysed->stub_code == NULL) {
        return false;
    }
    Outline own = outline_of(code, strlen(code));
    Outline stub = outline_of(analysed->stub_code, strlen(analysed->stub_code));
    return outline_has_same_tokens(&own, &stub);
}

/* Notes what one node of a function's own code uses from outside the student's files. */
static void read_outside_uses(const Analysis *analysis, const Node *node,
                              FunctionAnalysis *analysed) {
    const Build *build = analysis->build;
    FOR_EACH (const Reference *reference, node->references) {
        const Node *target = &build->program.nodes.items[reference->node];
        if (target->kind != NODE_OUTSIDE || is_graded(build, target->name) ||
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
    const Build *build = analysis->build;
    Reach reach = program_reach(&build->program, start, &build->graded);
    FOR_EACH (const Node *node, reach) {
        if (node != start && is_graded(build, node->name)) {
            continue;
        }
        if (node->kind == NODE_FUNCTION) {
            strings_add(&analysed->own_code, node->name);
        }
        read_outside_uses(analysis, node, analysed);
    }
}

static FunctionSet graded_calls(const Build *build, const Node *start) {
    Reach reach = program_reach(&build->program, start, &(Strings){0});
    FunctionSet calls = 0;
    for (size_t i = 1; i < reach.count; i++) {
        int index = graded_index(build, reach.items[i]->name);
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
    const Node *stub = program_find(&stubs->program, expected->name);
    if (program_hash(&build->program, node, &build->graded) ==
        program_hash(&stubs->program, stub, &build->graded)) {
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
        analysed->is_stub = has_stub_text(analysed, name); /* it has no code to compare */
        return;
    }

    const char *moved_name = format("%s" AS_WRITTEN, name);
    bool is_moved = program_find(&build->program, moved_name) != NULL;
    const char *compiled_name = is_moved ? moved_name : name;
    const Node *node = program_find(&build->program, compiled_name);
    const CFunction *function = debug_function(&analysis->debug, compiled_name);
    if (node == NULL || function == NULL || set_has(build->were_static, index)) {
        analysed->not_runnable = VERDICT_MISSING;
        look_for_missing(analysis, stubs, &build->assignment->functions[index], analysed);
        return;
    }

    analysed->place = function->place;
    analysed->found_head = head_at(function->place, name);
    analysed->has_stub_text = has_stub_text(analysed, name);
    if (build->assignment->calls[index].is_run) { /* main may have any of its forms */
        analysed->signature.result_size = is_c_integer(function->result) ? sizeof(int) : 0;
    } else {
        analysed->signature =
            signature_compare(expected, function, owns_structs(build->assignment, index));
    }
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

/* ---- The solution as a whole: for an instructor to know. None of it changes a grade. ---- */

static const char *table_remark(const Analysis *analysis) {
    size_t reference = analysis->build->assignment->reference_static_bytes;
    if (analysis->static_bytes <= REMARKABLE_FACTOR * reference + REMARKABLE_BYTES) {
        return NULL;
    }
    return format("It holds %s bytes of constant and static data, and the reference %s. It may "
                  "look its answers up in a table.",
                  with_commas(analysis->static_bytes), with_commas(reference));
}

/* A function that does not compile has no code, so its signs and literals take the code's place. */
static uint64_t hash_broken_function(uint64_t hash, const CompileError *error) {
    const Outline *outline = &error->place.file->outline;
    const Definition *definition = outline_find(outline, error->function);
    if (definition == NULL) {
        return hash;
    }
    size_t end = outline_token_from(outline, definition->end);
    for (size_t i = outline_token_from(outline, definition->start); i < end; i++) {
        const Token *token = &outline->tokens[i];
        if (token->kind != TOKEN_WORD) {
            hash = hash_bytes(hash, outline->text + token->at, token->size);
        }
    }
    return hash;
}

static const char *fingerprint(const Analysis *analysis) {
    const Build *build = analysis->build;
    uint64_t hash = program_nameless_hash(&build->program, &build->graded);
    for (size_t i = 0; i < build->graded.count; i++) {
        const CompileError *error = analysis->functions[i].compile_error;
        if (error != NULL) {
            hash = hash_broken_function(hash, error);
        }
    }
    return format("%016" PRIx64, hash);
}

static void analyse_whole(Analysis *analysis, const Stubs *stubs, bool has_written_function) {
    const Build *build = analysis->build;
    analysis->static_bytes = program_static_bytes(&build->program, &build->graded);
    analysis->table_remark = table_remark(analysis);
    analysis->fingerprint = has_written_function ? fingerprint(analysis) : NULL;
    find_violations(analysis, &stubs->debug);
}

static DebugInfo read_students_library(const Build *build) {
    const char *library = format("%s/%s", build->folder, checker_library(CHECKER_NATIVE));
    return debug_read(workspace_path(library), build->files.files);
}

Analysis *analyse_build(Build *build) {
    const AssignmentSpec *assignment = build->assignment;
    Analysis *analysis = allocate(sizeof *analysis);
    analysis->build = build;
    if (!build->failure && build->unit_count > 0) {
        analysis->debug = read_students_library(build);
    }
    Stubs stubs = {0};
    stubs.debug = debug_read(lab_file(assignment->name, "stubs.so"), stub_files(assignment));
    program_add(&stubs.program, lab_file(assignment->name, "stubs.o"));

    FunctionSet runnable = 0;
    bool has_written_function = false;
    for (size_t i = 0; i < build->graded.count; i++) {
        const FunctionAnalysis *analysed = &analysis->functions[i];
        analyse_function(analysis, &stubs, i);
        if (analysed->not_runnable == VERDICT_PASS) {
            runnable |= FUNCTION_BIT(i);
        }
        bool has_own_code = analysed->own_code.count > 0 && !analysed->is_stub;
        has_written_function |= has_own_code && !assignment->functions[i].is_given;
    }
    if (analysis->debug.exists) {
        analyse_whole(analysis, &stubs, has_written_function);
        if (assignment->restrictions.compile_flags != NULL) {
            charge_rejections(analysis, build_rejections(build));
        }
        if (add_bridges(build, runnable, &stubs.debug, &analysis->debug)) {
            analysis->debug = read_students_library(build);
        }
    }
    for (size_t i = spec_main_index(assignment) + 1; i < assignment->function_count; i++) {
        analysis->functions[i] = analysis->functions[i - 1]; /* a part's code is main's */
    }
    return analysis;
}
