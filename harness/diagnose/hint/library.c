#include "diagnose/hint/library.h"

#include "base/base.h"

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

static const Code *parsed_file(ParsedBuild *parsed, const SourceFile *file) {
    for (size_t i = 0; i < parsed->codes.count; i++) {
        if (parsed->codes.items[i]->file == file) {
            return parsed->codes.items[i];
        }
    }
    const Build *build = parsed->build;
    const Code *code = code_parse(file, build_outline(build, file), parse_headers(build, file));
    LIST_ADD(parsed->codes, code);
    return code;
}

const Syntax *parsed_function(ParsedBuild *parsed, const char *name) {
    for (size_t i = 0; i < parsed->build->unit_count; i++) {
        const SourceFile *file = parsed->build->units[i].file;
        if (outline_find(build_outline(parsed->build, file), name) != NULL) {
            return code_function(parsed_file(parsed, file), name);
        }
    }
    return NULL;
}

static const Origin *origin_of(const VariantText *text, int line) {
    return line >= 1 && (size_t)line <= text->origins.count ? &text->origins.items[line - 1] : NULL;
}

static bool has_error(const ParsedBuild *parsed, const Library *library, const Compiled *compiled,
                      const Candidate *candidate) {
    FOR_EACH (const Diagnostic *error, compiled->diagnostics) {
        for (size_t f = 0; f < parsed->codes.count && error->is_error; f++) {
            const Origin *origin = origin_of(&library->texts[f], error->place.line);
            if (parsed->codes.items[f]->file == error->place.file && origin != NULL &&
                origin->candidate == candidate) {
                return true;
            }
        }
    }
    return false;
}

Library library_build(const ParsedBuild *parsed, Candidates candidates, Checker checker) {
    const char *folder = format("%s-hints-%s", parsed->build->folder, checker_name(checker));
    Library library = {NULL, candidates, allocate(parsed->codes.count * sizeof(VariantText))};
    ChangedFile *files = allocate(parsed->codes.count * sizeof *files);
    for (int attempt = 0; attempt < MOST_COMPILES; attempt++) {
        for (size_t i = 0; i < parsed->codes.count; i++) {
            int first_note = (int)(i + 1) * NOTES_PER_FILE;
            library.texts[i] = variant_text(parsed->codes.items[i], library.candidates, first_note);
            files[i] = (ChangedFile){parsed->codes.items[i]->file, library.texts[i].text};
        }
        Compiled compiled =
            build_variant(parsed->build, folder, files, parsed->codes.count, checker);
        if (compiled.worked) {
            library.folder = folder;
            return library;
        }
        Candidates kept = {0};
        for (size_t i = 0; i < library.candidates.count; i++) {
            if (!has_error(parsed, &library, &compiled, library.candidates.items[i])) {
                LIST_ADD(kept, library.candidates.items[i]);
            }
        }
        if (kept.count == library.candidates.count) {
            break;
        }
        library.candidates = kept;
    }
    return (Library){0};
}

bool library_has(const Library *library, const Candidate *candidate) {
    for (size_t i = 0; i < library->candidates.count; i++) {
        if (library->candidates.items[i] == candidate) {
            return true;
        }
    }
    return false;
}

/* The nodes of the file that a note is about, and the line that it names. */
static Nodes nodes_for_note(const ParsedBuild *parsed, const Library *library, int note,
                            int *line) {
    Nodes all = {0};
    size_t file = (size_t)(note / NOTES_PER_FILE) - 1;
    if (note < NOTES_PER_FILE || file >= parsed->codes.count) {
        return all;
    }
    const Origin *origin = origin_of(&library->texts[file], note % NOTES_PER_FILE);
    const Code *code = parsed->codes.items[file];
    for (size_t i = 0; origin != NULL && i < code->top_level.count; i++) {
        *line = origin->place.line;
        Nodes nodes = nodes_in(code->top_level.items[i]);
        for (size_t n = 0; n < nodes.count; n++) {
            LIST_ADD(all, nodes.items[n]);
        }
    }
    return all;
}

/* Of several loops whose heads are on the line, the first is the outermost. */
const Syntax *library_loop(const ParsedBuild *parsed, const Library *library, int note) {
    int line = 0;
    Nodes nodes = nodes_for_note(parsed, library, note, &line);
    FOR_EACH (const Syntax *loop, nodes) {
        if (is_loop(loop) && node_line(loop) <= line &&
            line <= loop->code->tokens[part_of(loop, PART_BODY)->first - 1].line) {
            return loop;
        }
    }
    return NULL;
}

const Syntax *library_return(const ParsedBuild *parsed, const Library *library, int note) {
    int line = 0;
    Nodes nodes = nodes_for_note(parsed, library, note, &line);
    const Syntax *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < nodes.count; i++) {
        if (nodes.items[i]->kind == SYNTAX_RETURN && node_line(nodes.items[i]) == line) {
            found = nodes.items[i];
            count++;
        }
    }
    return count == 1 ? found : NULL;
}
