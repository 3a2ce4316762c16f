/* Reads a build's files for the search, and compiles their candidates into one library. */
#include "diagnose/hint/internal.h"

#include <string.h>

enum { MOST_COMPILES = 3, MOST_HEADERS = 8, NOTES_PER_FILE = 1000000 };

static bool includes(const Outline *outline, const SourceFile *header) {
    const char *name = base_name(header->name);
    for (size_t i = 0; i < outline->token_count; i++) {
        const Token *token = &outline->tokens[i];
        if (token->kind == TOKEN_DIRECTIVE &&
            memmem(outline->text + token->at, token->size, name, strlen(name)) != NULL) {
            return true;
        }
    }
    return false;
}

/* The names that the file's headers declare. The assignment's own header, which is the last of the
 * build's files, is read first: whatever the student's says then takes its place. */
static const Code *parse_headers(const Build *build, const SourceFile *file) {
    const Code *before = NULL;
    size_t parsed = 0;
    for (size_t i = build->files.files.count; i-- > 0 && parsed < MOST_HEADERS;) {
        const SourceFile *header = &build->files.files.items[i];
        bool is_ours = i == build->files.files.count - 1;
        if (header->is_header && (is_ours || includes(build_outline(build, file), header))) {
            before = code_parse(header, build_outline(build, header), before);
            parsed++;
        }
    }
    return before;
}

static const Code *parsed_file(HintBuild *built, const SourceFile *file) {
    FOR_EACH (const Code *code, built->codes) {
        if (code->file == file) {
            return code;
        }
    }
    const Build *build = built->build;
    const Code *code = code_parse(file, build_outline(build, file), parse_headers(build, file));
    LIST_ADD(built->codes, code);
    return code;
}

const Syntax *parsed_function(HintBuild *built, const char *name) {
    for (size_t i = 0; i < built->build->unit_count; i++) {
        const SourceFile *file = built->build->units[i].file;
        if (outline_find(build_outline(built->build, file), name) != NULL) {
            return code_function(parsed_file(built, file), name);
        }
    }
    return NULL;
}

static LineOrigin origin_of(const VariantText *text, int line) {
    bool exists = line >= 1 && (size_t)line <= text->origins.count;
    return exists ? text->origins.items[line - 1] : (LineOrigin){0};
}

static bool has_error(const HintBuild *built, const VariantLibrary *library,
                      const Compiled *compiled, const Candidate *candidate) {
    FOR_EACH (const Diagnostic *error, compiled->diagnostics) {
        for (size_t f = 0; f < built->codes.count && error->is_error; f++) {
            const Version *faulty = origin_of(&library->texts[f], error->place.line).version;
            FOR_EACH (const Version *version, candidate->versions) {
                if (built->codes.items[f]->file == error->place.file && version == faulty) {
                    return true;
                }
            }
        }
    }
    return false;
}

VariantLibrary library_build(const HintBuild *built, Candidates candidates, Checker checker) {
    const char *folder = format("%s-hints", built->build->folder);
    VariantLibrary library = {NULL, candidates, allocate(built->codes.count * sizeof(VariantText))};
    ChangedFile *files = allocate(built->codes.count * sizeof *files);
    for (int attempt = 0; attempt < MOST_COMPILES; attempt++) {
        for (size_t i = 0; i < built->codes.count; i++) {
            int first_note = (int)(i + 1) * NOTES_PER_FILE;
            library.texts[i] = variant_text(built->codes.items[i], library.candidates, first_note);
            files[i] = (ChangedFile){built->codes.items[i]->file, library.texts[i].text};
        }
        Compiled compiled = build_variant(built->build, folder, files, built->codes.count, checker);
        if (compiled.worked) {
            library.folder = folder;
            return library;
        }
        Candidates kept = {0};
        FOR_EACH (Candidate *candidate, library.candidates) {
            if (!has_error(built, &library, &compiled, candidate)) {
                LIST_ADD(kept, candidate);
            }
        }
        if (kept.count == library.candidates.count) {
            break;
        }
        library.candidates = kept;
    }
    return (VariantLibrary){0};
}

static bool is_named_by(const Syntax *node, int line) {
    if (is_loop(node)) {
        int end_of_head = node->code->tokens[part_of(node, PART_BODY)->first - 1].line;
        return node_line(node) <= line && line <= end_of_head;
    }
    return node_line(node) == line;
}

Nodes nodes_of_note(const HintBuild *built, int note, bool (*is_wanted)(const Syntax *node)) {
    Nodes named = {0};
    size_t file = (size_t)(note / NOTES_PER_FILE) - 1;
    if (note < NOTES_PER_FILE || file >= built->codes.count) {
        return named;
    }
    int line = origin_of(&built->native.texts[file], note % NOTES_PER_FILE).place.line;
    FOR_EACH (const Syntax *item, built->codes.items[file]->top_level) {
        Nodes nodes = nodes_in(item);
        FOR_EACH (const Syntax *node, nodes) {
            if (is_wanted(node) && is_named_by(node, line)) {
                LIST_ADD(named, node);
            }
        }
    }
    return named;
}
