#include "submission/analyse/whole_solution.h"

#include <inttypes.h>

/* "Far more data than the reference" is this many times as much, and this many bytes more. */
enum { REMARKABLE_FACTOR = 4, REMARKABLE_BYTES = 4096 };

static const char *table_remark(const Analysis *analysis) {
    size_t reference = analysis->build->assignment->reference_static_bytes;
    if (analysis->static_bytes <= REMARKABLE_FACTOR * reference + REMARKABLE_BYTES) {
        return NULL;
    }
    return format("It holds %s bytes of constant and static data, and the reference %s. It may "
                  "look its answers up in a table.",
                  with_commas(analysis->static_bytes), with_commas(reference));
}

static bool has_written_function(const Analysis *analysis) {
    const AssignmentSpec *assignment = analysis->build->assignment;
    for (size_t i = 0; i < assignment->function_count; i++) {
        const FunctionAnalysis *analysed = &analysis->functions[i];
        bool has_code = analysed->own_code.count > 0;
        if (!assignment->functions[i].is_given && has_code && !analysed->is_stub) {
            return true;
        }
    }
    return false;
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

static const char *fingerprint(const Analysis *analysis, const Strings *graded) {
    if (!has_written_function(analysis)) {
        return NULL;
    }
    const Build *build = analysis->build;
    uint64_t hash = program_nameless_hash(&build->program, graded);
    for (size_t i = 0; i < graded->count; i++) {
        const CompileError *error = analysis->functions[i].compile_error;
        if (error != NULL) {
            hash = hash_broken_function(hash, error);
        }
    }
    return format("%016" PRIx64, hash);
}

void analyse_whole_solution(Analysis *analysis) {
    const Build *build = analysis->build;
    Strings graded = spec_all_function_names(build->assignment);
    analysis->static_bytes = program_static_bytes(&build->program, &graded);
    analysis->table_remark = table_remark(analysis);
    analysis->fingerprint = fingerprint(analysis, &graded);
}
