#include "submission/analyse/absence.h"

#include <string.h>

/* The student's functions that no other name of the assignment accounts for. */
static Strings unaccounted_names(const Analysis *analysis, const char *missing) {
    Strings names = {0};
    FOR_EACH (const CFunction *function, analysis->debug.functions) {
        bool is_graded = spec_function_index(analysis->build->assignment, function->name) >= 0;
        if (function->place.file && !ends_with(function->name, AS_WRITTEN) &&
            (!is_graded || equal(function->name, missing))) {
            strings_add(&names, function->name);
        }
    }
    return names;
}

/* The one among `names` that compiles to the stub's code, or NULL. */
static const char *renamed_copy(const Program *program, const Node *stub, const Strings *names) {
    for (size_t i = 0; i < names->count; i++) {
        const Node *node = program_find(program, names->items[i]);
        if (node && node->hash == stub->hash) {
            return names->items[i];
        }
    }
    return NULL;
}

/* The only one among `names` that has the expected types, or the only such whose parameters have
 * the expected names too. Otherwise NULL. */
static const char *lookalike(const Analysis *analysis, const CFunction *expected,
                             const Strings *names) {
    Strings by_types = {0};
    Strings by_names = {0};
    FOR_EACH (const char *name, *names) {
        Signature signature =
            signature_compare(expected, debug_function(&analysis->debug, name), false);
        if (signature.match == SIGNATURE_SAME && !equal(name, "main")) {
            strings_add(signature.has_same_names ? &by_names : &by_types, name);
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

void look_for_missing(Analysis *analysis, const Stubs *stubs, size_t index) {
    const Build *build = analysis->build;
    const FunctionSpec *function = &build->assignment->functions[index];
    FunctionAnalysis *analysed = &analysis->functions[index];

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
